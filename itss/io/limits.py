"""Size limits of input files, and their checks."""

import numpy as np

from itss.exceptions import InvalidInputError

MB = 1024 * 1024
MAX_FILE_MB = 50
MAX_UNPACKED_MB = 200
MAX_ROWS = 500_000
MAX_COLUMNS = 5_000
NON_DATA_LINES = 1_000  # allowance for titles and comments, when lines are counted before parsing


def check_unpacked_size(n_bytes: int) -> None:
    if n_bytes > MAX_UNPACKED_MB * MB:
        raise InvalidInputError(
            f"The file unpacks to more than {MAX_UNPACKED_MB} MB. Keep fewer rows or columns."
        )


def check_shape(n_rows: int, n_columns: int = 1) -> None:
    if n_rows > MAX_ROWS:
        raise InvalidInputError(f"The table has more than {MAX_ROWS:,} rows. Use a subsample.")
    if n_columns > MAX_COLUMNS:
        raise InvalidInputError(
            f"The table has more than {MAX_COLUMNS:,} columns. Transpose it or drop columns."
        )
    check_unpacked_size(8 * n_rows * n_columns)


def check_line_count(content: bytes, n_columns: int = 1) -> None:
    """Check half the line count: on Windows, Python's csv can leave every second line empty."""
    terminator = ord("\n" if b"\n" in content else "\r")
    chunks = np.array_split(np.frombuffer(content, np.uint8), 100)  # faster than bytes.count
    n_lines = sum(int(np.count_nonzero(chunk == terminator)) for chunk in chunks)
    check_shape(n_lines // 2 - NON_DATA_LINES, n_columns)
