"""From a folder to a pack that is known to make sense, or to everything that is wrong with it."""

import warnings
from functools import lru_cache
from pathlib import Path
from typing import Final, NamedTuple

from undercroft.model.errors import counted
from undercroft.model.style import Style
from undercroft.packs.addition_checks import addition_problems
from undercroft.packs.diagnostics import Diagnostic, PackError, at_key
from undercroft.packs.folder import MANIFEST, PackFiles, folder_named, snapshot
from undercroft.packs.lost_behaviour import lost_behaviour
from undercroft.packs.pack import Pack, pack_of
from undercroft.packs.parsing import parse

#: How often faulty keys are set aside to see what lies behind them.
ROUNDS: Final = 30


class Reading(NamedTuple):
    """If there are problems, `pack` is what is left without the faulty keys, and is for inspection only."""

    pack: Pack
    problems: list[Diagnostic]


def load_folder(path: object, styles: tuple[Style, ...]) -> Pack:
    pack = _load(snapshot(folder_named(path), styles), styles)
    # Such a pack makes sound levels, and so still opens.
    for problem in pack.prepared(_losses):
        warnings.warn(str(problem), stacklevel=3)
    return pack


def _losses(pack: Pack) -> list[Diagnostic]:
    touched = filter(pack.layer.touches, pack.styles)
    return [pack.locate(problem) for style in touched for problem in lost_behaviour(pack, style)]


@lru_cache(maxsize=8)
def _load(files: PackFiles, styles: tuple[Style, ...]) -> Pack:
    pack, problems = read(files, styles)
    if problems:
        raise PackError(*problems)
    return pack


def read(files: PackFiles, styles: tuple[Style, ...]) -> Reading:
    layer, problems = parse(files, styles)
    whole = pack = pack_of(styles, layer)
    unread = [file for file in files.files if file.endswith(".toml") and file not in layer.texts]
    for style in filter(layer.touches, pack.styles):
        # All that an unreadable table defines would be reported as missing, and bury the one true problem.
        if any(file == MANIFEST or file.startswith(f"{style}/") for file in unread):
            continue
        pack, found = _see_past_faults(pack, style)
        problems += _blame_replaces(whole, style, found)
    return Reading(pack, problems)


def _blame_replaces(pack: Pack, style: str, problems: list[Diagnostic]) -> list[Diagnostic]:
    """One problem in the manifest, in place of all that a replaced table causes in the built-in files."""
    tables = [part for part in pack.layer.replaces if part.startswith(style) and part.endswith(".toml")]
    data = pack.styles[style].data or Path()
    builtin = {each for each in problems if Path(each.path).is_relative_to(data)}
    if not (tables and builtin):
        return problems
    first = min(builtin)
    text = (
        f"the built-in content needs what is left out with {' and '.join(tables)}, in "
        f"{counted(len(builtin), 'place')}. Supply that, or take the table out of `replaces`. The first is "
        f"{style}/{Path(first.path).relative_to(data).as_posix()}:{first.line}: {first.text}"
    )
    return [pack.locate(at_key(MANIFEST, ("replaces",), text)), *(p for p in problems if p not in builtin)]


def _see_past_faults(pack: Pack, style: str) -> Reading:
    """Tables that cannot be read would hide every later problem, so read them again without what is wrong."""
    problems: list[Diagnostic] = []
    dropped: list[Diagnostic] = []
    for _ in range(ROUNDS):
        found: list[Diagnostic] = []
        blocking: tuple[Diagnostic, ...] = ()
        try:
            found += addition_problems(pack, style)
            for problem in pack.rules(style).problems(pack):
                found.append(problem)
        except PackError as error:
            blocking = error.problems
        for problem in (*found, *blocking):
            if not any(_follows_from(problem, earlier) for earlier in dropped):
                problems.append(pack.locate(problem))
        layer = pack.layer
        for problem in blocking:
            layer = layer.without(problem.path, problem.keys)
        if layer == pack.layer:
            break
        pack = Pack(pack.styles.values(), layer)
        dropped += blocking
    return Reading(pack, problems)


def _follows_from(problem: Diagnostic, earlier: Diagnostic) -> bool:
    """Whether a problem in a table may be only the gap left by setting aside an earlier one."""
    shared = len(problem.keys) - problem.is_gap
    return (
        not problem.line and problem.path == earlier.path and problem.keys[:shared] == earlier.keys[:shared]
    )
