"""Format dispatch, input types, and rejection of invalid files."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest

from itss.exceptions import InvalidInputError
from itss.io import read_file, read_table
from tests.fixtures.file_formats import make_example_table
from tests.io.helpers import BODY, make_workbook, write_to_bytes


def test_read_table_accepts_paths_and_file_objects(tmp_path):
    text = f"é,y\n{BODY}"
    path = tmp_path / "data.csv"
    path.write_bytes(text.encode())
    for path_or_file in (path, str(path), io.StringIO(text), io.BytesIO(text.encode())):
        assert list(read_table(path_or_file)["é"]) == [1.5, 3.5, 5.5]


def test_read_table_returns_same_values_for_all_formats(paths_by_name):
    for name, path in paths_by_name.items():
        values = read_table(path).iloc[:, -3:].to_numpy()
        np.testing.assert_allclose(values, make_example_table(), rtol=1e-14, err_msg=name)


def test_read_file_detects_format_from_content(paths_by_name):
    for name, path in paths_by_name.items():
        assert read_file(path.read_bytes(), "data.csv").table.equals(read_table(path)), name


INVALID_FILES = {
    "empty": (lambda: b"", "empty"),
    "image": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(50), "image"),
    "random bytes": (lambda: np.random.default_rng(0).bytes(2000), "not a table"),
    "pickle": (lambda: pickle.dumps([1, 2]), "pickle"),
    "pickled array": (lambda: write_to_bytes(lambda f: np.save(f, np.array([{}]))), "pickled"),
    "3-D array": (lambda: write_to_bytes(lambda f: np.save(f, np.ones((2, 2, 2)))), "3 dimensions"),
    "complex": (lambda: write_to_bytes(lambda f: np.save(f, np.ones((2, 2)) * 1j)), "complex"),
    "lists": (lambda: pd.DataFrame({"v": [[1, 2]]}).to_parquet(), "lists"),
    "truncated workbook": (lambda: make_workbook({"A1": 1})[:-100], "workbook.*truncated"),
    "empty workbook": (lambda: make_workbook({}), "empty"),
}


@pytest.mark.parametrize(("make_content", "message"), INVALID_FILES.values(), ids=INVALID_FILES)
def test_read_file_rejects_invalid_file(make_content, message):
    with pytest.raises(InvalidInputError, match=message):
        read_file(make_content(), "data.csv")


@pytest.mark.parametrize(
    "name", ["packed.csv.gz", "book.xlsx", "matlab.mat", "array.npy", "columns.parquet"]
)
def test_read_file_rejects_truncated_file(paths_by_name, name):
    content = paths_by_name[name].read_bytes()
    with pytest.raises(InvalidInputError, match="truncated"):
        read_file(content[: len(content) // 2], name)


def test_read_table_attributes_warning_to_caller(tmp_path):
    (path := tmp_path / "data.csv").write_text(f"x,y\n{BODY}Total,3.625\n")
    with pytest.warns(UserWarning) as records:
        read_table(path)
    assert records[0].filename == __file__


def test_read_file_aligns_cells_with_table(paths_by_name):
    for name, path in paths_by_name.items():
        result = read_file(path.read_bytes(), name)
        assert result.cells.index.equals(result.table.index), name
        assert list(result.cells) == list(result.table), name
