"""Read tabular files into DataFrames."""

from itss.io.cell_types import MISSING_VALUES
from itss.io.encoding import ENCODINGS
from itss.io.errors import EncodingError
from itss.io.number_parsing import convert_to_floats
from itss.io.reader import FORMATS, read_file, read_table
from itss.io.table_builder import deduplicate_names, make_default_names
from itss.io.table_file import TableFile

__all__ = [
    "ENCODINGS",
    "FORMATS",
    "MISSING_VALUES",
    "EncodingError",
    "TableFile",
    "convert_to_floats",
    "deduplicate_names",
    "make_default_names",
    "read_file",
    "read_table",
]
