"""The cave game: levels one after another, with the tally between them."""

import operator
import os
from typing import Any, Final, Literal

from msgspec import Struct, structs

from undercroft.core.rng import Rng
from undercroft.games.caves.buttons import Button
from undercroft.games.caves.play import light
from undercroft.games.caves.play.entity_step import things_near
from undercroft.games.caves.play.events import Event
from undercroft.games.caves.play.fingerprint import fingerprint
from undercroft.games.caves.play.player import Player
from undercroft.games.caves.play.populate import build_world, starting_progress
from undercroft.games.caves.play.progress import Progress, seconds_in
from undercroft.games.caves.play.sources import Chain, Departure, LevelSource, Recorded
from undercroft.games.caves.play.step import play_step
from undercroft.games.caves.play.tally import Tally, in_loot_order, tunnel_offer
from undercroft.games.caves.play.view import View
from undercroft.games.caves.play.world import World
from undercroft.games.caves.style import CAVES
from undercroft.games.history import History
from undercroft.model.errors import UndercroftError, quote
from undercroft.model.game import GameStatus
from undercroft.model.hero import Hero
from undercroft.model.level import Level
from undercroft.model.limits import MAX_NUMBER
from undercroft.model.options import Difficulty, Direction, Names, Size, number_between, switch, whole_number
from undercroft.model.parts import TILE
from undercroft.model.run import Run
from undercroft.model.seeds import Seed
from undercroft.model.validation import usable
from undercroft.packs.pack import Pack
from undercroft.packs.recipe import Recipe
from undercroft.platformer.buttons import ATTACK, DOWN, UP
from undercroft.topdown.moves import Move

Phase = Literal["playing", "tally", "dead", "won"]

ALL_BUTTONS: Final = sum(int(button) for button in Button)
WINNINGS: Final = 50_000
#: On the tally screen, attack held for this long counts as pressed again.
REPEAT_STEPS: Final = 15
#: More pixels than lie between any two things, and few enough for compiled code.
FARTHEST: Final = 2**30


class GeneratedRun(Struct, frozen=True):
    """A seed's levels, each generated from what the player has done so far."""

    seed: Seed
    history: History
    #: The other arguments of `Recipe`.
    options: dict[str, Any]

    def first(self, depth: int | None) -> Level:
        run = self._plan()
        depth = run.depths[0] if depth is None else whole_number("depth", depth)
        level = run.level(depth)
        run.require_forced([later for later in run.depths if later >= depth])
        return level

    def after(self, level: Level, departure: Departure) -> "tuple[Level, GeneratedRun] | None":
        past = self.history
        history = structs.replace(
            past,
            times={**past.times, level.depth: departure.seconds},
            hidden_door=past.hidden_door or departure.door == "hidden_door",
            gold_door=past.gold_door or departure.door == "gold_door",
            hedjet=departure.hedjet,
            wanted=departure.wanted,
        )
        rest = GeneratedRun(self.seed, History(**structs.asdict(history)), self.options)
        run = rest._plan()
        return (run.level(level.depth + 1), rest) if level.depth + 1 in run.depths else None

    def _plan(self) -> Run:
        return Recipe(CAVES, history=self.history, **self.options).run(self.seed)


