"""Running the `undercroft` command from tests."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from undercroft.cli.main import main


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def undercroft(*arguments):
    """Run it in this process, which is quick."""
    out, err = io.StringIO(), io.StringIO()
    code = 0
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as end:
            code = end.code or 0
    return Outcome(code, out.getvalue(), err.getvalue())


def python(*arguments, **environment):
    """Run another Python, for what depends on the process or its environment."""
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, timeout=300)
    return Outcome(done.returncode, done.stdout, done.stderr)
