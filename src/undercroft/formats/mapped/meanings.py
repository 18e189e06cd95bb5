"""Which keys of a mapping each piece of a map comes under."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias

from undercroft.formats.faults import listed, warn
from undercroft.formats.mapped.mapping import TERRAIN_KEYS, MapMapping, spelled_out
from undercroft.formats.mapped.source import Name, Piece, SourceMap
from undercroft.model.errors import UndercroftError, quote, suggestion

#: By key, the name that the mapping has under it.
Meaning: TypeAlias = dict[str, str]

_TERRAIN: Final = frozenset(TERRAIN_KEYS)


class Meanings:
    def __init__(self, mapping: MapMapping) -> None:
        self._by_spelling = defaultdict[str, Meaning](dict)
        self._keys = defaultdict[str, set[str]](set)
        for key, name in mapping.uses():
            for spelling in spelled_out(name):
                self._by_spelling[spelling].setdefault(key, name)
                if key == "key":
                    self._keys[spelling].add(name)
        for spelling, keys in self._by_spelling.items():
            if "empty" in keys and (others := sorted(_TERRAIN.intersection(keys))):
                raise UndercroftError(
                    f"The mapping has {quote(spelling)} under both empty and {others[0]}. Keep one."
                )

    def of(self, piece: Piece) -> Meaning:
        """Its most particular name decides. The wider ones can only add what it would be unsafe to lose."""
        meaning: Meaning = {}
        for rank in piece.ranks:
            found: Meaning = {}
            for spelling in (spelling for name in rank for spelling in name.spellings()):
                found = self._by_spelling.get(spelling, {}) | found
            if meaning:
                kept = {"start", "goal", "key"}
                if _TERRAIN.intersection(meaning):
                    kept |= {"deadly", "unmodelled", "lock"}
                elif "goal" in meaning:
                    kept.add("lock")
                found = {key: name for key, name in found.items() if key in kept}
            meaning = found | meaning
        if len(_TERRAIN.intersection(meaning)) > 1 or "empty" in meaning:
            # A one-way platform or a spike is often marked as colliding too.
            meaning.pop("solid", None)
        if "deadly" in meaning:
            meaning.pop("platform", None)
        return meaning

    def keys_of(self, piece: Piece) -> set[str]:
        """Every name by which a lock asks for it. As an item it can have only one."""
        spellings = (spelling for name in piece.names() for spelling in name.spellings())
        return {key for spelling in spellings for key in self._keys.get(spelling, ())}


def spelling_of(name: Name) -> str:
    return name.spellings()[0]


def warn_of_names(mappings: Iterable[MapMapping], sources: Sequence[SourceMap]) -> None:
    """Of those that no map of the file has, and of bare numbers that stand for several things."""
    known = {spelling for source in sources for name in source.layers for spelling in name.spellings()}
    owners = defaultdict[str, set[str]](set)
    for piece in (piece for source in sources for piece in source.pieces):
        names = list(piece.names())
        known.update(spelling for name in names for spelling in name.spellings())
        for exact in (name.text for name in names if name.kind == "id"):
            number = exact.rpartition(":")[2]
            if any(name.is_bare and name.text == number for name in names):
                owners[number].add(exact)
    used = dict.fromkeys(name for mapping in mappings for _, name in mapping.uses())
    # A grid's characters and values are a set that serves many maps, and can hardly be misspelt.
    lacking = [name for name in used if known.isdisjoint(spelled_out(name))]
    if not sources[0].cell:
        lacking = [name for name in lacking if len(name) > 1 and not name.lstrip("-").isdigit()]
    if lacking:
        by_case = {spelling.lower(): spelling for spelling in sorted(known)}
        near = by_case.get(lacking[0].lower())
        hint = f"Did you mean {near!r}?" if near else suggestion(lacking[0], sorted(known)[:2000])
        hint = hint if hint.startswith("Did") and not lacking[0][-1].isdigit() else ""
        warn(f"The map has nothing named {listed(map(quote, lacking))}. {hint}".strip())
    for name in used:
        if len(owners.get(name, ())) > 1:
            warn(f"The number {name} stands for each of {listed(map(quote, sorted(owners[name])))}.")
