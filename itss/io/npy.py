"""Read NumPy .npy files."""

import io
import math

import numpy as np
import pandas as pd
from numpy.lib.format import read_array_header_1_0, read_array_header_2_0, read_magic

from itss.exceptions import InvalidInputError
from itss.io.errors import translate_errors
from itss.io.limits import check_shape, check_unpacked_size
from itss.io.table_builder import build_typed_file
from itss.io.table_file import TableFile


def read_npy(content: bytes, file_name: str) -> TableFile:
    file = io.BytesIO(content)
    with translate_errors("a NumPy array"):
        is_version_1 = read_magic(file) == (1, 0)
        shape, _, dtype = (read_array_header_1_0 if is_version_1 else read_array_header_2_0)(file)
    if dtype.hasobject:
        raise InvalidInputError("The array has unsafe pickled objects. Save it with astype(float).")
    if len(shape) not in (1, 2):
        raise InvalidInputError(f"The array has {len(shape)} dimensions. Save one point per row.")
    check_shape(*(shape[::-1] if shape[:-1] == (1,) else shape))
    check_unpacked_size(math.prod(shape) * dtype.itemsize)
    with translate_errors("a NumPy array"):
        array = np.load(io.BytesIO(content), allow_pickle=False)
    return build_typed_file(file_name, split_columns(array))


def split_columns(array: np.ndarray, name: str = "") -> list[tuple[str, pd.Series]]:
    """Return the named columns of a 1-D, 2-D or structured array.

    Shape (1, n) becomes one column: MATLAB has no 1-D arrays, so labels are often saved that way.
    """
    if array.dtype.kind == "c":
        raise InvalidInputError("The array is complex. Save real and imaginary parts as columns.")
    array = array.T if array.shape[:-1] == (1,) and not name else array
    if fields := array.dtype.names:
        return [column for field in fields for column in split_columns(array[field], field)]
    check_shape(len(array), n_columns := math.prod(array.shape[1:]))
    with translate_errors("an array"):
        is_native = array.dtype.kind in "biu" or array.dtype == np.float32
        dtype = array.dtype.name if is_native else float if array.dtype.kind == "f" else str
        columns = [pd.Series(c) for c in array.astype(dtype).reshape(len(array), n_columns).T]
    columns = [c.mask(c == "") if dtype is str else c for c in columns]
    return [
        (f"{name} {i}" if name and n_columns > 1 else name, c) for i, c in enumerate(columns, 1)
    ]
