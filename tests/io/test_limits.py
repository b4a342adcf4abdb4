"""Size limits, before and after decompression."""

import gzip
import zipfile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest
import scipy.io

from itss.exceptions import InvalidInputError
from itss.io import read_file
from itss.io.limits import MAX_FILE_MB, MAX_ROWS, MAX_UNPACKED_MB
from tests.io.helpers import make_workbook, write_to_bytes

MB = 2**20
OVERSIZED_BYTES = (MAX_UNPACKED_MB + 1) * MB


def write_oversized_zip(file):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(OVERSIZED_BYTES))


def write_oversized_parquet(file):
    column = pa.DictionaryArray.from_arrays(np.zeros(1000, "int32"), ["a" * (MB // 2)])
    pyarrow.parquet.write_table(pa.table({"text": column}), file, store_schema=False)


def write_oversized_matlab(file):
    scipy.io.savemat(file, {"X": np.zeros((OVERSIZED_BYTES // 800, 100))}, do_compression=True)


OVERSIZED_FILES = {
    "large file": (lambda: bytes(MAX_FILE_MB * MB + 1), "larger than 50 MB"),
    "long text": (lambda: b"1,2\n" * (MAX_ROWS + 1), "500,000 rows"),
    "long array": (
        lambda: write_to_bytes(lambda f: np.save(f, np.ones(MAX_ROWS + 1))),
        "500,000 rows",
    ),
    "long parquet": (lambda: pd.DataFrame({"x": np.ones(MAX_ROWS + 1)}).to_parquet(), "500,000"),
    "wide text": (lambda: b"1," * 6000, "columns"),
    "large gzip": (lambda: gzip.compress(bytes(MB)) * (MAX_UNPACKED_MB + 1), "unpacks"),
    "large workbook": (lambda: write_to_bytes(write_oversized_zip), "unpacks"),
    "far cell": (lambda: make_workbook({"A1": 1, "XFD400000": 2}), "unpacks"),
    "large parquet": (lambda: write_to_bytes(write_oversized_parquet), "unpacks"),
    "large matlab": (lambda: write_to_bytes(write_oversized_matlab), "unpacks"),
}


@pytest.mark.parametrize(("make_content", "message"), OVERSIZED_FILES.values(), ids=OVERSIZED_FILES)
def test_read_file_rejects_oversized_file(make_content, message):
    with pytest.raises(InvalidInputError, match=message):
        read_file(make_content(), "data.csv")


def test_read_file_accepts_exactly_max_rows():
    assert len(read_file(b"x,y\n" + b"1,2\n" * MAX_ROWS, "data.csv").table) == MAX_ROWS
