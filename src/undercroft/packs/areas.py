"""How a pack's areas share out the levels, and take after one another."""

from collections.abc import Iterator, Mapping

from undercroft.packs.diagnostics import BACKWARDS, Diagnostic, Keys, at_key, unknown_names


def span_problems(file: str, table: Keys, spans: Mapping[str, tuple[int, int]]) -> Iterator[Diagnostic]:
    """The areas in a table must cover the levels from 1 with no gap or overlap."""
    if backwards := [name for name, (first, last) in spans.items() if first > last]:
        yield from (at_key(file, (*table, name, "depths"), BACKWARDS) for name in backwards)
        return
    if not spans:
        yield at_key(file, table, "no area has any level. Give one depths = [1, 4].", is_gap=True)
    above, reached = "", 0
    for name, (first, last) in sorted(spans.items(), key=lambda entry: entry[1]):
        if first <= reached:
            text = f"level {first} is in {above} too. Move one, or drop one with depths = []."
            yield at_key(file, (*table, name, "depths"), text)
        elif first > reached + 1:
            text = f"no area has level {reached + 1}. Leave no gap."
            yield at_key(file, (*table, above or name, "depths"), text, is_gap=True)
        if last > reached:
            above, reached = name, last


def lineage_in(likes: Mapping[str, str], area: str) -> tuple[str, ...]:
    """An area, the one that it is like, and so on, until the next is unknown or has come up before."""
    lineage = {area: None}
    while (area := likes[area]) in likes and area not in lineage:
        lineage[area] = None
    return tuple(lineage)


def like_problems(file: str, table: Keys, likes: Mapping[str, str]) -> Iterator[Diagnostic]:
    """`likes` has every area in a table, with the one that it is like or ""."""
    for name, like in likes.items():
        keys = (*table, name, "like")
        if like and like not in likes:
            yield from unknown_names("area", [like], [*filter(name.__ne__, likes)], file, keys)
        elif like and likes[lineage_in(likes, name)[-1]] == name:
            yield at_key(
                file, keys, f"being like {like!r} leads round in a circle. Name a built-in area.", like
            )
