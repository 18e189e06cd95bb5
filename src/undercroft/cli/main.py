"""The command's entry point: the standard streams, Ctrl-C and the exit code.

It imports next to nothing until it is ready for Ctrl-C.
"""

import io
import os
import sys

from undercroft.cli.exits import BAD_INPUT, CLOSED_PIPE, INTERRUPTED


def main(arguments: list[str] | None = None) -> None:
    try:
        _stand_in_for_closed_streams()
        _choose_encodings()
        from undercroft.cli.group import run

        code = run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError as problem:
        code = _report(problem)
    if code:
        sys.exit(code)


def _stand_in_for_closed_streams() -> None:
    """Take their descriptors too, or the next files to be opened would be given them."""
    # A result that cannot be delivered is an error, so standard output's stand-in refuses to be written.
    for name, mode, access in (
        ("stdin", "r", os.O_RDONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, access)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8"))


def _choose_encodings() -> None:
    # An ASCII locale's file names are taken as UTF-8, and must be printed as they were typed.
    is_ascii = sys.getfilesystemencoding() == "ascii" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A user's text may hold letters that the terminal's encoding lacks.
            stream.reconfigure(encoding="utf-8" if is_ascii else None, errors="backslashreplace")


def _report(problem: OSError) -> int:
    from undercroft.cli.console import is_closed_pipe
    from undercroft.model.errors import printable

    is_unread = is_closed_pipe(problem)
    # Python flushes once more on the way out, and would complain again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if is_unread:
        return CLOSED_PIPE
    place = printable(str(problem.filename or "Cannot write the output"))
    print(f"Error: {place}: {problem.strerror or problem}.", file=sys.stderr)
    return BAD_INPUT
