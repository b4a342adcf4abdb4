from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from itss.cluster.domains import NO_LABEL
from itss.datasets.dataset import NOISE
from itss.datasets.tabular.column_roles import infer_roles, update_roles
from itss.datasets.tabular.domain_inference import parse_domains
from itss.datasets.tabular.label_parsing import list_classes
from itss.datasets.tabular.merge import merge_tables
from itss.exceptions import InvalidInputError
from itss.io import read_file
from tests.datasets.tabular.helpers import build_from_tables, make_point_table, parse_table
from tests.fixtures.datasets import add_file, choose_roles, create_upload


def infer_table_roles(*tables):
    return infer_roles(merge_tables(*tables))


@pytest.mark.parametrize("name", ["ID", "rownames", "Unnamed: 0", "sampleId", "n"])
def test_infer_roles_excludes_id_column_from_axes(name):
    assert infer_table_roles(
        make_point_table().assign(**{name: range(1, 13)})[[name, "x", "y"]]
    ).axes == ("x", "y")


def test_infer_roles_uses_row_counter_as_fallback_axis():
    assert infer_table_roles(parse_table("x,y 1,5 2,3 3,9")).axes == ("x", "y")


@pytest.mark.parametrize(
    ("columns", "label"),
    [
        ({"kind": ["a", "b"] * 6}, "kind"),
        ({"kind": [1, 2] * 6}, "kind"),
        ({"species": ["a", "b"] * 6, "island": ["c", "d"] * 6}, "species"),
        ({"age": [3, 9, 4, 8, 1, 7, 12, 15, 2, 6, 3, 9]}, None),
        ({"name": list("abcdefghijkl")}, None),
    ],
)
def test_infer_roles_finds_label_by_name_or_values(columns, label):
    assert infer_table_roles(make_point_table(**columns)).label == label


def test_label_column_with_unique_values_is_rejected_until_unassigned():
    named = make_point_table(label=list("abcdefghijkl"))
    with pytest.raises(InvalidInputError, match="Every label in “label” is different"):
        build_from_tables(named)
    assert len(build_from_tables(named, label=None).target) == 12


def test_label_column_accepts_one_labeled_row_per_class():
    source = make_point_table(label=["a", "b", "c"] + [None] * 9)
    assert build_from_tables(make_point_table(), source).class_names == ("a", "b", "c")


@pytest.mark.parametrize(
    ("name", "values"), [("set", ["Source", "target"]), ("sample_domain", [1, -2])]
)
def test_domain_column_assigns_source_and_target(name, values):
    dataset = build_from_tables(make_point_table(4, **{name: values * 2}))
    assert list(dataset.input_rows.point_indices) == [2, 0, 3, 1]


def test_label_spellings_map_to_one_class():
    merged = merge_tables(make_point_table(7, label=["1", "1.0", " 1", "Cat", "cat", "cat", "10"]))
    assert list_classes(parse_domains(merged, "label")) == ["1", "10", "cat"]
    dataset = build_from_tables(
        make_point_table(2, label=[1.0, 2.0]), make_point_table(3, label=["2", "1", "noise"])
    )
    assert list(dataset.labels) == [0, 1, 1, 0, NOISE]


def test_special_values_map_to_no_label_and_noise():
    labeled = make_point_table(6, label=[0, 1, 1, -1, 2, None])
    assert list(build_from_tables(labeled, split=False).labels) == [0, 1, 1, NO_LABEL, 2, NO_LABEL]
    dataset = build_from_tables(labeled, split=False, noise_values=("0.0",))
    assert (dataset.labels[0], dataset.class_names) == (NOISE, ("1", "2"))
    assert infer_table_roles(make_point_table(label=[-1, 1] * 6)).no_label_values == ()


def test_list_classes_is_bounded():
    assert len(list_classes(parse_domains(merge_tables(make_point_table(3000)), "x"))) == 200


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Trial no.", [3, 9, 4, 8, 1, 7, 12, 15, 2, 6, 3, 9]),
        ("year", range(1850, 1970, 10)),
        ("caught", [2009, 2007, 2007] * 4),
        ("mouse", np.arange(12) // 2 + 101),
        ("attempt", [1, 2, 3, 1, 2] * 2 + [1, 2]),
        ("dose level", [3, 1, 2, 2, 1, 3] * 2),
        ("sex", pd.Categorical([0, 5, 5, 9] * 3)),
        ("postcode", [f"{i * i:05}" for i in range(12)]),
    ],
)
def test_infer_roles_prefers_measurements_to_design_column(name, values):
    table = make_point_table(**{name: values}, label=["a", "b"] * 6)[[name, "x", "y", "label"]]
    merged = merge_tables(table)
    assert infer_roles(merged).axes == update_roles(merged, infer_roles(merged), pca=True).axes
    assert infer_roles(merged).axes == ("x", "y")


@pytest.mark.parametrize("name", ["age", "steps per day"])
def test_infer_roles_uses_integer_measurement_as_axis(name):
    table = make_point_table(**{name: [3, 5, 4, 3, 1, 5, 2, 5, 2, 4, 3, 3]})[[name, "x", "y"]]
    assert infer_table_roles(table).axes == (name, "x")


