"""pandas arguments give the result of the aligned arrays, or an error that names both sides."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from itss import FCM, FPCM, ITSSFPCM, SSFPCM, TSSFPCM, AutoITSSFPCM, stack_domains, sweep
from itss.cluster.alignment import match_columns
from itss.exceptions import InvalidInputError
from itss.io import make_default_names
from tests.fixtures.blobs import DOMAIN, MASKED_LABELS, MEANS, SOURCE, TARGET, TARGET_LABELS, X, Y

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

ESTIMATORS = [FCM, FPCM, SSFPCM, TSSFPCM, ITSSFPCM, AutoITSSFPCM]
COLUMNS = ["bill_length_mm", "bill_depth_mm"]
CLASSES = np.array(["ant", "bee", "cat"], dtype=object)
TARGET_TABLE = pd.DataFrame(TARGET, 1000 + np.arange(len(TARGET)), COLUMNS)
SOURCE_TABLE = pd.DataFrame(SOURCE, 2000 + np.arange(len(SOURCE)), COLUMNS)
SOURCE_CLASSES = pd.Series(CLASSES[MASKED_LABELS], SOURCE_TABLE.index).where(MASKED_LABELS >= 0)
STACKED = stack_domains(TARGET_TABLE, SOURCE_TABLE, SOURCE_CLASSES)


def shuffle_rows(values, seed=0):
    return values.sample(frac=1, random_state=seed)


@pytest.mark.parametrize(
    "names",
    [
        ["Bill Depth mm", "Bill Length mm"],
        ["Bill depth (mm)", "Bill length [mm]"],
        ["bill-depth-mm", "bill.length.mm"],
        ["billDepthMm", "BillLengthMM"],
    ],
    ids=str,
)
def test_stack_domains_matches_other_spelling(names):
    source = pd.DataFrame(SOURCE[:, ::-1], columns=names)
    assert_array_equal(stack_domains(TARGET_TABLE, source)[0], X)


@pytest.mark.parametrize(
    ("first", "second"),
    [("x1.2", "x12"), ("CD4-", "CD4"), ("CD4+", "CD4-"), ("lag -1", "lag 1"), ("d (mm)", "d (cm)")],
)
def test_match_columns_keeps_distinct_names_apart(first, second):
    tables = (pd.DataFrame(columns=[name]) for name in (first, second))
    assert list(match_columns(*tables)) == [second]


@pytest.mark.parametrize("names", [["depth", "length"], ["bill_depth_mm", "mass"]], ids=str)
def test_unmatched_columns_error_names_both_sides(names):
    table, model = SOURCE_TABLE.set_axis(names, axis=1), ITSSFPCM().fit(*STACKED)
    for call in (lambda: stack_domains(TARGET_TABLE, table), lambda: model.predict(table)):
        with pytest.raises(InvalidInputError) as error:
            call()
        assert str(COLUMNS) in str(error.value)
        assert str(names) in str(error.value)


def test_column_error_lists_unmatched_names_of_wide_table():
    target = pd.DataFrame(np.eye(30)).add_prefix("x")
    with pytest.raises(InvalidInputError, match=r"\['x29', \.\.\.\] but X_source has \['z', "):
        stack_domains(target, target.rename(columns={"x29": "z"}))


@pytest.mark.parametrize("names", [[0, 1], make_default_names(2)], ids=str)
def test_stack_domains_matches_table_without_header_by_position(names):
    assert_array_equal(stack_domains(TARGET_TABLE, SOURCE_TABLE.set_axis(names, axis=1))[0], X)


def test_stack_domains_matches_arrow_tables_by_name():
    tables = TARGET_TABLE, SOURCE_TABLE[COLUMNS[::-1]]
    assert_array_equal(stack_domains(*map(pa.Table.from_pandas, tables))[0], X)


@pytest.mark.parametrize("seed", range(3))
def test_stack_domains_matches_labels_by_index(seed):
    labels = shuffle_rows(SOURCE_CLASSES, seed)
    for each in (labels, labels.to_frame()):
        assert_array_equal(stack_domains(TARGET_TABLE, SOURCE_TABLE, each)[1], STACKED[1])


def test_stack_domains_selects_labels_of_filtered_rows():
    source, labels = pd.DataFrame(SOURCE)[::2], pd.Series(MASKED_LABELS)
    assert_array_equal(stack_domains(TARGET, source, labels)[1][len(TARGET) :], MASKED_LABELS[::2])


@pytest.mark.parametrize(
    ("source_index", "label_index"),
    [
        ([5, 6, 7], [5, 6, 8]),
        ([5, 6, 7], [5, 5, 7]),
        ([0, 1, 2], [2, 1, 0]),  # either index may have been reset
        ([2, 1, 0], [0, 1, 2]),
        ([0, 1, 2], [0, 1, 2, 3]),
        ([5, 6, 7], [("a", 5), ("a", 6), ("a", 7)]),
    ],
    ids=str,
)
def test_unmatched_index_error_names_both_sides(source_index, label_index):
    source, labels = pd.DataFrame(np.eye(3), source_index), pd.Series(1, pd.Index(label_index))
    with pytest.raises(InvalidInputError, match=r"index of y_source .* that of X_source"):
        stack_domains(np.eye(3), source, labels)


@pytest.mark.parametrize("estimator_class", ESTIMATORS)
def test_predict_matches_columns_by_name(estimator_class):
    model = estimator_class().fit(*STACKED)
    swapped = TARGET_TABLE[COLUMNS[::-1]].rename(columns=str.upper)
    assert model.feature_names_in_.tolist() == COLUMNS
    for rows in (swapped, TARGET_TABLE, TARGET):
        assert_allclose(model.predict_proba(rows), model.memberships_[: len(TARGET)])
        assert_array_equal(model.predict_class(rows), model.classes_[model.predict(TARGET)])
    if model.uses_source:
        assert_array_equal(model.predict_class(swapped), CLASSES[TARGET_LABELS])


def test_predict_matches_integer_column_names():
    table = pd.DataFrame(TARGET)
    model = FCM().fit(table)
    assert_array_equal(model.predict(table[[1, 0]]), model.labels_)


def test_predict_rejects_array_with_other_feature_count():
    with pytest.raises(InvalidInputError, match=r"X has 1 features.*bill_depth_mm"):
        ITSSFPCM().fit(*STACKED).predict(TARGET[:, :1])


def test_refit_on_array_discards_column_names():
    model = ITSSFPCM().fit(*STACKED).fit(X[:, :1], Y, DOMAIN)
    assert not hasattr(model, "feature_names_in_")
    assert len(model.predict(TARGET[:, :1])) == len(TARGET)


def test_predict_class_raises_before_fit():
    with pytest.raises(NotFittedError):
        ITSSFPCM().predict_class(TARGET)


def test_pipeline_rejects_columns_in_other_order():
    pipeline = make_pipeline(StandardScaler(), ITSSFPCM())
    pipeline.fit(*STACKED[:2], itssfpcm__sample_domain=DOMAIN)
    assert_array_equal(pipeline.classes_[pipeline.predict(TARGET_TABLE)], CLASSES[TARGET_LABELS])
    with pytest.raises(ValueError, match="same order"):
        pipeline.predict(TARGET_TABLE[COLUMNS[::-1]])


@pytest.mark.parametrize("estimator_class", ESTIMATORS)
def test_fit_matches_series_by_index(estimator_class):
    table, y, domain = STACKED
    y, domain = (shuffle_rows(pd.Series(v, table.index), i) for i, v in enumerate([y, domain]))
    expected = estimator_class().fit(*STACKED).cluster_centers_
    assert_allclose(estimator_class().fit(table, y, domain).cluster_centers_, expected)


def test_fit_accepts_new_series_for_concatenated_index():
    table, y, domain = stack_domains(pd.DataFrame(TARGET), pd.DataFrame(SOURCE), MASKED_LABELS)
    model = ITSSFPCM().fit(table, pd.Series(y), pd.Series(domain))
    assert_array_equal(model.labels_[: len(TARGET)], TARGET_LABELS)


def test_fit_on_array_rejects_series_in_different_orders():
    with pytest.raises(InvalidInputError, match=r"index of sample_domain .* that of y"):
        ITSSFPCM().fit(X, pd.Series(Y), shuffle_rows(pd.Series(DOMAIN)))


@pytest.mark.parametrize("estimator_class", ESTIMATORS)
@pytest.mark.parametrize("codes", [(1, 2), (2, 1), (0, 2), ("target", "source")], ids=str)
def test_fit_rejects_sample_domain_without_negative_code(estimator_class, codes):
    with pytest.raises(InvalidInputError, match="must be negative on target rows") as error:
        estimator_class().fit(X, Y, np.where(DOMAIN < 0, *codes))
    assert str(list(codes)) in str(error.value)


def test_fit_accepts_several_source_and_target_codes():
    codes = DOMAIN * (1 + np.arange(len(X)) % 2)
    assert_array_equal(ITSSFPCM().fit(X, Y, codes).labels_, ITSSFPCM().fit(X, Y, DOMAIN).labels_)


@pytest.mark.parametrize("name", ["init", "representatives"])
def test_fit_matches_points_by_column_name_and_class(name):
    points = pd.DataFrame(MEANS, CLASSES, COLUMNS).iloc[[2, 0, 1], ::-1]
    assert_allclose(ITSSFPCM(**{name: points}).fit(*STACKED).center_history_[0], MEANS, atol=1e-9)
    with pytest.raises(InvalidInputError, match=rf"'cat'\] but {name} has the index \['dog'"):
        ITSSFPCM(**{name: points.rename(index={"cat": "dog"})}).fit(*STACKED)


def test_fit_keeps_order_of_rows_selected_as_init():
    rows = pd.DataFrame(TARGET).iloc[[40, 1, 20]]
    assert_allclose(ITSSFPCM(init=rows).fit(X, Y, DOMAIN).center_history_[0], rows, atol=1e-9)


def test_fit_matches_source_offset_by_name():
    model = ITSSFPCM(source_offset=pd.Series([-1, 2], COLUMNS[::-1])).fit(*STACKED)
    expected = ITSSFPCM(source_offset=[2, -1]).fit(*STACKED)
    assert_allclose(model.representatives_, expected.representatives_)


def test_sweep_matches_true_labels_by_index():
    table, y, domain = STACKED
    y_true = shuffle_rows(pd.Series(TARGET_LABELS, TARGET_TABLE.index))
    arguments = ITSSFPCM(), {"omega": [1]}, table, y
    assert sweep(*arguments, sample_domain=domain, y_true=y_true)["accuracy"].tolist() == [1]
    with pytest.raises(InvalidInputError, match=r"index of y_true .* that of X's target"):
        sweep(*arguments, sample_domain=domain, y_true=y_true.reset_index(drop=True))


@pytest.mark.parametrize("target_columns", [[2019, 2020], COLUMNS])
def test_stack_domains_does_not_match_years_by_position(target_columns):
    source = SOURCE_TABLE.set_axis([2022, 2021], axis=1)
    with pytest.raises(InvalidInputError, match=r"X_source has \[2022, 2021\]"):
        stack_domains(TARGET_TABLE.set_axis(target_columns, axis=1), source)
