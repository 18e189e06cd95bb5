"""What a data set is made of. Its rows, and which file each is in, follow from this alone."""

import hashlib
import json
from pathlib import Path
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct

from undercroft.formats.decoding import json_of, shaped, text_of
from undercroft.formats.faults import within
from undercroft.formats.files import read_bytes, write_atomically
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.limits import MAX_DEPTH
from undercroft.model.seeds import SEED_COUNT
from undercroft.model.validation import check_data

FORMAT: Final = "undercroft-dataset"
VERSION: Final = 2
FILE_NAME: Final = "manifest.json"
SPLITS: Final = ("train", "test")
MAX_BYTES: Final = 2**20
MAX_SHARD_LEVELS: Final = 65_536

_Seed = Annotated[int, Meta(ge=0, lt=SEED_COUNT)]


class _Versioned(Struct):
    version: int


class Contents(Struct, kw_only=True):
    """Two data sets with equal contents have equal rows."""

    generator: int
    rules: int
    style: str
    #: The first and the last.
    seeds: tuple[_Seed, _Seed]
    depths: Annotated[list[int], Meta(min_length=1, max_length=MAX_DEPTH)]
    branch: int
    options: dict[str, Any]
    #: What a level records of the pack, its digest included. None for the built-in one.
    pack: dict[str, Any] | None
    test_percent: Annotated[int, Meta(ge=0, le=100)]
    shard_seeds: Annotated[int, Meta(ge=1, le=MAX_SHARD_LEVELS)]
    #: The first level's fingerprint. It betrays a change that no version shows, as to a user's own rooms.
    first_level: str
    #: Whether the proofs are live ones.
    monsters: bool = False
    #: Whether the rows have their difficulty.
    rated: bool = False

    @property
    def all_seeds(self) -> range:
        return range(self.seeds[0], self.seeds[1] + 1)

    @property
    def shards(self) -> range:
        return range(-(-len(self.all_seeds) // self.shard_seeds))

    def seeds_of(self, shard: int) -> range:
        return self.all_seeds[shard * self.shard_seeds : (shard + 1) * self.shard_seeds]

    def rows_of(self, shard: int) -> dict[str, int]:
        """How many rows a shard has in each split that it has any in."""
        splits = [split_of(seed, self.test_percent) for seed in self.seeds_of(shard)]
        return {split: splits.count(split) * len(self.depths) for split in SPLITS if split in splits}

    @property
    def digest(self) -> bytes:
        """Every file carries it, so that none can stray into another data set."""
        fields = {name: getattr(self, name) for name in Contents.__struct_fields__}
        for name in ("monsters", "rated"):
            if not fields[name]:
                # Version 1 has no such field, and its files' digests must still match.
                del fields[name]
        return hashlib.sha256(msgspec.json.encode(fields, order="sorted")).hexdigest()[:32].encode()


class Manifest(Contents, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    #: The release of Undercroft that began it.
    release: str = ""
    complete: bool = False
    #: By split, once it is complete.
    rows: dict[str, int] = {}
    #: The id of each tile, by name.
    tiles: dict[str, int] = {}


def split_of(seed: int, test_percent: int) -> str:
    """It depends on the seed alone, so no seed is on both sides even across data sets, styles or releases."""
    draw = int.from_bytes(hashlib.sha256(b"%d" % seed).digest()[:8]) % 100
    return "test" if draw < test_percent else "train"


def read_manifest(folder: Path) -> Manifest:
    path = folder / FILE_NAME
    data = read_bytes(path, MAX_BYTES)
    with within(path):
        return parse_manifest(data)


def parse_manifest(data: bytes) -> Manifest:
    fields = json_of(text_of(data))
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise UndercroftError("This is not the manifest of an Undercroft data set. Choose another folder.")
    if not 1 <= (version := shaped(fields, _Versioned).version) <= VERSION:
        raise UndercroftError(
            f"The data set is in version {quote(version)} of the format, and this Undercroft "
            f"reads up to version {VERSION}. Upgrade Undercroft."
        )
    check_data("manifest's fields", fields)
    manifest = shaped(fields, Manifest)
    if not manifest.all_seeds:
        raise UndercroftError('"seeds" runs backwards. Put the smaller end first.')
    return manifest


def write_manifest(folder: Path, manifest: Manifest) -> None:
    fields = {"format": FORMAT, "version": VERSION} | msgspec.to_builtins(manifest)
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(value)}" for name, value in fields.items())
    write_atomically(folder / FILE_NAME, f"{{\n{lines}\n}}\n".encode())
