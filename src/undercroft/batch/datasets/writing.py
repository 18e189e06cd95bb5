"""Making a data set, or finishing one that was cut short."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any, Final

import msgspec

from undercroft.batch.analysis import analysis_of
from undercroft.batch.datasets.lock import sole_writer
from undercroft.batch.datasets.manifest import (
    FILE_NAME,
    MAX_SHARD_LEVELS,
    SPLITS,
    Contents,
    Manifest,
    read_manifest,
    split_of,
    write_manifest,
)
from undercroft.batch.datasets.rows import schema, to_row
from undercroft.batch.datasets.shards import Shards
from undercroft.batch.measures import MeasuredLevel
from undercroft.batch.scope import Progress, Scope
from undercroft.batch.workers.dispatch import Dispatcher
from undercroft.formats.faults import warn, within
from undercroft.formats.files import as_path
from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.model.extras import require_extra
from undercroft.model.options import number_between, switch
from undercroft.model.seeds import seed_code
from undercroft.model.versions import GENERATOR, RELEASE, RULES

TEST_PERCENT: Final = 10
SHARD_LEVELS: Final = 2048
#: How many levels a worker is given at a time.
BATCH_LEVELS: Final = 128


class Writer:
    def __init__(
        self,
        scope: Scope,
        folder: str | os.PathLike[str],
        test_percent: int,
        shard_levels: int,
        monsters: bool = False,
        rated: bool = False,
    ) -> None:
        require_extra("data", "A data set")
        self.scope = scope
        self.folder = as_path(folder)
        self.manifest = _manifest_for(
            scope,
            number_between("test percentage", test_percent, 0, 100),
            number_between("number of levels in a shard", shard_levels, 1, MAX_SHARD_LEVELS),
            switch("monsters", monsters),
            switch("rated", rated) or scope.recipe.options.difficulty is not None,
        )

    def write(self, dispatcher: Dispatcher, progress: Progress) -> dict[str, int]:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with sole_writer(self.folder):
                self._claim_folder()
                self._fill(dispatcher, progress)
                rows = Counter(dict.fromkeys(SPLITS, 0))
                for shard in self.manifest.shards:
                    rows.update(self.manifest.rows_of(shard))
                self.manifest.complete, self.manifest.rows = True, dict(rows)
                write_manifest(self.folder, self.manifest)
        except BrokenPipeError:
            raise
        except OSError as problem:
            cause = "A file is in the way" if isinstance(problem, FileExistsError) else problem.strerror
            raise UndercroftError(
                f"Cannot write to {printable(str(self.folder))}: {cause}. Choose another folder."
            ) from None
        return self.manifest.rows

    def _claim_folder(self) -> None:
        """Make sure that nothing of anyone else's will be overwritten or mixed in."""
        name = printable(str(self.folder))
        places = [self.folder / split for split in SPLITS]
        if (self.folder / FILE_NAME).exists():
            there = read_manifest(self.folder)
            _require_same(name, there, self.manifest)
            self.manifest.release = there.release
        elif any(path for place in places for path in place.glob("*")):
            raise UndercroftError(f"{name} has files in train or test, but no manifest. Choose a new folder.")
        else:
            write_manifest(self.folder, self.manifest)
        for place in (self.folder, *places):
            place.mkdir(exist_ok=True)
            for draft in place.glob(".undercroft-*.part"):
                draft.unlink()

    def _fill(self, dispatcher: Dispatcher, progress: Progress) -> None:
        manifest, shards = self.manifest, Shards(self.folder, self.manifest)
        finished = shards.finished()
        done = sum(len(manifest.seeds_of(shard)) for shard in finished)
        progress(done)

        def missing() -> Iterator[int]:
            return (shard for shard in manifest.shards if shard not in finished)

        job = partial(_batch, self.scope, manifest.test_percent, manifest.monsters, manifest.rated)
        wanted = (seeds for shard in missing() for seeds in self._seed_batches(shard))
        with closing(dispatcher.map(job, wanted)) as arriving:
            for shard in missing():
                batches = []
                for seeds in self._seed_batches(shard):
                    batches.append(next(arriving))
                    _warn_of_unproved(batches[-1])
                    progress(done := done + len(seeds))
                shards.write(shard, batches)

    def _seed_batches(self, shard: int) -> list[range]:
        seeds, step = self.manifest.seeds_of(shard), max(BATCH_LEVELS // len(self.scope.depths), 1)
        return [seeds[start : start + step] for start in range(0, len(seeds), step)]


def _batch(scope: Scope, test_percent: int, monsters: bool, rated: bool, seeds: range) -> Any:
    """The rows of some seeds. Workers touch no file, so a cluster needs no shared disk."""
    require_extra("data", "A worker on a data set")
    import pyarrow as pa

    analysis = analysis_of(scope.recipe)
    rows = []
    for seed in seeds:
        run, split, code = scope.recipe.run(seed), split_of(seed, test_percent), seed_code(seed)
        for depth in scope.depths:
            with within(f"Seed {code}, depth {depth}"):
                measured = MeasuredLevel(run.level(depth), analysis)
                proof = (
                    scope.recipe.style.prove_live(measured.level, None, None) if monsters else measured.proof
                )
                rows.append(to_row(measured, proof, seed, split, rated))
    return pa.RecordBatch.from_pylist(rows, schema())


def _warn_of_unproved(batch: Any) -> None:
    """One such level must not stop a job of a million, so it keeps its row."""
    for row in batch.select(["seed", "depth", "status"]).to_pylist():
        if row["status"] != "finishable":
            warn(
                "Seed {seed}, depth {depth} has no inputs: its proof's status is {status!r}.".format_map(row)
            )


def _manifest_for(
    scope: Scope, test_percent: int, shard_levels: int, monsters: bool, rated: bool
) -> Manifest:
    recipe = scope.recipe
    first = recipe.run(scope.seeds[0]).level(scope.depths[0])
    if monsters:
        # A style with no live proofs refuses here, before a folder is made.
        recipe.style.prove_live(first, None, 1)
    if rated:
        recipe.style.rate(first)
    options = {name: value for name, value in first.options.items() if name not in recipe.pack.record}
    return Manifest(
        generator=GENERATOR,
        rules=RULES,
        style=recipe.style.name,
        seeds=(scope.seeds[0], scope.seeds[-1]),
        depths=list(scope.depths),
        branch=recipe.options.branch,
        options=_as_json_holds(options),
        pack=_as_json_holds(recipe.pack.record.get("pack")),
        test_percent=test_percent,
        shard_seeds=max(shard_levels // len(scope.depths), 1),
        first_level=first.fingerprint,
        monsters=monsters,
        rated=rated,
        release=RELEASE,
        tiles={name: tile.id for name, tile in recipe.pack.tiles(recipe.style.name).by_name.items()},
    )


def _as_json_holds(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _require_same(folder: str, there: Manifest, asked: Manifest) -> None:
    for field in Contents.__struct_fields__:
        old, new = getattr(there, field), getattr(asked, field)
        if old == new:
            continue
        if field in ("generator", "rules"):
            raise UndercroftError(
                f"{folder} was written with version {old} of the {field}, and this is version {new}, so the "
                f"rows would not agree. Use Undercroft {printable(there.release)}, or choose a new folder."
            )
        if field == "first_level":
            raise UndercroftError(
                f"The same seeds and options no longer give the levels in {folder}: the generator or your "
                "own classes have changed. Change them back, or choose a new folder."
            )
        raise UndercroftError(
            f"{folder} holds a different data set: its {field} is {quote(old)}, not {quote(new)}. "
            "Give the same arguments to resume it, or choose a new folder."
        )