def test_infer_roles_completes_single_measurement_with_design_column():
    table = parse_table("year,trial,x 2001,1,0.5 2001,2,0.7 2002,1,0.1 2002,2,0.9")
    assert infer_table_roles(table).axes == ("year", "x")


def test_infer_roles_uses_label_column_that_format_declares():
    table = make_point_table(kind=[1, 2] * 6, group=["n", "s", "s"] * 4)
    file = replace(read_file(table.to_csv(index=False).encode(), "a.csv"), label_column="kind")
    assert infer_table_roles(file).label == "kind"


def test_choosing_label_column_as_domain_moves_label():
    upload = create_upload(make_point_table(tree=["a", "b", "c"] * 4, site=["n", "s"] * 6))
    assert upload.roles.label == "site"
    upload = choose_roles(upload, domain="site")
    assert (upload.roles.label, upload.dataset.class_names) == ("tree", ("a", "b", "c"))
    assert choose_roles(upload, label="site").roles.domain is None


def test_deselected_label_column_does_not_become_axis():
    upload = create_upload(
        make_point_table(k=[7, 3, 3] * 4)[["k", "x", "y"]]
        .to_csv(index=False, header=False)
        .encode()
    )
    assert upload.roles.label == "column 1"
    assert choose_roles(upload, label=None).roles.axes == ("column 2", "column 3")


def test_value_is_either_noise_or_no_label():
    upload = create_upload(make_point_table(label=["a", "b", "noise"] * 4))
    upload = choose_roles(upload, no_label_values=("noise",))
    assert upload.roles.noise_values == ()
    assert (upload.dataset.labels == NO_LABEL).sum() == 4


@pytest.mark.parametrize(
    "names",
    [
        ("AA", "Aa", "aa"),
        ("AaBb", "aabb"),
        ("A", "a"),
        ("1A", "2A"),
        ("007", "010"),
        ("01", "1"),
        ("1.1", "1.10", "1.2"),
        ("1E3", "2E3"),
        ("+", "-"),
        ("m²", "m³"),
    ],
)
def test_classes_are_named_as_typed(names):
    dataset = create_upload(make_point_table(label=names * (12 // len(names)))).dataset
    assert dataset.class_names == names


def test_merged_spellings_have_notice_and_can_be_separated():
    upload = create_upload(make_point_table(label=["Setosa", "setosa", "Setosa", "b"] * 3))
    assert upload.dataset.class_names == ("b", "Setosa")
    assert "The class “Setosa” includes “setosa”." in upload.dataset.notes
    upload = choose_roles(upload, distinct_keys=("setosa",), noise_values=("setosa",))
    assert upload.dataset.class_names == ("b", "Setosa")
    assert (upload.dataset.labels == NOISE).sum() == 3


def test_spellings_that_differ_only_between_files_are_merged():
    target, source = (make_point_table(label=n * 6) for n in (["01", "02"], ["1.0", "2.0"]))
    assert list(create_upload(target, source).dataset.labels) == [0, 1] * 12


def test_missing_value_spelling_can_be_a_class():
    upload = create_upload(make_point_table(label=["EU", "NA", "SA"] * 4))
    assert upload.dataset.class_names == ("EU", "SA")
    assert choose_roles(upload, no_label_values=()).dataset.class_names == ("EU", "NA", "SA")


@pytest.mark.parametrize("names", [("species", "class"), ("tree", "kind"), ("label", "kind")])
def test_label_columns_with_different_names_are_paired(names):
    upload = create_upload(*(make_point_table(**{name: ["a", "b"] * 6}) for name in names))
    assert {upload.roles.label, upload.roles.paired_label} == set(names)
    assert list(upload.dataset.labels) == [0, 1] * 12
    assert (choose_roles(upload, paired_label=None).dataset.labels == NO_LABEL).sum() == 12


def test_unrelated_columns_are_paired_only_by_choice():
    source = make_point_table(species=["a", "b"] * 6)
    upload = create_upload(make_point_table(site=["n", "s"] * 6), source)
    assert not upload.dataset.has_target_labels
    upload = choose_roles(upload, paired_label="site").remove_file("source")
    assert upload.roles.label == "site"
    assert add_file(upload, "source", source).dataset.class_names == ("a", "b", "n", "s")


@pytest.mark.parametrize("name", ["NO", "refractive_index", "ID (mm)"])
def test_infer_roles_keeps_measurement_named_like_id(name):
    assert infer_table_roles(make_point_table().rename(columns={"x": name})).axes == (name, "y")


@pytest.mark.parametrize(
    ("name", "values"),
    [("Tier", np.arange(12) ** 2), *((n, np.arange(12) * 37 % 101) for n in ("zip", "S.No"))],
)
def test_infer_roles_excludes_serial_numbers_and_codes_from_axes(name, values):
    assert infer_table_roles(make_point_table(**{name: values})[[name, "x", "y"]]).axes == (
        "x",
        "y",
    )


@pytest.mark.parametrize("covariate", ["age group", "type"])
def test_infer_roles_prefers_primary_label_name(covariate):
    table = make_point_table(**{covariate: ["young", "old"] * 6}, species=list("abc") * 4)
    assert infer_table_roles(table).label == "species"
