"""What a newcomer is told in play: the chief keys as a game starts, and over his head, what he can do."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, Literal

import pygame
from msgspec import Struct, convert

from undercroft.app.drawing import WHITE, YELLOW, dim, write
from undercroft.games.caves.draw.actors import BROWSING
from undercroft.games.caves.draw.status import KeyNames
from undercroft.games.caves.play.game import CaveGame, world_of
from undercroft.games.caves.window.theme import ACTION_NAMES, TABLES
from undercroft.model.parts import TILE, Point
from undercroft.render.font import text_width

#: It clears a price, and what he carries on his head.
ABOVE_PLAYER: Final = 33
#: The rows at the top that the counts take.
COUNTS_HEIGHT: Final = 20


class Tip(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of theme.toml, which says what each field means."""

    when: Literal["at_door", "over", "holding"]
    words: str
    keys: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    wares: bool = False
    steps: int = 0


TIPS: Final = convert(TABLES["tips"], tuple[Tip, ...])


class Tips:
    """Those of one game. The first that applies is shown."""

    def __init__(self) -> None:
        self.showing: Tip | None = None
        self._shown_for: Counter[Tip] = Counter()

    def step(self, game: CaveGame) -> None:
        fitting = _fitting(game) if game.phase == "playing" else ()
        self.showing = next((it for it in fitting if not it.steps or self._shown_for[it] < it.steps), None)
        if self.showing:
            self._shown_for[self.showing] += 1

    def draw(self, canvas: pygame.Surface, player: Point, key: KeyNames) -> None:
        if (tip := self.showing) is None:
            return
        keys = " + ".join(map(key, tip.keys))
        box = pygame.Rect(0, 0, _width(keys, tip.words) + 6, 10)
        box.center = player[0], player[1] - ABOVE_PLAYER
        if box.top < COUNTS_HEIGHT:
            box.top = player[1] + 12
        box.clamp_ip(canvas.get_rect())
        dim(canvas, box, opacity=200)
        _write_pair(canvas, keys, tip.words, (box.left + 3, box.top + 1))


def draw_keys(canvas: pygame.Surface, pairs: list[tuple[str, str]]) -> None:
    """A strip along the bottom, of keys and what each does. Long names push out the last but one."""
    width, height = canvas.get_size()
    while (spare := width - sum(_width(*pair) for pair in pairs)) < 4 * len(pairs) and len(pairs) > 1:
        pairs = [*pairs[:-2], pairs[-1]]
    gap = min(spare // len(pairs), 14)
    x = (spare - gap * (len(pairs) - 1)) // 2
    dim(canvas, pygame.Rect(0, height - 12, width, 12), opacity=200)
    for pair in pairs:
        _write_pair(canvas, *pair, (x, height - 10))
        x += _width(*pair) + gap


def usable_actions(game: CaveGame) -> dict[str, str]:
    """With their names. A hero of the user's has one speed, and only he may have a dash."""
    hero = game.level.rules.hero
    lacks = {"run": hero is not None, "dash": not (hero and hero.dash)}
    lacks |= dict.fromkeys(("bomb", "rope", "item", "pay"), not game.view().hud.supplies)
    return {action: name for action, name in ACTION_NAMES.items() if not lacks.get(action)}


def _fitting(game: CaveGame) -> Iterator[Tip]:
    world, player = world_of(game), game.player
    things = game.view().things(0)
    if any(it.category == "player" and it.properties["leaving"] for it in things):
        return
    load = world.held()
    over = [] if load or player.body.vy else [it for it in things if _is_at_feet(it.x, it.y, game)]
    seen = {
        "over": [(it.kind, it.price) for it in over if it.pose != "open"],
        "holding": [(load.kind, load.price)] if load else [],
    }
    for tip in TIPS:
        if tip.when == "at_door":
            fits = not game.level.rules.goal and world.exit_at(player.x, player.y + player.body.to_legs)
        else:
            fits = any(tip.wares if price else kind in tip.kinds for kind, price in seen[tip.when])
        if fits:
            yield tip


def _is_at_feet(x: int, y: int, game: CaveGame) -> bool:
    return abs(x - game.player.x) < BROWSING and 0 < game.player.bottom - y < TILE


def _width(key: str, words: str) -> int:
    return text_width(f"{key} {words}".strip(), small=True)


def _write_pair(canvas: pygame.Surface, key: str, words: str, at: Point) -> None:
    """The key has its own colour, or "A BOMB" would read as two plain words."""
    if key:
        write(canvas, key, at, YELLOW, small=True)
    write(canvas, words, (at[0] + _width(key, words) - _width("", words), at[1]), WHITE, small=True)
