import pandas as pd
import pytest

from itss import stack_domains
from itss.cluster.domains import NO_LABEL
from itss.datasets.tabular.merge import merge_tables
from itss.exceptions import InvalidInputError
from tests.datasets.tabular.helpers import build_from_tables, make_point_table, parse_table


def test_merge_matches_columns_by_name_in_any_order_or_case():
    source = pd.DataFrame({"Class": ["a", "a"], " Y ": [20, 40], "X": [10, 30]})
    dataset = build_from_tables(parse_table("x,y 1,2 3,4"), source, standardize=False)
    assert dataset.points.tolist() == [[1, 2], [3, 4], [10, 20], [30, 40]]
    assert list(dataset.labels) == [NO_LABEL, NO_LABEL, 0, 0]


@pytest.mark.filterwarnings("ignore:Each line")
def test_merge_matches_headerless_columns_by_position():
    dataset = build_from_tables(
        parse_table("1,2 3,4"), parse_table("5,6,a 7,8,b 5,7,a 7,9,b"), standardize=False
    )
    assert dataset.source[0].tolist() == [5, 6]
    assert dataset.class_names == ("a", "b")
    assert "by position" in dataset.notes[0]


def test_merge_combines_label_file_with_label_column_of_other_domain():
    dataset = build_from_tables(
        parse_table("x,y 1,2 3,5"),
        parse_table("x,y,species 1,2,a 3,4,b 3,5,b"),
        parse_table("kind b a"),
    )
    assert list(dataset.labels) == [1, 0, 0, 1, 1]


def test_merge_accepts_labels_on_one_line():
    dataset = build_from_tables(make_point_table(4), None, parse_table("1,2,2,1"), split=False)
    assert list(dataset.labels) == [0, 1, 1, 0]


def test_merge_and_stack_domains_match_same_column_names():
    target = pd.DataFrame({"Sepal.Length": [1.0], "Petal Width": [2.0]})
    source = pd.DataFrame({"petal_width": [4.0], "sepal_length": [3.0]})
    merged_rows = merge_tables(target, source).table.to_numpy().tolist()
    assert merged_rows == stack_domains(target, source)[0].tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize("text", ["a,b,c 1,0,0 0,1,0 0,0,1 0,1,0", "kind,id a,1 b,2 c,3 b,4"])
def test_merge_reads_one_hot_labels_and_labels_before_ids(text):
    dataset = build_from_tables(make_point_table(4), None, parse_table(text), split=False)
    assert (dataset.class_names, list(dataset.labels)) == (("a", "b", "c"), [0, 1, 2, 1])


@pytest.mark.parametrize("key", ["name", "sample", "id"])
def test_merge_rejects_labels_in_another_row_order(key):
    points = make_point_table(4, **{key: [5, 6, 7, 8]})
    labels = pd.DataFrame({"label": list("aabb"), key: [5, 6, 7, 8]})
    assert list(merge_tables(points, None, labels).table["label"]) == list("aabb")
    with pytest.raises(InvalidInputError, match=f"“{key}” differs"):
        merge_tables(points, None, labels[::-1])
