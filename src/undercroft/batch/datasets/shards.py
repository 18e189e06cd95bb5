"""The Parquet files. A shard is a range of seeds, and has a file in each split that any of them falls in."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final

from undercroft.batch.datasets.manifest import SPLITS, Contents
from undercroft.batch.datasets.rows import Example, from_row, schema
from undercroft.formats.files import write_together
from undercroft.model.errors import UndercroftError, printable

GROUP_ROWS: Final = 1024
#: Rows that are Python objects at one time, when reading.
BATCH_ROWS: Final = 64
#: The most that a group of rows may unpack to, in bytes or in values. A usual one has 3 million.
MAX_GROUP_SIZE: Final = 2**29

_STAMP: Final = b"undercroft-dataset"
_FILE_NAME: Final = re.compile(r"([0-9]{6,15})\.parquet")


class Shards:
    def __init__(self, folder: Path, contents: Contents) -> None:
        self.folder = folder
        self.contents = contents
        self._digest = contents.digest

    def path(self, shard: int, split: str) -> Path:
        return self.folder / split / f"{shard:06}.parquet"

    def write(self, shard: int, batches: list[Any]) -> None:
        """Write Arrow batches that hold all of the shard's rows."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        table = pa.Table.from_batches(batches, schema()).replace_schema_metadata({_STAMP: self._digest})
        splits = table["split"].to_pylist()
        files = {}
        for split in self.contents.rows_of(shard):
            rows, data = table.filter([each == split for each in splits]), pa.BufferOutputStream()
            pq.write_table(rows, data, GROUP_ROWS, compression="zstd", write_page_checksum=True)
            files[self.path(shard, split)] = data.getvalue().to_pybytes()
        write_together(files)

    def finished(self) -> set[int]:
        """The shards whose files are all there, whole, and this data set's."""
        names = (path.name for split in SPLITS for path in (self.folder / split).glob("*.parquet"))
        begun = {int(found[1]) for found in map(_FILE_NAME.fullmatch, names) if found}
        return {shard for shard in begun if shard in self.contents.shards and self._is_whole(shard)}

    def _is_whole(self, shard: int) -> bool:
        with suppress(UndercroftError):
            for split, rows in self.contents.rows_of(shard).items():
                with self._opened(self.path(shard, split), rows):
                    pass
            return True
        return False

    def read(self, shard: int, split: str, rows: int) -> Iterator[Example]:
        with self._opened(self.path(shard, split), rows) as file:
            for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
                yield from map(from_row, batch.to_pylist())

    @contextmanager
    def _opened(self, path: Path, rows: int) -> Iterator[Any]:
        import pyarrow as pa
        import pyarrow.parquet as pq

        try:
            if not path.is_file():
                raise UndercroftError("The file is missing.")
            with path.open("rb") as source, pq.ParquetFile(source, page_checksum_verification=True) as file:
                self._check(file.metadata, rows)
                yield file
        except (UndercroftError, OSError, ValueError, pa.ArrowException) as problem:
            cause = printable(str(problem).strip()[:300]).rstrip(".")
            raise UndercroftError(
                f"{printable(str(path))}: {cause}. Delete the file if it is there, and run the command that "
                "made the data set to write it again."
            ) from None

    def _check(self, metadata: Any, rows: int) -> None:
        if (metadata.metadata or {}).get(_STAMP) != self._digest:
            raise UndercroftError("The file is not from the data set that the manifest describes.")
        groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
        if (found := sum(group.num_rows for group in groups)) != rows:
            raise UndercroftError(f"The file has {found:,} rows, and should have {rows:,}.")
        for group in groups:
            values = sum(group.column(number).num_values for number in range(group.num_columns))
            if max(values, group.total_byte_size) > MAX_GROUP_SIZE:
                raise UndercroftError(f"A group of rows unpacks to over {MAX_GROUP_SIZE:,} bytes or values.")
