import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from itss import ITSSFPCM
from itss.datasets.drawing import Drawing
from itss.datasets.samples import get_sample_paths, load_sample
from itss.experiments.runner import build_estimator, load_builtin_dataset, run_itss, stack_dataset
from itss.experiments.settings import Settings
from itss.export.experiment_file import decode_experiment, encode_experiment
from itss.export.result_tables import build_center_table, build_row_table, encode_csv
from tests.fixtures.datasets import (
    CUSTOM_UPLOAD_SETTINGS,
    UPLOAD_SETTINGS,
    build_uploaded_dataset,
    choose_roles,
    create_upload,
    make_upload_table,
)


def test_row_table_preserves_input_rows_and_order():
    input_table, dataset = make_upload_table(), build_uploaded_dataset()
    table = build_row_table(run_itss(dataset, CUSTOM_UPLOAD_SETTINGS))
    assert_allclose(table[["width", "@height"]].astype(float), input_table[["width", "@height"]])
    assert table.loc[5, ["itss_set", "itss_unused_because"]].tolist() == [
        "unused",
        "@height is missing",
    ]
    used = table.drop(5)
    assert (used["itss_set"].str.removeprefix("labelled ") == used["set"]).all()
    assert (used["itss_class"] == used["label"]).mean() > 0.9

    model = build_estimator(ITSSFPCM, dataset, CUSTOM_UPLOAD_SETTINGS).fit(
        *stack_dataset(dataset, CUSTOM_UPLOAD_SETTINGS)
    )
    point_indices = dataset.input_rows.point_indices[used.index]
    assert_allclose(used.filter(like="membership"), model.memberships_[point_indices])
    assert_allclose(used.filter(like="typicality"), model.typicalities_[point_indices])


def test_center_table_uses_input_units():
    run = run_itss(build_uploaded_dataset(), CUSTOM_UPLOAD_SETTINGS)
    last = build_center_table(run).query("iteration == iteration.max()").set_index("class")
    assert len(build_center_table(run)) == 3 * len(run.result.center_history)
    assert_allclose(last.loc["=1+1", ["width", "@height"]].astype(float), [100, 1], rtol=0.35)


def test_encode_csv_writes_bom_and_escapes_formulas():
    cells = ["=1+1", " @SUM(A1)", "-2+3", "\t+cmd", "-1.5", "-", "a,b\n水", None]
    content = encode_csv(pd.DataFrame({"=head": cells, "x": -np.arange(8.0)}))
    assert content.startswith(b"\xef\xbb\xbf")
    table = pd.read_csv(io.BytesIO(content), keep_default_na=False)
    assert table["'=head"].tolist() == [*("'" + cell for cell in cells[:4]), *cells[4:7], ""]
    assert table["x"].tolist() == list(range(0, -8, -1))


def test_encode_csv_keeps_negative_numbers_with_units_and_grouping():
    cells = ["-5 cm", "-1 246,5", "-1\u202f246,5", "+3.5%", "-4 °C", "-$2.50"]
    content = encode_csv(pd.DataFrame({"x": [*cells, "-1+A1", "-1 cmd|x"]}))
    assert read_download(content)["x"].tolist() == [*cells, "'-1+A1", "'-1 cmd|x"]


def download_rows(dataset, settings=UPLOAD_SETTINGS):
    return encode_csv(build_row_table(run_itss(dataset, settings)))


def read_download(content):
    return pd.read_csv(io.BytesIO(content), dtype=str, keep_default_na=False)


def make_typed_table():
    return pd.DataFrame(
        {
            "id": [str(110101199003071230 + i) for i in range(12)],
            "x": [f"{i % 2 * 5}.{i}0" for i in range(12)],
            "y": [f"-{i * 7 % 12 + 1}.5 cm" for i in range(12)],
            "code": [f"{i * i:05}" for i in range(12)],
            "class": ["01", "1A"] * 5 + ["NA", "01"],
        }
    )


def test_row_download_has_cells_as_typed_also_from_experiment_file():
    table = make_typed_table()
    dataset = create_upload(table).dataset
    assert [axis.name for axis in dataset.axes] == ["x", "y"]
    content = download_rows(dataset)
    assert read_download(content)[list(table)].equals(table)
    assert download_rows(*decode_experiment(encode_experiment(dataset, UPLOAD_SETTINGS))) == content


def test_row_download_of_native_values_is_same_from_experiment_file():
    table = make_upload_table().assign(
        ratio=[np.inf, 2.0] * 30, flag=[True, False] * 30, date=pd.Timestamp("2020-01-01")
    )
    dataset = create_upload(table.astype({"width": "float32"}).to_parquet()).dataset
    opened = decode_experiment(encode_experiment(dataset, UPLOAD_SETTINGS))
    assert download_rows(*opened) == download_rows(dataset)


