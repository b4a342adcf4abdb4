import numpy as np
import pandas as pd
import pytest

from itss.datasets.dataset import UNUSED
from itss.datasets.tabular.merge import merge_tables
from itss.exceptions import InvalidInputError
from itss.io import read_table
from tests.datasets.tabular.helpers import build_from_tables, make_point_table, parse_table
from tests.fixtures.file_formats import make_example_table, save_in_all_formats


def test_build_dataset_is_independent_of_file_format(tmp_path):
    expected = build_from_tables(make_example_table())
    for name, path in save_in_all_formats(make_example_table(), tmp_path).items():
        dataset = build_from_tables(read_table(path))
        np.testing.assert_allclose(dataset.points, expected.points, atol=1e-12, err_msg=name)
        assert list(dataset.labels) == list(expected.labels), name


def test_build_dataset_orders_source_classes_first_and_notes_new_class():
    dataset = build_from_tables(
        make_point_table(2, label=["a", "c10"]), make_point_table(4, label=["c10", "c2"] * 2)
    )
    assert dataset.class_names == ("c2", "c10", "a")
    assert dataset.n_source_classes == 2
    assert dataset.notes == ("The target has a class that the source lacks: “a”.",)


def test_excluded_rows_keep_index_and_have_reason():
    rows = parse_table("x,y 1,2 oops,3 4, 5,inf 6,7 8,9")
    assert list(merge_tables(rows).numeric_table) == ["x", "y"]
    dataset = build_from_tables(rows)
    assert list(dataset.input_rows.point_indices) == [0, UNUSED, UNUSED, UNUSED, 1, 2]
    assert dataset.input_rows.exclusion_reasons == {
        1: "x is “oops”, not a usable number",
        2: "y is missing",
        3: "y is “inf”, not a usable number",
    }
    assert dataset.input_rows.table.equals(rows)
    assert "3 of 6 rows were left out" in dataset.notes[-1]


def test_random_split_is_seeded_and_stratified():
    dataset = build_from_tables(make_example_table(30))
    assert list(np.bincount(dataset.target_labels)) == [3, 3, 3]
    assert dataset.fingerprint == build_from_tables(make_example_table(30)).fingerprint
    assert (
        dataset.fingerprint != build_from_tables(make_example_table(30), split_seed=1).fingerprint
    )
    assert "seed 0" in dataset.notes[0]


def test_build_dataset_notes_fpcm_without_source():
    dataset = build_from_tables(make_example_table(), split=False)
    assert dataset.source.shape == (0, 2)
    assert "FPCM" in dataset.notes[0]


def test_standardization_is_joint_and_invertible():
    target, source = make_point_table(), make_point_table() + 100
    dataset = build_from_tables(target, source)
    np.testing.assert_allclose(dataset.points.std(axis=0), 1)
    assert (dataset.source > 0).all() and (dataset.target < 0).all()
    np.testing.assert_allclose(
        dataset.convert_to_user_units(dataset.points), pd.concat([target, source])
    )


def test_standardization_accepts_constant_axis():
    dataset = build_from_tables(make_point_table(y=0.1))
    np.testing.assert_allclose(dataset.convert_to_user_units(dataset.points)[:, 1], 0.1)
    assert "same value in every row" in dataset.notes[-1]


def test_pca_preserves_distances_of_coplanar_points():
    coplanar = make_point_table().assign(z=lambda t: t.x + 2 * t.y)
    dataset = build_from_tables(coplanar, axes=("x", "y", "z"), pca=True, standardize=False)
    np.testing.assert_allclose(
        np.linalg.norm(dataset.points - dataset.points[0], axis=1),
        np.linalg.norm(coplanar - coplanar.iloc[0], axis=1),
    )
    assert "100% of the variance" in dataset.notes[-1]


@pytest.mark.parametrize(
    ("tables", "overrides", "message"),
    [
        ([parse_table("x 1 2")], {}, "only one column"),
        ([parse_table("x,k 1,a 2,b")], {}, "Two columns of numbers.*only “x”"),
        ([parse_table("a,b c,d e,f")], {}, "Two columns of numbers.*none"),
        ([parse_table("id,x 1,5 2,7")], {}, "Choose two different columns"),
        ([make_point_table()], {"axes": ("x", "x")}, "Choose two different columns"),
        ([make_point_table(k=["a", "b"] * 6)], {"domain": "k"}, "“k” has two roles"),
        ([make_point_table(120, k=np.arange(120) // 2)], {"label": "k"}, "60 different labels"),
        ([make_point_table(), parse_table("a,b 1,2")], {}, "share no columns"),
        (
            [make_point_table(), None, parse_table("1 2")],
            {},
            "12 rows, but its file of labels has 2",
        ),
        ([make_point_table(2, id=[1, 2]), None, parse_table("id,k 2,a 1,b")], {}, "same order"),
        ([make_point_table(domain="source")], {}, "No target row"),
        ([make_point_table(250_001)] * 2, {}, "500,002 rows in all"),
    ],
)
def test_build_dataset_rejects_invalid_tables_and_roles(tables, overrides, message):
    with pytest.raises(InvalidInputError, match=message):
        build_from_tables(*tables, **overrides)