class CaveGame:
    """A game that is played one step at a time, thirty steps to the second, with no window.

    Args:
        level: The level to start on.
        peaceful: Leave out the monsters, and keep arrow, spear, smash and idol traps still. This is the
            game that a proof finishes.
        source: Where the levels after this one come from. With none, its exit wins the game.
        donated: What the Tunnel Man has had in earlier games. With None, he does not appear.
    """

    def __init__(
        self,
        level: Level,
        peaceful: bool = False,
        *,
        source: LevelSource | None = None,
        donated: int | None = None,
    ) -> None:
        if not isinstance(level, Level) or (level := usable(level)).style != "caves":
            raise UndercroftError(
                f"CaveGame plays a level of the caves, not {quote(level)}. Get one from generate "
                "or load; walk a dungeon's with DungeonWalk."
            )
        self.peaceful = switch("peaceful", peaceful)
        self.phase: Phase = "playing"
        #: Every step since the game began, the tally screens' too.
        self.steps = 0
        #: How many levels have been begun.
        self.levels_begun = 0
        #: All that the Tunnel Man has had, to keep for the next game.
        self.donated = None if donated is None else number_between("donation", donated, 0, MAX_NUMBER)
        self._source = source or Recorded()
        self._tally: Tally | None = None
        self._attack_steps = 0
        self._world = self._begin(level, starting_progress(level))

    @classmethod
    def run(
        cls,
        seed: Seed,
        start: int = 1,
        *,
        depth: int | None = None,
        peaceful: bool = False,
        donated: int | None = None,
        force: Names = (),
        forbid: Names = (),
        pack: Pack | str | os.PathLike[str] | None = None,
        size: Size | None = None,
        history: History | None = None,
        direction: Direction | None = None,
        hero: Hero | str | os.PathLike[str] | None = None,
        difficulty: Difficulty | None = None,
    ) -> "CaveGame":
        """A whole run, in which each level is generated from what the player did on those before it.

        `start` is 1, or a shortcut's 5, 9 or 13. `depth` joins that run at a later level, as if the default
        player had come that far. The other options are those of `generate_run`. `history` is what he did
        before play begins, and any `start` but 1 takes the place of its own.
        """
        recipe = Recipe(
            CAVES,
            force=force,
            forbid=forbid,
            history=history,
            pack=pack,
            size=size,
            direction=direction,
            hero=hero,
            difficulty=difficulty,
        )
        history = recipe.options.history
        if History(start=start).start != 1:
            history = structs.replace(history, start=start)
        options = {name: value for name, value in recipe.given.items() if name != "history"}
        source = GeneratedRun(seed, history, options)
        return cls(source.first(depth), peaceful, source=source, donated=donated)

    @classmethod
    def chain(cls, path: str | os.PathLike[str], *, peaceful: bool = False) -> "CaveGame":
        """A custom level's file, and the levels beside it that its exits lead to."""
        from undercroft.games.caves.lvl.chain import open_chain

        level, next_level = open_chain(path)
        return cls(level, peaceful, source=Chain(next_level))

    def step(self, buttons: Button | int = 0) -> GameStatus:
        """Play one step with these buttons held, unless the game is over. A tally counts as "playing"."""
        try:
            held = -1 if type(buttons) is Move else int(operator.index(buttons))
        except TypeError:
            held = -1
        if held & ~ALL_BUTTONS:
            raise UndercroftError(
                f"{quote(buttons)} is not a set of buttons. Give one such as Button.LEFT | Button.JUMP."
            )
        if self.phase == "playing":
            self.steps += 1
            if play_step(self._world, held):
                self._end_level(held)
        elif self.phase == "tally":
            self._step_tally(held)
        return "playing" if self.phase == "tally" else self.phase

    @property
    def position(self) -> tuple[float, float]:
        """The player's centre, in tiles from the top left."""
        return self.player.x / TILE, self.player.y / TILE

    @property
    def level(self) -> Level:
        """The level being played, as it was at its start."""
        return self._world.level

    @property
    def player(self) -> Player:
        """His `x` and `y` are the pixel of his centre. He has `hearts`, `bombs`, `ropes` and `money`."""
        return self._world.player

    @property
    def damsels_saved(self) -> int:
        return self._world.progress.damsels_saved

    @property
    def darkness(self) -> float:
        """From 0, beside a light or on a lit level, to 0.9."""
        return light.darkness(self._world)

    @property
    def light_radius(self) -> float:
        """That of the player's own light, in pixels."""
        return light.player_radius(self._world)

    @property
    def message(self) -> tuple[str, ...]:
        """The lines now showing."""
        return self._world.message

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in the last step that was played."""
        return self._world.named_events()

    @property
    def fingerprint(self) -> str:
        """Sixteen hexadecimal digits that cover the whole state, but not where later levels come from."""
        own = self.phase, self.steps, self.levels_begun, self.donated, self._tally, self._attack_steps
        return fingerprint(own, self._world)

    @property
    def settings(self) -> dict[str, Any]:
        return {"peaceful": self.peaceful, "donated": self.donated}

    @property
    def visit(self) -> int:
        return self.levels_begun

    def visible_state(self) -> tuple[bytes, object]:
        player = self.player
        things = sorted((kind, x, y) for kind, _, x, y in self.nearby(FARTHEST, FARTHEST))
        counts = player.hearts, player.bombs, player.ropes, player.money
        return self.view().cells, (player.x, player.y, counts, things)

    def view(self) -> View:
        """All that there is to draw."""
        return View(self._world, self.phase, self._tally)

    def nearby(self, across: int = 160, down: int = 120) -> list[tuple[str, str, int, int]]:
        """The built-in kind, category, x and y of each thing within these pixels of the player."""
        world = self._world
        across, down = (max(-1, min(whole_number("distance", each), FARTHEST)) for each in (across, down))
        return things_near(world, world.player.x, world.player.y, across, down)

    def copy(self) -> "CaveGame":
        """An independent game with the same future."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._world = self._world.copy()
        return twin

    __copy__ = save = copy

    def restore(self, saved: "CaveGame") -> None:
        """Go back to what `save` gave."""
        if not isinstance(saved, CaveGame):
            raise UndercroftError(f"Cannot restore {quote(saved)}. Give what a CaveGame's save returned.")
        self.__dict__.update(saved.copy().__dict__)

    def __repr__(self) -> str:
        return f"<CaveGame {self.phase} at step {self.steps} on {self.level!r}>"

    def _begin(self, level: Level, progress: Progress) -> World:
        self.levels_begun += 1
        rng = Rng(level.depth).fork(level.seed or "custom", self.levels_begun)
        return build_world(level, progress, rng, self.peaceful, CAVES.pack)

    def _end_level(self, held: int) -> None:
        if self._world.player.killed_by:
            self.phase = "dead"
        else:
            self._show_tally(held)

    def _show_tally(self, held: int) -> None:
        world, level = self._world, self.level
        ledger, progress = world.ledger, world.progress
        progress.clock += world.steps
        progress.wanted = max(0, progress.wanted - 1)
        world.message, world.message_timer, world.shaking = (), 0, 0
        numbered = level.rules.numbered
        self.phase = "tally"
        self._attack_steps = 1 if held & ATTACK else 0
        self._tally = Tally(
            title=f"LEVEL {level.depth}" if numbered else str(level.properties.get("name", "LEVEL")),
            seconds=seconds_in(world.steps),
            total_seconds=seconds_in(progress.clock),
            loot=in_loot_order(ledger.loot),
            kills=tuple(sorted(ledger.kills, key=ledger.kills.index)),
            money=ledger.money,
            total_money=progress.money,
            kiss="damsel" in ledger.loot,
            tunnel=tunnel_offer(level.depth, self.donated) if numbered and self.donated is not None else None,
        )

    def _step_tally(self, held: int) -> None:
        tally = self._tally
        assert tally is not None
        attack_steps = self._attack_steps + 1 if held & ATTACK else 0
        pressed = attack_steps % REPEAT_STEPS == 1
        if pressed and tally.done:
            self._go_on(tally)
        else:
            self._tally = later = tally.later(pressed, bool(held & UP) - bool(held & DOWN))
            self._world.events = []
            if (later.shown_loot, later.shown_kills) != (tally.shown_loot, tally.shown_kills):
                self._world.emit("tally", 0, 0)
        self._attack_steps = attack_steps
        self.steps += 1

    def _go_on(self, tally: Tally) -> None:
        world = self._world
        progress = world.progress.copy()
        departure = Departure(
            door=world.ledger.door,
            label=world.ledger.label,
            seconds=tally.seconds,
            wanted=progress.outlaw,
            hedjet=world.player.wears("hedjet"),
        )
        # First, so that a next level that cannot be loaded leaves the game as it was.
        following = self._source.after(world.level, departure)
        progress.gain("hearts", int(tally.kiss))
        if tally.tunnel and self.donated is not None:
            progress.money -= tally.tunnel.offered
            self.donated += tally.tunnel.offered
        self._tally = None
        if following is None:
            progress.money += WINNINGS
            self.phase, world.events = "won", []
            world.progress = world.player.progress = progress
        else:
            level, self._source = following
            self.phase, self._world = "playing", self._begin(level, progress)
            self._world.player.buttons = ATTACK
        self._world.emit("win" if following is None else "level", self.player.x, self.player.y)


def world_of(game: CaveGame) -> World:
    """The level in play, for the caves' own senses and screens. It is no part of the public interface."""
    return game._world
