"""Read MATLAB .mat files, up to -v7."""

import difflib
import io
import math
import re
import struct
import subprocess
import sys
import zlib
from dataclasses import replace

import numpy as np
import scipy.io

from itss.exceptions import InvalidInputError
from itss.io.errors import translate_errors
from itss.io.limits import MB, check_shape, check_unpacked_size
from itss.io.npy import split_columns
from itss.io.table_builder import build_typed_file
from itss.io.table_file import TableFile, select_sheet

_FORMAT_NAME = "a MATLAB file"
_NUMERIC_CLASSES = ("double", "single", "int", "uint", "logical", "sparse")
_HEADER_BYTES = 128
_COMPRESSED_TYPE = 15
_LABEL_NAME = re.compile(
    r"(?i).*(label|class|gnd|truth|target|species|group).*|gt|(.*_)?y(_.*|.|train|test)?"
)
_MAT_TO_NPZ_SCRIPT = """
import io, sys, numpy, scipy.io, scipy.sparse
names, arrays, result = sys.argv[1:], [], io.BytesIO()
variables = scipy.io.loadmat(io.BytesIO(sys.stdin.buffer.read()), variable_names=names)
for array in map(variables.get, names):
    if scipy.sparse.issparse(array):
        array = array.toarray()
    if array.dtype == object:  # a cell array
        array = numpy.array([str(cell.item()) if cell.size == 1 else "" for cell in array.flat])
    arrays.append(numpy.char.strip(array) if array.dtype.kind == "U" else array)
numpy.savez(result, *arrays)
sys.stdout.buffer.write(result.getbuffer())
"""


def read_matlab(content: bytes, file_name: str, variable: str | int | None) -> TableFile:
    """Read one matrix, and add each vector that has one value for each of its rows as a column.

    A subprocess loads the variables, because a corrupt file can crash SciPy, and the server too.
    """
    if content.startswith(b"MATLAB"):
        _check_compressed_variables(content)
    with translate_errors(_FORMAT_NAME):
        variables = [v for v in scipy.io.whosmat(io.BytesIO(content)) if not v[0].startswith("__")]
    shapes = {n: s for n, s, kind in variables if kind.startswith(_NUMERIC_CLASSES) and len(s) == 2}
    if not shapes:
        raise InvalidInputError("The file has no numeric matrix. Save one as a top-level variable.")
    variable = select_sheet({name: math.prod(shapes[name]) for name in shapes}, variable)
    # MATLAB code often has one point per column, which the length of the labels shows.
    lengths = {max(s) for name, s in shapes.items() if min(s) == 1 and _LABEL_NAME.fullmatch(name)}
    height, width = shapes[variable]
    is_transposed = height == 1 or (height < width and lengths & {height, width} == {width})
    n_rows, n_columns = (width, height) if is_transposed else (height, width)
    check_shape(n_rows, n_columns)
    vectors = [
        name
        for name, shape, kind in variables
        if name != variable and math.prod(shape) == n_rows in shape
        if name in shapes or kind in ("cell", "char")
        if n_columns > 1 or not _LABEL_NAME.fullmatch(variable)  # a file of labels has one column
    ]
    command = [sys.executable, "-P", "-c", _MAT_TO_NPZ_SCRIPT, variable, *vectors]
    with translate_errors(_FORMAT_NAME):
        output = subprocess.run(command, input=content, capture_output=True, check=True, timeout=60)
        matrix, *arrays = np.load(io.BytesIO(output.stdout), allow_pickle=False).values()
    columns, classes = split_columns(matrix.T if is_transposed else matrix), []
    for name, array in zip(vectors, arrays, strict=True):
        if array.dtype.kind != "c":
            columns += split_columns(array.ravel(), name)
            is_discrete = array.dtype.kind != "f" or not (array % 1 > 0).any()
            classes += [name] if is_discrete and _LABEL_NAME.fullmatch(name) else []
    # Of Ys and Yt, the labels of Xt are the variable with the most similar name.
    label = next(iter(difflib.get_close_matches(variable, classes, cutoff=0)), None)
    result = build_typed_file(file_name, columns)
    label = label if label in result.table else None
    return replace(result, sheets=tuple(shapes), sheet=variable, label_column=label)


@translate_errors(_FORMAT_NAME, zlib.error)
def _check_compressed_variables(content: bytes) -> None:
    """Check the unpacked size chunk by chunk, because SciPy decompresses without a limit."""
    tag = struct.Struct("<II" if content[126:128] == b"IM" else ">II")
    offset, unpacked_size = _HEADER_BYTES, 0
    while offset + tag.size <= len(content):
        data_type, size = tag.unpack_from(content, offset)
        offset += tag.size + size
        compressed, stream = content[offset - size : offset], zlib.decompressobj()
        while data_type == _COMPRESSED_TYPE and (chunk := stream.decompress(compressed, 8 * MB)):
            compressed, unpacked_size = stream.unconsumed_tail, unpacked_size + len(chunk)
            check_unpacked_size(unpacked_size)
