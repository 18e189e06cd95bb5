"""The checks that any style's tables need: of names, ranges, weights and areas."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from undercroft.packs.diagnostics import NAME, Diagnostic, Keys, at_key, misnamed, unknown_names


class KeyChecks:
    """Checks of the value under some keys of a file. What they find is added to `problems`."""

    def __init__(self, problems: list[Diagnostic], file: str, *keys: str | int) -> None:
        self.problems, self.file, self.keys = problems, file, keys

    def __getitem__(self, keys: str | int | Keys) -> "KeyChecks":
        """Those of a value further in."""
        return KeyChecks(self.problems, self.file, *self.keys, *(keys if isinstance(keys, tuple) else [keys]))

    def note(self, text: str, word: str = "", is_gap: bool = False) -> None:
        self.problems.append(at_key(self.file, self.keys, text, word, is_gap))

    def add(self, complaints: Iterable[Diagnostic]) -> None:
        self.problems += [each.under(self.file, self.keys) for each in complaints]

    def well_named(self, name: str) -> bool:
        if not (fits := bool(NAME.fullmatch(name))):
            self.note(misnamed(name), name)
        return fits

    def know(self, what: str, names: Iterable[str], known: Collection[str]) -> None:
        self.add(unknown_names(what, names, known))

    def know_keys(self, what: str, table: Iterable[str], known: Collection[str]) -> None:
        for name in table:
            self[name].know(what, [name], known)

    def draws(self, weights: Mapping[Any, int], what: str = "", known: Collection[str] = ()) -> None:
        """Something must be able to come up. If the keys are names, `what` says of what."""
        if not any(weights.values()):
            self.note("nothing can be drawn from this table. Give an entry a weight above 0.")
        if what:
            self.know_keys(what, weights, known)

    def ordered(self, ends: tuple[int, int]) -> bool:
        if ends[0] > ends[1]:
            self.note("the first number is greater than the last. Swap them.")
        return ends[0] <= ends[1]

    def cover_levels(self, spans: Mapping[str, tuple[int, int]]) -> None:
        """The areas in a table must cover the levels from 1 with no gap or overlap."""
        if False in [self[name, "depths"].ordered(ends) for name, ends in spans.items()]:
            return
        if not spans:
            self.note("no area has any level. Give one depths = [1, 4].", is_gap=True)
        above, reached = "", 0
        for name, (first, last) in sorted(spans.items(), key=lambda entry: entry[1]):
            if first <= reached:
                text = f"level {first} is in {above} too. Move one, or drop one with depths = []."
                self[name, "depths"].note(text)
            elif first > reached + 1:
                text = f"no area has level {reached + 1}. Leave no gap."
                self[above or name, "depths"].note(text, is_gap=True)
            if last > reached:
                above, reached = name, last

    def know_likes(self, likes: Mapping[str, str]) -> None:
        """`likes` has every area in a table, with the one that it is like or ""."""
        for name, like in likes.items():
            at = self[name, "like"]
            if like and like not in likes:
                at.know("area", [like], [*filter(name.__ne__, likes)])
            elif like and likes[lineage_in(likes, name)[-1]] == name:
                at.note(f"being like {like!r} leads round in a circle. Name a built-in area.", like)


def lineage_in(likes: Mapping[str, str], area: str) -> tuple[str, ...]:
    """An area, the one that it is like, and so on, until the next is unknown or has come up before."""
    lineage = {area: None}
    while (area := likes[area]) in likes and area not in lineage:
        lineage[area] = None
    return tuple(lineage)
