"""The words that people use for a tile's flags. Each is compared as `folded` gives it."""

import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from undercroft.model.frozen import FrozenDict

#: Seen from the side this is no flag, but says that a tile is meant to be air.
PASSABLE: Final = "passable"


def _tables() -> Iterator[FrozenDict[str, str]]:
    views = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    for view in ("side_view", "top_down"):
        rows = [*views["any_view"].items(), *views[view].items()]
        yield FrozenDict({word: flag for flag, words in rows for word in (flag, *words.split())})


#: The flag that each word stands for, in a level that is seen from the side and in one seen from above.
SIDE_VIEW, TOP_DOWN = _tables()
#: What may stand before a word, as in `is_solid` and `hasCollision`.
PREFIXES: Final = ("", "is", "has")
#: Properties whose text, or list, names flags.
LISTING_WORDS: Final = frozenset({"flags", "flag", "tags", "tag", "type", "kind", "behaviour", "behavior"})
#: Text that stands for a boolean. An editor's new property is text unless its type is changed.
TRUTHS: Final = FrozenDict(
    dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off", "none"), False)
)
