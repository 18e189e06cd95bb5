"""Make and prove a spread of levels, to find what no single room or table shows."""

import re
from collections import Counter
from contextlib import suppress
from traceback import extract_tb
from typing import Final

from undercroft.model.errors import UndercroftError
from undercroft.model.run import Run
from undercroft.packs.diagnostics import Diagnostic, PackError, RoomError
from undercroft.packs.folder import MANIFEST
from undercroft.packs.pack import Pack
from undercroft.packs.recipe import Recipe

#: Whole runs to try in each style.
RUNS: Final = 3
#: A failure can be slow, so an area is left alone once it has only repeated itself this often.
REPEATS: Final = 2


def try_generating(pack: Pack, style: str) -> tuple[int, list[Diagnostic]]:
    """How many levels were made and proved, and each different reason why one was not."""
    made = 0
    problems: dict[object, Diagnostic] = {}
    repeats: Counter[str] = Counter()
    for run, depth in _trials(pack, style):
        if repeats[run.area(depth)] == REPEATS:
            continue
        try:
            level = run.level(depth)
            if (proof := pack.styles[style].prove(level)).status != "finishable":
                text = f"Depth {depth} of the seed {level.seed} is not proved: {proof.reason}."
                raise RoomError(text, (), reason=proof.obstacle.kind if proof.obstacle else proof.status)
            made += 1
        except UndercroftError as error:
            problem = _failure(pack, style, error)
            # With no place in the pack to tell them apart, failures from one source count as one.
            gist = (problem.path, problem.line) if problem.column > 1 else _source(error, run.area(depth))
            repeats[run.area(depth)] += gist in problems
            problems.setdefault(gist, problem)
    return made, list(problems.values())


def _trials(pack: Pack, style: str) -> list[tuple[Run, int]]:
    """Some whole runs, then each feature wherever it first can be, and the top of each branch."""
    runs = [Recipe(pack.styles[style], pack=pack).run(seed) for seed in range(RUNS)]
    trials = [(run, depth) for run in runs for depth in run.depths]
    for feature in pack.features(style):
        run = Recipe(pack.styles[style], force=feature, pack=pack).run(0)
        for depth in run.depths:
            with suppress(UndercroftError):
                run.require_forced([depth])
                trials.append((run, depth))
                break
    for branch in pack.rules(style).branches(pack):
        run = Recipe(pack.styles[style], branch=branch, pack=pack).run(0)
        trials += [(run, depth) for depth in run.depths[:1]]
    return trials


def _source(error: UndercroftError, area: str) -> object:
    """What an error has in common with itself at another depth or seed."""
    if isinstance(error, PackError):
        return min(error.problems)[:3], min(error.problems).keys
    raised = extract_tb((error.__cause__ or error).__traceback__)[-1]
    blame = (error.reason, frozenset(error.rooms)) if isinstance(error, RoomError) else area
    return raised.filename, raised.lineno, blame


def _failure(pack: Pack, style: str, error: UndercroftError) -> Diagnostic:
    """It points where the error does, or at the first own room that it blames, or at the manifest."""
    if isinstance(error, PackError):
        return min(map(pack.locate, error.problems))
    cause, rooms = (error.text, error.rooms) if isinstance(error, RoomError) else (str(error), ())
    text = f"the pack cannot make every level of its {style}. {cause}"
    for path, source in pack.own_texts(f"{style}/rooms"):
        for title in re.finditer(r"^== (\w+)", source, re.MULTILINE):
            if title[1] in rooms:
                return Diagnostic(path, source.count("\n", 0, title.start()) + 1, 4, text)
    return Diagnostic(pack.layer.path(MANIFEST), 1, 1, text)
