"""Fast path for delimited text in which every line is one data row of full width."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from itss.io.layout import Layout


def parse_grid(utf8: bytes, offset: int, layout: Layout, delimiter: str) -> pd.DataFrame | None:
    """Return the cells from byte `offset` on by line number, or None if Arrow cannot parse them."""
    if delimiter == " " or not delimiter.isascii() or b"\0" in utf8 or b"\x1a" in utf8:
        return None
    names, has_quotes = [str(i) for i in range(len(layout.names))], b'"' in utf8
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(utf8)[offset:]),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter, newlines_in_values=has_quotes, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.large_string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )
    except pa.ArrowInvalid:
        return None
    if has_quotes and any(_has_match(column, r'["\r\n]') for column in table.columns):
        return None
    if any(marker in utf8 for marker in b"#%`") and _has_match(table[0], r"^\s*[#%`]"):
        return None
    grid = table.to_pandas().set_axis(range(len(names)), axis=1)
    grid.index += layout.first_data_line
    if b" " in utf8 or (delimiter != "\t" and b"\t" in utf8) or not utf8.isascii():
        grid = grid.apply(lambda column: column.str.strip().replace("", None))
    return grid.dropna(how="all") if grid[0].hasnans else grid


def _has_match(column: pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(column, pattern)).as_py())
