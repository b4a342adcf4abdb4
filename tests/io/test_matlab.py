"""MATLAB files."""

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from itss.exceptions import InvalidInputError
from itss.io import read_file
from tests.io.helpers import write_to_bytes


@pytest.mark.parametrize("version", ["4", "5"])
def test_read_matlab_selects_requested_or_largest_variable(version):
    variables = {"y": np.array([1, 2, 2]), "X": np.ones((3, 2)), "note": "words"}
    content = write_to_bytes(lambda file: scipy.io.savemat(file, variables, format=version))
    result = read_file(content, "data.mat")
    assert (result.sheets, result.sheet, result.table.shape) == (("y", "X"), "X", (3, 3))
    assert list(read_file(content, "data.mat", sheet="y").table["column 1"]) == [1, 2, 2]


def test_read_matlab_rejects_file_that_crashes_scipy():
    content = bytearray(write_to_bytes(lambda file: scipy.io.savemat(file, {"X": np.ones((3, 2))})))
    content[176] = 14  # a data type code that is missing from SciPy's lookup table
    with pytest.raises(InvalidInputError, match="corrupt"):
        read_file(bytes(content), "data.mat")


def read_variables(variables, **options):
    return read_file(write_to_bytes(lambda f: scipy.io.savemat(f, variables)), "a.mat", **options)


@pytest.mark.parametrize("convert", [np.asarray, scipy.sparse.csc_matrix])
@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (np.array([[1.0], [2.0], [2.0]]), [1, 2, 2]),
        (np.array([1, 2, 2]), [1, 2, 2]),
        (np.array(["cat", "mouse", "cat"], dtype=object), ["cat", "mouse", "cat"]),
        (np.array(["cat", "mouse", "cat"]), ["cat", "mouse", "cat"]),
    ],
)
def test_read_matlab_adds_label_vector_to_matrix(convert, labels, expected):
    result = read_variables({"fea": convert(np.eye(3, 2)), "gnd": labels, "k": 2})
    assert result.table.to_dict("list") == {
        "column 1": [1, 0, 0],
        "column 2": [0, 1, 0],
        "gnd": expected,
    }
    assert (result.sheet, result.label_column) == ("fea", "gnd")


def test_read_matlab_pairs_matrix_with_labels_of_similar_name():
    variables = {"Xs": np.eye(3), "Ys": [1, 1, 2], "Xt": np.eye(3), "Yt": [1, 2, 2]}
    assert read_variables({"X": np.eye(3), "year": [2001, 2002, 2002]}).label_column is None
    labels = [read_variables(variables, sheet=name).label_column for name in ("Xs", "Xt")]
    assert labels == ["Ys", "Yt"]


def test_read_matlab_transposes_matrix_with_one_label_per_column():
    result = read_variables({"X": np.arange(6).reshape(2, 3), "y": [1, 2, 2]})
    assert result.table.to_numpy().tolist() == [[0, 3, 1], [1, 4, 2], [2, 5, 2]]
    assert read_variables({"X": np.ones((2, 3)), "mu": [1, 2, 2]}).table.shape == (2, 3)


def test_read_matlab_joins_coordinate_vectors():
    result = read_variables({"x": [0.5, 1.5], "y": [2.5, 3.5], "label": [1, 2]})
    assert result.table.to_numpy().tolist() == [[0.5, 2.5, 1], [1.5, 3.5, 2]]
    assert result.label_column == "label"
