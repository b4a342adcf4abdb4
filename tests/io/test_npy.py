"""NumPy files."""

import io

import numpy as np

from itss.io import read_table
from tests.io.helpers import write_to_bytes


def test_read_npy_parses_structured_and_string_arrays():
    records = np.array([(1.5, "a")], dtype=[("x", ">f4"), ("kind", "U1")])
    table = read_table(io.BytesIO(write_to_bytes(lambda file: np.save(file, records))))
    assert table.to_dict("list") == {"x": [1.5], "kind": ["a"]}
    texts = np.array([["1.5", "a"], ["2.5", "b"]])
    table = read_table(io.BytesIO(write_to_bytes(lambda file: np.save(file, texts))))
    assert list(table["column 1"]) == [1.5, 2.5]


def test_read_npy_splits_field_with_several_values():
    records = np.array([([1.5, 2.5], ["a", "b"])], dtype=[("x", "f8", 2), ("tag", "U1", 2)])
    table = read_table(io.BytesIO(write_to_bytes(lambda file: np.save(file, records))))
    assert table.to_dict("list") == {"x 1": [1.5], "x 2": [2.5], "tag 1": ["a"], "tag 2": ["b"]}
