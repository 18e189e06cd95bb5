"""Names that differ only in how they were typed."""

from collections.abc import Iterable


def folded(name: str) -> str:
    """The same for `one_way`, `OneWay` and `ONE-WAY`."""
    return "".join(filter(str.isalnum, name.casefold()))


class Spellings:
    """Known names, to be found in any letter case and with any separators."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = dict.fromkeys(names)
        self._by_folded = {folded(name): name for name in reversed(self._names) if folded(name)}

    def __getitem__(self, name: str) -> str:
        """The known name that this one spells, or else itself."""
        return name if name in self._names else self._by_folded.get(folded(name), name)
