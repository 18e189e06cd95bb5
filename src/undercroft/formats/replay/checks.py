"""The short check that a replay keeps for every step.

A fingerprint covers a game's whole state, so it means nothing to other rules, which keep other state. A check
covers only what a player could see, and is worked out the same way for good: it is what tells the step at
which an old replay stops playing out.
"""

from typing import Final
from zlib import crc32

from undercroft.games.caves.play.game import CaveGame
from undercroft.games.dungeon.walk import DungeonWalk, WalkView

Game = CaveGame | DungeonWalk

CHECK_DIGITS: Final = 4
#: More pixels than any level is wide.
EVERYWHERE: Final = 2**20


def check_of(game: Game, given: int) -> str:
    """Hexadecimal digits for the step just played with this input."""
    cells, facts = _cave_facts(game) if isinstance(game, CaveGame) else _dungeon_facts(game)
    digest = crc32(ascii((given, game.steps, game.phase, facts)).encode(), crc32(cells))
    return f"{digest % 16**CHECK_DIGITS:0{CHECK_DIGITS}x}"


def _cave_facts(game: CaveGame) -> tuple[bytes, object]:
    player = game.player
    things = sorted((kind, x, y) for kind, _, x, y in game.nearby(EVERYWHERE, EVERYWHERE))
    counts = player.hearts, player.bombs, player.ropes, player.money
    return game.view().cells, (player.x, player.y, counts, things)


def _dungeon_facts(walk: DungeonWalk) -> tuple[bytes, object]:
    place = walk.level.depth, walk.level.branch, walk.position
    return bytes(WalkView(walk).site.cells), (place, sorted(walk.inventory.items()))
