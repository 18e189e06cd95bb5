"""The command's entry point: it gathers the subcommands and turns failures into exit codes."""

import os
import pkgutil
import sys
import warnings
from importlib import import_module
from typing import Annotated

import typer

from undercroft._mode import is_compiled
from undercroft.cli import commands
from undercroft.formats.faults import FormatWarning
from undercroft.model.errors import UndercroftError
from undercroft.model.versions import GENERATOR, RELEASE, RULES

BAD_INPUT = 2
INTERRUPTED = 130
CLOSED_PIPE = 141


def show_version(asked: bool) -> None:
    if asked:
        mode = "compiled" if is_compiled() else "uncompiled: the same levels, but slower"
        print(f"undercroft {RELEASE} (generator {GENERATOR}, rules {RULES}, {mode})")
        raise typer.Exit


def undercroft(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Seeded dungeons and caves that come with proof that they can be finished."""


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(undercroft)
    for module in pkgutil.iter_modules(commands.__path__):
        import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def show_warning(message: object, *where: object) -> None:
    print(f"Warning: {message}", file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    try:
        try:
            with warnings.catch_warnings(action="always", category=FormatWarning):
                warnings.showwarning = show_warning  # type: ignore[assignment]
                build_app()(arguments, prog_name="undercroft")
        finally:
            sys.stdout.flush()
    except UndercroftError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as problem:
        # Python flushes once more on the way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(problem, BrokenPipeError):
            sys.exit(CLOSED_PIPE)
        print(f"Error: {problem.filename or 'Cannot write the output'}: {problem.strerror}.", file=sys.stderr)
        sys.exit(BAD_INPUT)
