"""`undercroft check`: what is wrong with the levels in some files."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from undercroft import api
from undercroft.cli import options
from undercroft.cli.exits import BAD_INPUT, DONE, NOT_SHOWN
from undercroft.cli.level_files import LevelFiles, name_of, place_of
from undercroft.cli.options import PATH, refuse_to_replace
from undercroft.cli.reports import WRITERS, Checked, json_form, text_lines, write_page
from undercroft.formats.faults import NoMappingError, listed, warnings_from
from undercroft.formats.files import write_together
from undercroft.model.errors import UndercroftError, counted, printable

_PAGE = ".html"
_OUTPUTS = (*WRITERS, _PAGE)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each level, with its route.")
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    type=PATH,
    metavar="OUT",
    help="Show the route and findings in a .png or a .html, or on a layer of a .tmx or .tmj. Repeatable.",
)
@options.hero
@options.mapping
def check(files: tuple[Path, ...], as_json: bool, outputs: tuple[Path, ...], **flags: Path | None) -> None:
    """Find what is wrong with the levels in some files or folders.

    That is: no way to finish, dead ends, and pickups out of reach. Places are given as file:column:row,
    counted from 0. Exits 0 if all are clean, 1 if there are findings, and 2 on bad input.
    """
    for output in outputs:
        if output.suffix.lower() not in _OUTPUTS:
            raise UndercroftError(f"Cannot write {printable(str(output))}. Name one of: {' '.join(_OUTPUTS)}")
        refuse_to_replace(files, "-o", output)
    reader = LevelFiles(**flags)
    done: list[Checked] = []
    sources: list[Path] = []
    unmapped: list[Path] = []
    is_bad = False
    for given in files:
        try:
            found = _maps_in(given) if given.is_dir() else [given]
        except UndercroftError as error:
            found, is_bad = [], _complain(error)
        sources += found
        for file in found:
            try:
                for checked in _checked(file, reader):
                    print(
                        json.dumps(json_form(checked)) if as_json else "\n".join(text_lines(checked)),
                        flush=True,
                    )
                    done.append(checked)
            except NoMappingError as error:
                # One mapping usually serves a whole folder, and a suggestion for each map would bury it.
                if not unmapped:
                    is_bad = _complain(error)
                unmapped.append(file)
            except UndercroftError as error:
                # One bad file should not hide the findings in the others.
                is_bad = _complain(error)
    if others := [printable(str(file)) for file in unmapped[1:]]:
        advice = "Check one alone to see what it contains."
        print(f"\nError: There is no mapping for {listed(others)} either. {advice}", file=sys.stderr)
    faulty = sum(bool(each.report.findings) for each in done)
    if not done and not is_bad:
        raise UndercroftError("The mapping skips every map, so nothing was checked. Take a `skip` away.")
    if (total := len(done) + reader.unjudged) > 1 and not as_json:
        rest = f", {reader.unjudged:,} not checked" if reader.unjudged else ""
        print(f"{counted(total, 'level')}: {len(done) - faulty:,} clean, {faulty:,} with findings{rest}")
    for output in outputs:
        if output.suffix.lower() != _PAGE:
            _write(done, output, sources)
        elif done:
            write_page(done, output)
    sys.exit(BAD_INPUT if is_bad else NOT_SHOWN if faulty or reader.unjudged else DONE)


def _complain(error: UndercroftError) -> bool:
    print(f"Error: {error}", file=sys.stderr)
    return True


def _maps_in(folder: Path) -> list[Path]:
    from undercroft.cli.output import registry

    if found := registry.level_files(folder):
        return found
    raise UndercroftError(f"There is no map in {printable(str(folder))}. Name a .txt or .csv map by itself.")


def _checked(file: Path, reader: LevelFiles) -> Iterator[Checked]:
    if reader.skips(file):
        print(f"Skipped {printable(str(file))}, as the mapping says", file=sys.stderr)
        return
    levels = reader.read_to_judge(file)
    for number, level in enumerate(levels, 1):
        with warnings_from(place_of(file, level, len(levels))):
            report = api.check(level)
        yield Checked(file, level, name_of(level, number, len(levels)), report)


def _write(done: Sequence[Checked], output: Path, sources: Sequence[Path]) -> None:
    """Several levels get a file each, such as `out-02.png`, numbered in the order of the report."""
    for number, checked in enumerate(done, 1):
        path = output.with_name(f"{output.stem}-{number:02}{output.suffix}") if len(done) > 1 else output
        files = WRITERS[output.suffix.lower()](checked, path)
        for each in files:
            refuse_to_replace(sources, "-o", each)
        write_together(files)
        if path != output:
            print(printable(f"Wrote {path} for {checked.file} {checked.name}").rstrip(), file=sys.stderr)
