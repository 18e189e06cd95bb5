"""The Parquet files. A shard is a range of seeds, and has a file in each split that any of them falls in.

A file's name ends in its checksum. So one rename puts both in place, and no record of what is finished is
needed that a kill could leave out of step with the files.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final

from undercroft.batch.datasets.manifest import SPLITS, Contents
from undercroft.batch.datasets.rows import Example, from_row, schema
from undercroft.formats.files import write_together
from undercroft.model.errors import UndercroftError, counted, printable
from undercroft.model.style import Style

GROUP_ROWS: Final = 1024
#: Rows that are Python objects at one time, when reading.
BATCH_ROWS: Final = 64
#: The most that a group of rows may unpack to, in bytes or in values.
MAX_GROUP_SIZE: Final = 2**29
CHECKSUM_DIGITS: Final = 12

_STAMP: Final = b"undercroft-dataset"
_FILE_NAME: Final = re.compile(rf"([0-9]{{6,15}})-[0-9a-f]{{{CHECKSUM_DIGITS}}}\.parquet")
#: The columns whose least and greatest values are noted, for readers that skip by them.
_INDEXED: Final = ["seed", "seed_number", "depth", "area"]


class Shards:
    """The files that are in a folder when this is made."""

    def __init__(self, folder: Path, contents: Contents) -> None:
        self.folder = folder
        self.contents = contents
        self._digest = contents.digest
        self._found: defaultdict[tuple[int, str], list[Path]] = defaultdict(list)
        for split in SPLITS:
            for path in (folder / split).glob("*.parquet"):
                if name := _FILE_NAME.fullmatch(path.name):
                    self._found[int(name[1]), split].append(path)

    def write(self, shard: int, batches: list[Any]) -> None:
        """Write Arrow batches that hold all of the shard's rows, in place of any files that it has."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        table = pa.Table.from_batches(batches, schema()).replace_schema_metadata({_STAMP: self._digest})
        splits = table["split"].to_pylist()
        files = {}
        for split in self.contents.rows_of(shard):
            rows, sink = table.filter([each == split for each in splits]), pa.BufferOutputStream()
            pq.write_table(rows, sink, GROUP_ROWS, compression="zstd", write_statistics=_INDEXED)
            data = sink.getvalue().to_pybytes()
            checksum = hashlib.sha256(data).hexdigest()[:CHECKSUM_DIGITS]
            files[self.folder / split / f"{shard:06}-{checksum}.parquet"] = data
            for old in self._found.pop((shard, split), ()):
                old.unlink(missing_ok=True)
        write_together(files)

    def finished(self) -> set[int]:
        """The shards whose files are all there, sound, and this data set's."""
        begun = {shard for shard, _ in self._found if shard in self.contents.shards}
        return set(filter(self._is_sound, begun))

    def _is_sound(self, shard: int) -> bool:
        with suppress(UndercroftError):
            for split, rows in self.contents.rows_of(shard).items():
                with self._opened(shard, split, rows):
                    pass
            return True
        return False

    def read(self, shard: int, split: str, rows: int, style: Style) -> Iterator[Example]:
        with self._opened(shard, split, rows) as file:
            for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
                yield from (from_row(row, style) for row in batch.to_pylist())

    @contextmanager
    def _opened(self, shard: int, split: str, rows: int) -> Iterator[Any]:
        import pyarrow as pa
        import pyarrow.parquet as pq

        paths = self._found.get((shard, split), [])
        path = paths[0] if len(paths) == 1 else self.folder / split / f"{shard:06}-*.parquet"
        try:
            if len(paths) != 1 or not path.is_file():
                raise UndercroftError(
                    "There are several such files." if paths[1:] else "The file is missing."
                )
            with path.open("rb") as source:
                # Checked first, since some damage makes the Parquet reader end the whole process.
                checksum = hashlib.file_digest(source, "sha256").hexdigest()[:CHECKSUM_DIGITS]
                if not path.stem.endswith(checksum):
                    raise UndercroftError("The file is damaged: it does not match the checksum in its name.")
                with pq.ParquetFile(source) as file:
                    self._check(file.metadata, rows)
                    yield file
        except (UndercroftError, OSError, ValueError, pa.ArrowException) as problem:
            cause = printable(str(problem).strip()[:300]).rstrip(".")
            raise UndercroftError(
                f"{printable(str(path))}: {cause}. Copy it again, or rerun the command that wrote it."
            ) from None

    def _check(self, metadata: Any, rows: int) -> None:
        if (metadata.metadata or {}).get(_STAMP) != self._digest:
            raise UndercroftError("The file is not from the data set that the manifest describes.")
        groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
        if (found := sum(group.num_rows for group in groups)) != rows:
            raise UndercroftError(f"The file has {counted(found, 'row')}, and should have {rows:,}.")
        for group in groups:
            values = sum(group.column(number).num_values for number in range(group.num_columns))
            if max(values, group.total_byte_size) > MAX_GROUP_SIZE:
                raise UndercroftError(f"A group of rows unpacks to over {MAX_GROUP_SIZE:,} bytes or values.")
