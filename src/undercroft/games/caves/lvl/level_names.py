"""How one level of a chain names another."""

import unicodedata
from typing import Final

#: Of the files that a chain can lead to. A name with none takes the first that there is a file for.
ENDINGS: Final = (".lvl", ".json")
#: What a level names when it is meant to be the last.
THE_END: Final = "NONE"


def folded(name: str) -> str:
    """The same for any letter case, and however a system spells its accents."""
    return unicodedata.normalize("NFC", name.strip()).casefold()


def same_level(one: str, other: str) -> bool:
    return _stem(one) == _stem(other)


def as_stored(name: str) -> str:
    """As Spelunky Classic needs it, which adds `.lvl` itself and knows its levels by capitals."""
    name = name.strip()
    name = name[:-4] if name.lower().endswith(".lvl") else name
    # A Turkish dotless i does not come back from its capital.
    return name.upper() if folded(name.upper()) == folded(name) else name


def _stem(name: str) -> str:
    name = folded(name)
    return next((name.removesuffix(ending) for ending in ENDINGS if name.endswith(ending)), name)
