"""Parquet files."""

import pandas as pd

from itss.io import read_file


def test_read_parquet_keeps_strings_and_categories():
    table = pd.DataFrame({"x": [1.5, 2.5], "a": ["猫", "b"], "b": pd.Categorical(["c", "d"])})
    assert read_file(table.to_parquet(), "t").table.to_dict("list") == table.to_dict("list")


def test_read_parquet_accepts_delta_encoded_strings():
    table = pd.DataFrame({"x": [1.5, 2.5], "label": ["a", "b"]})
    content = table.to_parquet(use_dictionary=False, column_encoding={"label": "DELTA_BYTE_ARRAY"})
    assert read_file(content, "t").table.equals(table)


def test_read_parquet_keeps_long_ids_beside_missing_values():
    ids = pd.array([110101199003071231, None], dtype="Int64")
    result = read_file(pd.DataFrame({"id": ids}).to_parquet(), "t")
    assert result.table["id"][0] == str(result.cells["id"][0]) == "110101199003071231"
