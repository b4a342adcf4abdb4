"""Detect a file's format from its signature, and dispatch to the reader of that format."""

import codecs
import gzip
import io
import os
import warnings
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import pandas as pd

from itss.exceptions import InvalidInputError
from itss.io import arff, delimited, excel, limits, matlab, npy, parquet
from itss.io.encoding import decode_text
from itss.io.errors import EncodingError, translate_errors
from itss.io.limits import MAX_FILE_MB, MAX_UNPACKED_MB, MB
from itss.io.table_file import TableFile

FORMATS = "CSV or other text (also gzipped), Excel .xlsx, ARFF, MATLAB .mat, NumPy .npy or Parquet"

_UNSUPPORTED_SIGNATURES = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"): "an image",
    (b"%PDF-",): "a PDF document",
    (b"\xd0\xcf\x11\xe0",): "a legacy .xls workbook, or a password-protected workbook",
    (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05"): "a pickle, which is not safe to load",
    (b"\x89HDF", b"MATLAB 7.3"): "HDF5 (in MATLAB, save with the option -v7)",
}


def read_table(
    path_or_file: str | os.PathLike[str] | IO[Any],
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a delimited text file (plain or gzipped), or an xlsx, ARFF, .mat, .npy or Parquet file.

    The format is detected from the content. The delimiter, header and decimal separator of a text
    file are detected too, and titles, comments and footers are skipped.

    Parameters
    ----------
    path_or_file : str, path-like or file object
        A file object may be in binary or text mode.
    sheet : str or int, optional
        Name or zero-based index of a workbook's sheet or a .mat file's variable. By default, the
        visible one with the most numbers.
    encoding : str, optional
        Encoding of a text file. By default it is detected.

    Returns
    -------
    table : DataFrame of shape (n_rows, n_columns)
        Column names are unique strings: "column 1", "column 2"... if the file has no header.
        Measurements are numbers, IDs and codes are text, and declared classes are categories.

    Raises
    ------
    InvalidInputError
        A ValueError, raised if the file is not a table, is corrupt or ambiguous, or exceeds a
        size limit, or if `sheet` or `encoding` does not match it. The message gives the remedy.
    OSError
        If the path cannot be opened.

    Warns
    -----
    UserWarning
        If lines that could be data were left out, or if a separator has two readings.

    Examples
    --------
    >>> from itss import read_table
    >>> table = read_table("sample_data/iris_target.csv")
    >>> table.shape
    (45, 5)
    >>> table.columns[-1]
    'species'
    """
    is_path = isinstance(path_or_file, str | os.PathLike)
    source: Any = path_or_file
    try:
        with Path(source).open("rb") if is_path else nullcontext(source) as file:
            content = file.read(MAX_FILE_MB * MB + 1)
        if isinstance(content, str):
            content, encoding = content.encode(), "utf_8"
    except UnicodeError as error:
        raise EncodingError(f"Invalid text: {error}. Open the file in binary mode.") from error
    result = read_file(content, str(getattr(file, "name", "")), sheet=sheet, encoding=encoding)
    if result.warning:
        warnings.warn(result.warning, stacklevel=2)
    return result.table


def read_file(
    content: bytes, name: str, *, sheet: str | int | None = None, encoding: str | None = None
) -> TableFile:
    r"""Read a table from bytes, and return it with its cells as typed and the skipped lines.

    `sheet`, `encoding` and the exceptions are those of `read_table`. The format is detected from
    `content`: only MATLAB version 4 files, which have no signature, need a `name` ending in .mat.

    Examples
    --------
    >>> from itss.io import read_file
    >>> result = read_file("länge;y\n1,5;2\n3,5;4\n".encode(), "points.csv", encoding="utf_8")
    >>> result.table.to_dict("list")
    {'länge': [1.5, 3.5], 'y': [2, 4]}
    >>> result.encoding
    'utf_8'
    """
    if len(content) > MAX_FILE_MB * MB:
        raise InvalidInputError(f"The file is larger than {MAX_FILE_MB} MB. Drop rows or columns.")
    if content.startswith(b"\x1f\x8b"):
        with translate_errors("gzip"), gzip.open(io.BytesIO(content)) as stream:
            # seek() decompresses and discards, so the size is known before memory is allocated.
            limits.check_unpacked_size(stream.seek(MAX_UNPACKED_MB * MB + 1))
            stream.seek(0)
            content = stream.read()
    result = _dispatch_format(content, name, sheet, encoding)
    if result.table.empty:
        raise InvalidInputError("The file has no rows of data. Export it again, with its rows.")
    limits.check_shape(*result.table.shape)
    return result


def _dispatch_format(
    content: bytes, name: str, sheet: str | int | None, encoding: str | None
) -> TableFile:
    """Select the reader by signature. MATLAB version 4 has none, but a zero in its first bytes."""
    for signatures, description in _UNSUPPORTED_SIGNATURES.items():
        if content.startswith(signatures):
            raise InvalidInputError(f"The file is {description}. Save the data as CSV or .xlsx.")
    if content.startswith(b"PK\x03\x04"):
        return excel.read_excel(content, name, sheet)
    if content.startswith(b"MATLAB 5") or (name.lower().endswith(".mat") and 0 in content[:4]):
        return matlab.read_matlab(content, name, sheet)
    if content.startswith(b"\x93NUMPY"):
        return npy.read_npy(content, name)
    if content.startswith(b"PAR1\x15"):
        return parquet.read_parquet(content, name)
    text, encoding = decode_text(content, encoding)
    if arff.is_arff(text):
        limits.check_line_count(content)
        return replace(arff.read_arff(text, name), encoding=encoding)
    utf8 = content.removeprefix(codecs.BOM_UTF8) if encoding == "utf_8" else text.encode()
    return replace(delimited.read_delimited(text, utf8, name), encoding=encoding)
