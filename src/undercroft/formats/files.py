"""Reading files within a limit, and writing them so that a failure spoils nothing."""

import errno
import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Final

from undercroft.model.errors import UndercroftError, printable, quote
from undercroft.model.limits import MAX_FILE_BYTES

_WRITE_FIXES: Final = {
    errno.ENOENT: "Make its folder first.",
    errno.ENOSPC: "Free some space, or choose another disk.",
    errno.EISDIR: "Name a file, not a folder.",
}
#: Names for files that are already open. Replacing what they point to would cut off whoever opened it.
_STREAM_NAMES: Final = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")


def as_path(path: object) -> Path:
    """A user's argument as a path that the system can be asked about."""
    with suppress(UnicodeError):
        if isinstance(path, str | os.PathLike) and (name := os.fsencode(path)) and b"\0" not in name:
            return Path(os.fsdecode(name))
    raise UndercroftError(f"{quote(path)} is not a file's name. Give one such as 'level.json'.")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    name = printable(str(path))
    data = bytearray()
    try:
        with path.open("rb") as file:
            while len(data) <= limit and (block := file.read(2**20)):
                data += block
    except OSError as problem:
        raise UndercroftError(f"Cannot read {name}: {problem.strerror}. Check the path.") from None
    if len(data) > limit:
        raise UndercroftError(f"{name} is larger than the limit of {limit:,} bytes. Is it the right file?")
    return bytes(data)


def read_beside(path: Path, reference: str, limit: int) -> bytes:
    """A file that another refers to. It must be an ordinary one: a pipe or a device could keep us waiting."""
    target = path.parent / as_path(reference.replace("\\", "/"))
    if not os.path.isfile(target):  # noqa: PTH113 - unlike Path.is_file, it never raises
        raise UndercroftError(f"There is no file at {printable(str(target))[:300]}. Put it there.")
    return read_bytes(target, limit)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write that takes the place of `path` only once it is whole.

    A link is followed and an old file's permissions are kept. A pipe or a device is written directly.
    """
    try:
        with path.open("ab") if is_stream(path) else _draft_of(Path(os.path.realpath(path))) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as problem:
        # Windows denies permission to open a folder, and does not say why.
        cause = errno.EISDIR if os.path.isdir(path) else problem.errno  # noqa: PTH112 - it never raises
        fix = _WRITE_FIXES.get(cause or 0, "Choose another place.")
        raise UndercroftError(
            f"Cannot write {printable(str(path))}: {problem.strerror or problem}. {fix}"
        ) from None


def write_atomically(path: Path, data: bytes) -> None:
    write_together({path: data})


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write files that belong together. None is put in place until all are whole; the first goes last."""
    with ExitStack() as drafts:
        for path, data in files.items():
            file = drafts.enter_context(replacing(path))
            file.write(data)
            file.flush()


def is_stream(path: Path) -> bool:
    """Whether something other than an ordinary file is there."""
    with suppress(OSError):
        return path.as_posix().startswith(_STREAM_NAMES) or (path.exists() and not path.is_file())
    return False


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    draft = path.with_name(f".undercroft-{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
