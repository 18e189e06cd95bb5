"""From a data set back to levels."""

import heapq
import os
from collections.abc import Callable, Iterator

from undercroft.batch.datasets.manifest import SPLITS, read_manifest
from undercroft.batch.datasets.rows import Example
from undercroft.batch.datasets.shards import Shards
from undercroft.formats.faults import warn
from undercroft.formats.files import as_path
from undercroft.model.errors import UndercroftError, printable, unknown
from undercroft.model.extras import require_extra
from undercroft.model.options import switch
from undercroft.model.style import Style
from undercroft.model.versions import RULES


def read_examples(
    folder: str | os.PathLike[str], split: str | None, partial: bool, style_named: Callable[[str], Style]
) -> Iterator[Example]:
    require_extra("data", "A data set")
    if split is not None and not (isinstance(split, str) and split in SPLITS):
        raise unknown("split", split, SPLITS)
    path, partial = as_path(folder), switch("partial", partial)
    manifest = read_manifest(path)
    if not (manifest.complete or partial):
        raise UndercroftError(
            f"The data set in {printable(str(path))} is not finished. Run the command that began it again, "
            "or pass partial=True to read what there is."
        )
    if manifest.rules != RULES:
        warn(
            f"The proofs in {path} were made under version {manifest.rules} of the rules of play, and this "
            f"is version {RULES}. The levels are as they were, but the inputs may no longer finish them."
        )
    shards = Shards(path, manifest)
    style = style_named(manifest.style)
    numbers = sorted(shards.finished()) if partial else manifest.shards
    return (example for shard in numbers for example in _examples(shards, shard, split, style))


def _examples(shards: Shards, shard: int, wanted: str | None, style: Style) -> Iterator[Example]:
    counts = shards.contents.rows_of(shard)
    files = [
        shards.read(shard, split, rows, style) for split, rows in counts.items() if wanted in (None, split)
    ]
    # Codes sort as their numbers do.
    return heapq.merge(*files, key=lambda example: str(example.level.seed))
