"""Read Parquet files."""

from itertools import accumulate

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetFile

from itss.exceptions import InvalidInputError
from itss.io.errors import translate_errors
from itss.io.limits import check_shape, check_unpacked_size
from itss.io.table_builder import build_typed_file
from itss.io.table_file import TableFile


def read_parquet(content: bytes, file_name: str) -> TableFile:
    with translate_errors("Parquet"):
        file = ParquetFile(pa.BufferReader(content))
        metadata, schema = file.metadata, file.schema_arrow
        check_shape(metadata.num_rows, metadata.num_columns)
        groups = [metadata.row_group(i) for i in range(metadata.num_row_groups)]
        check_unpacked_size(sum(group.total_byte_size for group in groups))
        check_unpacked_size(metadata.num_rows * sum(column.length for column in file.schema))
        for field in schema:
            if pa.types.is_nested(getattr(field.type, "storage_type", field.type)):
                raise InvalidInputError(f"Column “{field.name}” has lists or records. Flatten it.")
        # Strings are measured as dictionaries. Arrow cannot read delta-encoded ones that way.
        chunks = (group.column(i) for group in groups for i in range(group.num_columns))
        delta = {c.path_in_schema for c in chunks if "BYTE_ARRAY" in "".join(c.encodings)}
        batches = file.iter_batches(64, columns=list(delta)) if delta else []
        for n_bytes in accumulate(batch.nbytes for batch in batches):
            check_unpacked_size(n_bytes)
        names = [name for name in schema.names if name not in delta]
        table = ParquetFile(pa.BufferReader(content), read_dictionary=names).read()
        check_unpacked_size(sum(map(_count_string_bytes, table.columns)))
    columns = map(_convert_column, table.columns, schema.types)
    return build_typed_file(file_name, list(zip(schema.names, columns, strict=True)))


def _count_string_bytes(column: pa.ChunkedArray) -> int:
    """Return the expanded size of a dictionary column, which stores a repeated string once."""
    chunks = column.chunks if pa.types.is_dictionary(column.type) else []
    sizes = (pc.binary_length(c.dictionary.cast(pa.large_binary())).take(c.indices) for c in chunks)
    return sum(pc.sum(chunk_sizes).as_py() or 0 for chunk_sizes in sizes)


@translate_errors("Parquet", (pa.ArrowException, UnicodeError))
def _convert_column(values: pa.ChunkedArray, declared_type: pa.DataType) -> pd.Series:
    """Convert one column. Arrow validates lazily, so a corrupt value can still raise here."""
    if pa.types.is_integer(values.type) or pa.types.is_floating(values.type):
        return values.to_pandas(integer_object_nulls=True)
    strings = values.cast(pa.large_string()).to_pandas()
    return strings.astype("category") if pa.types.is_dictionary(declared_type) else strings
