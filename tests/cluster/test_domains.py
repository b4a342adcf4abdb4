import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from itss import stack_domains
from itss.exceptions import InvalidInputError
from tests.fixtures.blobs import SOURCE, TARGET, X


def test_stack_domains_matches_columns_by_name():
    target, source = (pd.DataFrame(rows, columns=["a", "b"]) for rows in (TARGET, SOURCE))
    assert_array_equal(stack_domains(target, source[["b", "a"]])[0], X)


def test_stack_domains_returns_array_for_arrays():
    assert type(stack_domains(TARGET, SOURCE)[0]) is np.ndarray


def test_stack_domains_keeps_column_names_and_index():
    target = pd.DataFrame({"x": [1], "y": [2]}, index=[7])
    source = pd.DataFrame({"Y": [4], " X": [3]}, index=["s"])
    assert stack_domains(target, source)[0].to_dict("index") == {
        7: {"x": 1, "y": 2},
        "s": {"x": 3, "y": 4},
    }
    assert list(stack_domains([[1, 2]], source)[0]) == ["Y", " X"]


def test_stacked_frame_accepts_array_indexing():
    table = stack_domains(*(pd.DataFrame(rows, columns=["a", "b"]) for rows in (TARGET, SOURCE)))[0]
    is_source = np.arange(len(X)) >= len(TARGET)
    for key in (0, [3, 1], np.s_[:, 0], np.s_[:5], np.s_[2, 1], is_source, (is_source, 1)):
        assert_array_equal(table[key], X[key])
    assert_array_equal((2 * table)[is_source][:, 0], 2 * SOURCE[:, 0])
    table[:, 0] *= 2
    assert table.tolist() == table[["a", "b"]].tolist() == (X * [2, 1]).tolist()


def test_stack_domains_prefers_exact_column_name():
    cased = pd.DataFrame({"x": [1], "X": [2]})
    assert_array_equal(stack_domains(cased, cased[["X", "x"]])[0], [[1, 2], [1, 2]])


@pytest.mark.parametrize("column", [["a", "b"], pd.array([1.0, None], "Float64")])
def test_stack_domains_error_names_non_numeric_argument(column):
    with pytest.raises(InvalidInputError, match="X_source"):
        stack_domains(np.eye(2), pd.DataFrame({"x": [1, 2], "y": column}))


def test_stack_domains_rejects_ambiguous_column_names():
    target = pd.DataFrame({"a b": [1], "a_b": [2]})
    with pytest.raises(InvalidInputError, match="under the same names"):
        stack_domains(target, pd.DataFrame({"A_B": [2], "A B": [1]}))
