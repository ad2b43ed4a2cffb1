"""Parquet. It is compressed, so its unpacked size is checked before it is read."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from splitlab.errors import InputError
from splitlab.phrases import quote
from splitlab.tables.formats.header_row import column_names
from splitlab.tables.limits import check_unpacked, check_width


def read_parquet(data: bytes, max_bytes: int) -> pd.DataFrame:
    try:
        about = pq.read_metadata(pa.BufferReader(data))
        check_width(about.num_columns)
        groups = [about.row_group(at) for at in range(about.num_row_groups)]
        cells = sum(group.column(at).num_values for group in groups for at in range(group.num_columns))
        unpacked = sum(group.total_byte_size for group in groups)
        check_unpacked(unpacked, cells, max_bytes)
        for field in about.schema.to_arrow_schema():
            if pa.types.is_nested(field.type):
                raise InputError(f"its column {quote(field.name)} holds lists or records, not single values.")
        # Text is read as a dictionary first: one long value repeated in every row takes no room on disk.
        table = pq.ParquetFile(pa.BufferReader(data), read_dictionary=about.schema.names).read()
        unpacked += sum(_text_bytes(chunk) for column in table.columns for chunk in column.chunks)
        check_unpacked(unpacked, cells, max_bytes)
        df = table.to_pandas()
    except (pa.ArrowException, OSError) as error:
        raise InputError("it is a damaged or incomplete Parquet file.") from error
    df = df.reset_index(drop=not any(df.index.names), allow_duplicates=True)
    return df.set_axis(column_names(list(df.columns)), axis=1)


def _text_bytes(chunk: pa.Array) -> int:
    if not pa.types.is_dictionary(chunk.type) or pa.types.is_primitive(chunk.type.value_type):
        return 0
    return pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0
