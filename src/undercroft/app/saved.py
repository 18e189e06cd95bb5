"""What is kept between games: the settings, and whatever a game saves, each in a file of its own."""

import os
import warnings
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Final, Generic, TypeVar

import msgspec
import platformdirs
from msgspec import Meta, Struct, structs

from undercroft.formats.decoding import json_of, text_of
from undercroft.formats.faults import FormatWarning
from undercroft.formats.files import read_bytes, write_atomically
from undercroft.model.errors import UndercroftError, printable

VERSION: Final = 1
LARGEST_FILE: Final = 2**18
LOUDEST: Final = 10

Name = Annotated[str, Meta(max_length=80)]


class Settings(Struct, frozen=True):
    volume: Annotated[int, Meta(ge=0, le=LOUDEST)] = 6
    full_screen: bool = False
    #: Particles and the shaking of the screen.
    effects: bool = True
    #: Run unless the run key is held.
    always_run: bool = False
    bindings: dict[str, tuple[Name, ...]] = {}
    #: Until it is chosen it is the effects' volume, so that a game that was silenced stays silent.
    music: Annotated[int, Meta(ge=0, le=LOUDEST)] | None = None

    @property
    def music_volume(self) -> int:
        return self.volume if self.music is None else self.music


Shape = TypeVar("Shape", bound=Struct)


class SavedFile(Generic[Shape]):
    """One file's `value`. Trouble with the file is only ever a warning, and the game goes on from memory."""

    def __init__(self, name: str, shape: type[Shape]) -> None:
        self.path = data_folder() / f"{name}.json"
        self._shape = shape
        self._writable = True
        self.value = self._read(shape())

    def update(self, change: Callable[[Shape], Shape]) -> None:
        """Apply a change to what the file holds now, since another window may have written it."""
        self.value = change(self._read(self.value) if self._writable else self.value)
        self._write(self.value)

    def set(self, **fields: object) -> None:
        self.update(lambda value: structs.replace(value, **fields))

    def _read(self, otherwise: Shape) -> Shape:
        if not os.path.lexists(self.path):
            return otherwise
        try:
            data = read_bytes(self.path, LARGEST_FILE)
        except UndercroftError as problem:
            self._give_up(str(problem))
            return otherwise
        fields = _fields_in(data)
        sound = _sound_fields(fields, self._shape)
        value = msgspec.convert(sound, self._shape, strict=False) if fields else otherwise
        version = fields.get("version")
        if isinstance(version, int) and version > VERSION:
            self._give_up(f"{printable(str(self.path))} is from a later Undercroft. Upgrade to use it.")
        elif version != VERSION or any(
            fields[name] != sound.get(name) for name in _known(fields, self._shape)
        ):
            self._mend(data, value)
        return value

    def _mend(self, data: bytes, value: Shape) -> None:
        names = (self.path.with_suffix(f".damaged-{number}") for number in count(1))
        spare = next(name for name in names if not os.path.lexists(name))
        try:
            write_atomically(spare, data)
        except UndercroftError as problem:
            self._give_up(f"{printable(str(self.path))} is damaged. {problem}")
            return
        warn(f"{printable(str(self.path))} was damaged. The rest is in use, and a copy is {spare.name}.")
        self._write(value)

    def _write(self, value: Shape) -> None:
        if not self._writable:
            return
        chosen = {name: field for name, field in structs.asdict(value).items() if field is not None}
        document = {"format": f"undercroft-{self.path.stem}", "version": VERSION, **chosen}
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, msgspec.json.format(msgspec.json.encode(document)) + b"\n")
        except OSError as problem:
            self._give_up(f"Cannot make {printable(str(self.path.parent))}: {problem.strerror}.")
        except UndercroftError as problem:
            self._give_up(str(problem))

    def _give_up(self, cause: str) -> None:
        self._writable = False
        warn(f"{cause} Changes to the {self.path.stem} will last only until the window closes.")


def data_folder() -> Path:
    """It may not exist yet."""
    return Path(
        os.environ.get("UNDERCROFT_DATA") or platformdirs.user_data_dir("undercroft", appauthor=False)
    )


def warn(message: str) -> None:
    warnings.warn(message, FormatWarning, stacklevel=2)


def _fields_in(data: bytes) -> dict[str, Any]:
    try:
        fields = json_of(text_of(data))
    except UndercroftError:
        return {}
    return fields if isinstance(fields, dict) else {}


def _known(fields: dict[str, Any], shape: type[Struct]) -> list[str]:
    return [name for name in shape.__struct_fields__ if name in fields]


def _sound_fields(fields: dict[str, Any], shape: type[Struct]) -> dict[str, Any]:
    """The fields that have the right form; and of a list or a table, the entries that have."""

    def fits(name: str, value: object) -> bool:
        try:
            msgspec.json.encode(msgspec.convert({name: value}, shape, strict=False))
        except (msgspec.ValidationError, UnicodeError):
            return False
        return True

    sound = {}
    for name in _known(fields, shape):
        value = fields[name]
        if isinstance(value, list):
            value = [entry for entry in value if fits(name, [entry])]
        elif isinstance(value, dict):
            value = {key: entry for key, entry in value.items() if fits(name, {key: entry})}
        if fits(name, value):
            sound[name] = value
    return sound
