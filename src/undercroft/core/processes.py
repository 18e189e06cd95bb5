"""A function run in a Python process of its own, and the pickled messages that pass to and from it.

The standard library's processes would run the caller's script again, outlive a parent that is killed, and on
Windows share its standard input, where one blocked read stalls all who touch the pipe. A child here has two
pipes of its own, and its messages end when its parent does. It is started the same way on every system.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import IO, Any, Final

#: How far a background process gives way to others.
NICENESS: Final = 5

_START: Final = f"import sys; sys.path[:] = sys.argv[4:]; from {__name__} import serve; serve(*sys.argv[1:4])"


class ChannelClosedError(Exception):
    """The process at the other end has gone."""


class Channel:
    """One end of a pair of pipes. One thread may send while another receives, and either may block."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, message: object) -> None:
        data = pickle.dumps(message)
        try:
            self._outgoing.write(data)
            self._outgoing.flush()
        except (OSError, ValueError) as problem:
            raise ChannelClosedError from problem

    def receive(self) -> Any:
        try:
            return pickle.load(self._incoming)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as problem:
            raise ChannelClosedError from problem

    def __iter__(self) -> Iterator[Any]:
        """Each message, until the other end has gone."""
        with suppress(ChannelClosedError):
            while True:
                yield self.receive()

    def close(self) -> None:
        """This waits for any thread that is receiving, which ends once the other process has."""
        for pipe in (self._outgoing, self._incoming):
            with suppress(OSError):
                pipe.close()


class ChildProcess(Channel):
    """Runs `main`, a function at the top of a module, with the other end. Raises OSError if it cannot start.

    No child hears Ctrl-C, which is for its parent to act on. One in the `background` is silent and gives way.
    """

    def __init__(self, main: Callable[[Channel], None], *, background: bool = False) -> None:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS * background
        arguments = main.__module__, main.__name__, NICENESS * background, *sys.path
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if background else None,
            # Linux weighs niceness only within a session.
            start_new_session=not background,
            creationflags=flags,
        )
        assert self._process.stdin and self._process.stdout
        super().__init__(self._process.stdout, self._process.stdin)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        """End its messages, and wait for it to finish."""
        super().close()
        self._process.wait()

    def kill(self) -> None:
        """Any thread that is waiting on it gets `ChannelClosedError`."""
        with suppress(OSError):
            self._process.kill()
        self.close()


def serve(module: str, function: str, niceness: str) -> None:
    """A child's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(int(niceness))
    parent = Channel(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    # What a user's code reads or prints must not be among the messages.
    with open(os.devnull, "r+b") as nothing:  # noqa: PTH123 - pathlib is slow to import
        os.dup2(nothing.fileno(), 0)
        os.dup2(2 if sys.stderr else nothing.fileno(), 1)
    sys.stdout = sys.stderr
    with suppress(ChannelClosedError):
        getattr(import_module(module), function)(parent)
    parent.close()
