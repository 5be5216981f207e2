"""Stream the rows of a Parquet file."""

from collections.abc import Iterator
from typing import Any

from kg.importers.source import Source


def parquet_rows(source: Source) -> Iterator[dict[str, Any]]:
    import pyarrow
    import pyarrow.parquet

    with source.binary() as stream:
        try:
            file = pyarrow.parquet.ParquetFile(stream if stream.seekable() else source.in_memory())
            for batch in file.iter_batches(500):
                yield from batch.to_pylist()
        except pyarrow.ArrowException as error:
            raise source.error(f"it is not a sound Parquet file ({error})") from error
