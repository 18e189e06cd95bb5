"""The command itself: it finds the subcommand, runs it, and reports bad input."""

import sys
import warnings
from functools import partial
from importlib import import_module

import click

from undercroft._mode import is_compiled
from undercroft.cli.exits import BAD_INPUT, DONE
from undercroft.formats.faults import FormatWarning
from undercroft.model.errors import UndercroftError, unknown
from undercroft.model.versions import GENERATOR, RELEASE, RULES

#: In the order of the help. Each is a function in the module of the same name.
SUBCOMMANDS = (
    "generate",
    "prove",
    "check",
    "rate",
    "convert",
    "play",
    "replay",
    "edit",
    "pack",
    "stats",
    "search",
    "dataset",
)


class Subcommands(click.Group):
    """Imports only the subcommand that is run, so that a text map starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in SUBCOMMANDS:
            raise unknown("command", cmd_name, SUBCOMMANDS)
        command: click.Command = getattr(import_module(f"undercroft.cli.commands.{cmd_name}"), cmd_name)
        return command


def show_version(context: click.Context, option: click.Parameter, asked: bool) -> None:
    if asked:
        mode = "compiled" if is_compiled() else "uncompiled: the same levels, but slower"
        print(f"undercroft {RELEASE} (generator {GENERATOR}, rules {RULES}, {mode})")
        context.exit()


@click.group(
    cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.option("--version", is_flag=True, callback=show_version, expose_value=False, help="Show the version.")
def undercroft() -> None:
    """Seeded dungeons and caves that come with proof that they can be finished."""


def show_warning(said: set[str], message: object, *where: object) -> None:
    """Each is shown once, though every level of a project may give it."""
    if str(message) not in said:
        said.add(str(message))
        print(f"Warning: {message}", file=sys.stderr)


def run(arguments: list[str]) -> int:
    """The exit code."""
    # Not Click's own `main`, which gives a closed pipe and Ctrl-C the exit code that means "not proved".
    try:
        with warnings.catch_warnings(action="always", category=FormatWarning):
            warnings.showwarning = partial(show_warning, set())
            with undercroft.make_context("undercroft", arguments) as context:
                undercroft.invoke(context)
    except click.exceptions.Exit as end:
        return end.exit_code
    except click.ClickException as misuse:
        misuse.show()
        return BAD_INPUT
    except UndercroftError as error:
        print(f"Error: {error}", file=sys.stderr)
        return BAD_INPUT
    finally:
        sys.stdout.flush()
    return DONE