def test_row_download_keeps_integers_that_only_one_file_has():
    table = make_upload_table().drop(columns="set")
    ids = 110101199003071230 + np.arange(60)
    dataset = create_upload(table.assign(id=ids).to_parquet(), table).dataset
    assert read_download(download_rows(dataset))["id"].tolist() == [*map(str, ids), *[""] * 60]


def test_row_download_of_drawing_uses_units_of_its_axis_names():
    dataset = Drawing.from_dataset(load_sample("penguins_years")).dataset
    expected = pd.concat(map(pd.read_csv, get_sample_paths("penguins_years"))).iloc[:, :2]
    assert_array_equal(pd.read_csv(io.BytesIO(download_rows(dataset)))[list(expected)], expected)


def make_two_file_dataset():
    """The files name their labels differently, and only the target has the first column."""
    table = make_upload_table().drop(columns="set")
    target = table.assign(extra=table["width"] / 7)[["extra", *table]]
    return create_upload(target, table.rename(columns={"label": "kind"})).dataset


DATASET_BUILDERS = {
    "domain_column": build_uploaded_dataset,
    "ignored_domain_column": lambda: (
        choose_roles(create_upload(make_upload_table()), domain=None, split_seed=5).dataset
    ),
    "chosen_label": lambda: (
        choose_roles(
            create_upload(
                make_upload_table().rename(columns={"label": "kind"}).assign(site=list("nsw") * 20)
            ),
            label="kind",
        ).dataset
    ),
    "target_only": lambda: (
        choose_roles(create_upload(make_upload_table()), domain=None, split=False).dataset
    ),
    "no_labels": lambda: build_uploaded_dataset(make_upload_table().iloc[:, :2]),
    "two_files": make_two_file_dataset,
    "typed_cells": lambda: create_upload(make_typed_table()).dataset,
    "sample": lambda: load_sample("wine"),
    "generated": lambda: load_builtin_dataset(Settings().replace_values(data="noisy")),
    "drawing": lambda: Drawing.from_dataset(load_sample("penguins_years")).dataset,
}


@pytest.mark.parametrize("name", DATASET_BUILDERS)
def test_row_download_uploads_to_same_split_twice(name):
    original = dataset = DATASET_BUILDERS[name]()
    headers = []
    for _ in range(2):
        content = download_rows(dataset)
        headers.append(list(read_download(content)))
        dataset = create_upload(content).dataset
        assert len(dataset.target) == len(original.target)
        assert_array_equal(dataset.row_numbers, original.row_numbers)
        assert_array_equal(dataset.labels < 0, original.labels < 0)
        assert len(set(zip(dataset.labels, original.labels, strict=True))) == len(
            set(original.labels)
        )
        assert_allclose(
            dataset.convert_to_user_units(dataset.points),
            original.convert_to_user_units(original.points),
            atol=1e-9,
        )
    assert len(headers[0]) == len(headers[1])


@pytest.mark.parametrize(
    ("cells", "downloaded", "values"),
    [
        (["770", "26.500", "845"], ["770", "26500", "845"], [770, 26500, 845]),
        (["1,234", "-2,500", "?"], ["1.234", "-2.500", "?"], [1.234, -2.5]),
        (["1,234 m", "2,500 m", "3 m"], ["1.234 m", "2.500 m", "3 m"], [1.234, 2.5, 3]),
        (["1,5", "-2,25", "3"], ["1,5", "-2,25", "3"], [1.5, -2.25, 3]),
    ],
)
def test_row_download_of_decimal_comma_file_uploads_to_same_values(cells, downloaded, values):
    lines = [f"{cell};{i},5" for i, cell in enumerate(cells * 3)]
    content = download_rows(create_upload("\n".join(["x;y", *lines]).encode()).dataset)
    assert read_download(content)["x"].tolist() == downloaded * 3
    dataset = create_upload(content).dataset
    assert_allclose(dataset.convert_to_user_units(dataset.points)[:, 0], values * 3)


def test_row_download_keeps_unused_rows_out_of_both_sets():
    table = make_upload_table().fillna(1).assign(depth=[None, *np.linspace(0, 1, 59)])
    dataset = choose_roles(create_upload(table), axes=("width", "depth")).dataset
    uploaded = create_upload(download_rows(dataset)).dataset
    assert_array_equal(uploaded.input_rows.point_indices, dataset.input_rows.point_indices)
    assert uploaded.input_rows.exclusion_reasons == {0: "itss_set is “unused”"}


def test_row_download_keeps_earlier_result_that_is_the_label():
    upload = choose_roles(create_upload(download_rows(load_sample("iris"))), label="itss_cluster")
    table = read_download(download_rows(upload.dataset))
    assert table["input_itss_cluster"].equals(upload.merged.cells["itss_cluster"])
