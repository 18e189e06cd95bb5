"""The dungeon walk in the user's hands."""

from collections.abc import Callable
from functools import partial
from typing import Final

import pygame
from msgspec import structs

from undercroft.app.frontend import PlayOptions
from undercroft.app.inputs import DIRECTIONS
from undercroft.app.keys import Key
from undercroft.app.menu import Dialog, MenuItem
from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.window import Window
from undercroft.games.dungeon.walk import DungeonWalk
from undercroft.games.dungeon.window.help import WalkHelp
from undercroft.games.dungeon.window.scene import ProofWalk, WalkScene, proof_of, verdict
from undercroft.model.errors import UndercroftError, counted
from undercroft.model.parts import Point
from undercroft.model.seeds import pick_seed
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.moves import MOVES, STEPS, Move

#: Keys that are a whole step by themselves, clockwise from north. Two arrows together make a diagonal.
_COMPASSES: Final = (
    [f"keypad {digit}" for digit in "89632147"],
    "kulnjbhy",
    ["", "pageup", "", "pagedown", "", "end", "", "home"],
)
STEP_KEYS: Final = {
    name: STEPS[move] for keys in _COMPASSES for name, move in zip(keys, Move, strict=False) if name
}
HEADINGS: Final = DIRECTIONS | STEP_KEYS
#: Steps for which a first arrow waits for a second, and after which a held one walks on.
CHORD_STEPS, HOLD_STEPS = 2, 7

PROMPTS: Final = {Move.TAKE: "pick up", Move.USE: "use the potion", Move.STAIRS: "take the stairs"}
#: What stops a journey short.
MISHAPS: Final = ("blocked", "trap", "nothing")


def new_walk(options: PlayOptions) -> DungeonWalk:
    if options.file:
        return DungeonWalk(options.level_in(options.file))
    return DungeonWalk.run(options.seed or pick_seed(), depth=options.depth, **options.generation)


class PlayerWalk(WalkScene):
    def __init__(
        self,
        window: Window,
        options: PlayOptions,
        recorder: SessionRecorder,
        walk: DungeonWalk,
        like: WalkScene | None = None,
    ) -> None:
        super().__init__(window, walk, like=like)
        self.options = options
        self._recorder = recorder
        self._step_walk = recorder.follow(walk)
        #: Where he is travelling to.
        self.goal: Point | None = None
        #: The direction keys that have been pressed and not yet acted on, and the steps since the first was.
        self._chord: set[str] = set()
        self._chord_age = 0
        commands: dict[tuple[str, ...], Callable[[], object]] = {
            ("return", "keypad enter", "space", "pad a"): self._act,
            ("s", "keypad 5", "pad x"): partial(self._turn, Move.SEARCH),
            ("g", ","): partial(self._turn, Move.TAKE),
            ("q", "pad b"): partial(self._turn, Move.USE),
            (".",): partial(self._turn, Move.STAIRS),
            ("x", "pad y"): self._look,
            ("m", "pad lb"): self.toggle_map,
            ("r", "pad rb"): self.toggle_route,
            ("z", "pad lt"): self.toggle_zoom,
            ("tab", "pad back"): self._show_proof,
            ("[",): partial(self._skip, -1),
            ("]",): partial(self._skip, 1),
            ("escape", "f1", "/", "pad start"): self._escape,
        }
        self._commands = {name: command for names, command in commands.items() for name in names}

    def restart(self, options: PlayOptions) -> None:
        try:
            walk = new_walk(options)
        except UndercroftError as problem:
            self.say(str(problem))
            return
        self.close()
        self.window.push(PlayerWalk(self.window, options, self._recorder, walk, like=self))

    def ways_on(self) -> list[MenuItem]:
        same = structs.replace(self.options, seed=self.walk.level.seed)
        fresh = MenuItem("NEW DUNGEON", partial(self.restart, structs.replace(same, seed=None)))
        again = MenuItem("START AGAIN", partial(self.restart, same))
        return [again, *([] if same.file else [fresh]), MenuItem("QUIT", self.close)]

    def name_of(self, key: Key) -> str:
        return key.name_for(lambda name: name in HEADINGS or name in self._commands)

    def press(self, name: str) -> None:
        self.goal = None
        if name in HEADINGS:
            if name in STEP_KEYS or name in self._chord:
                self._release_chord()
            self._chord_age = self._chord_age if self._chord else 0
            self._chord.add(name)
            if name in STEP_KEYS:
                self._release_chord()
        elif name in self._commands:
            self._release_chord()
            if self.window.scenes[-1] is self:
                self._commands[name]()

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._set_out(self.cell_at(event.pos))

    def step(self) -> None:
        super().step()
        self._chord_age += 1
        held = self.window.inputs.held & HEADINGS.keys()
        if self._chord:
            if self._chord_age > CHORD_STEPS or self._chord.isdisjoint(self.window.inputs.down):
                self._release_chord()
        elif self.striding:
            return
        elif self.walk.phase != "playing":
            self._end()
        elif self.goal:
            self._travel(self.goal)
        elif held and self._chord_age > HOLD_STEPS:
            self._head(held)

    def footer(self) -> tuple[str, str]:
        on_pad = self.window.inputs.on_pad
        key, action = "A" if on_pad else "Enter", self.view.obvious_move()
        prompt = f"{key}: travel there" if self.looking else f"{key}: {PROMPTS[action]}" if action else ""
        return (
            prompt,
            "Start: help" if on_pad else "S search   M map   R route   Tab proof   Z zoom   Esc help",
        )

    def closed(self) -> None:
        self._recorder.finish()

    def _release_chord(self) -> None:
        chord, self._chord = self._chord, set()
        self._head(chord)

    def _head(self, names: set[str]) -> None:
        dx, dy = (max(-1, min(1, sum(HEADINGS[name][axis] for name in names))) for axis in (0, 1))
        if not (dx or dy):
            return
        state, (x, y) = self.view.state, self.looking or self.walk.position
        target = min(max(x + dx, 0), state.width - 1), min(max(y + dy, 0), state.level.height - 1)
        step = partial(self._turn, MOVES[dx, dy])
        if self.looking:
            self.looking, self.striding = target, 2
        elif dx and dy and not state.level.rules.diagonals:
            # Of two arrows together, the one that leads somewhere counts.
            ahead = state.step_from(state.index((x, y)), (dx, 0))
            is_open = ahead is not None and state.barriers[ahead] not in (Barrier.WALL, Barrier.HIDDEN_DOOR)
            self._head({name for name in names if HEADINGS[name] == ((dx, 0) if is_open else (0, dy))})
        elif state.barriers[state.index(target)] == Barrier.CHASM:
            answers = [MenuItem("STAY", lambda: None), MenuItem("JUMP", step)]
            self.window.push(
                Dialog(self.window, "A CHASM", "A jump leads to the floor below, if any.", answers)
            )
        elif state.barriers[state.index(target)] not in (Barrier.WALL, Barrier.HIDDEN_DOOR):
            step()

    def _turn(self, move: Move) -> None:
        if self.walk.phase != "playing":
            return
        self.looking = None
        try:
            self.advance(move, self._step_walk)
        except UndercroftError as problem:
            self.goal = None
            self.window.push(Dialog(self.window, "THAT FLOOR CANNOT BE MADE", str(problem)))
            return
        if self.view.event in MISHAPS:
            self.goal = None

    def _act(self) -> None:
        if self.looking:
            self._set_out(self.looking)
        else:
            self._turn(self.view.obvious_move() or Move.SEARCH)

    def _set_out(self, cell: Point) -> None:
        self.looking = None
        if cell == self.walk.position:
            self._act()
        elif self.view.travel(cell, anywhere=self.floor.revealed):
            self.goal = cell
        else:
            self.say("You know of no way there.")
            self.window.speaker.play("refuse")

    def _travel(self, goal: Point) -> None:
        """The way is planned afresh each turn, as he sees more. At its end he takes what is there."""
        if moves := self.view.travel(goal, anywhere=self.floor.revealed):
            self._turn(moves[0])
            return
        self.goal, move = None, self.view.obvious_move()
        if goal == self.walk.position and move in (Move.TAKE, Move.STAIRS):
            self._turn(move)

    def _look(self) -> None:
        self.looking = None if self.looking else self.walk.position

    def _escape(self) -> None:
        if self.looking:
            self.looking = None
        else:
            self.window.push(WalkHelp(self.window, self.ways_on()))

    def _show_proof(self) -> None:
        proof = proof_of(self.walk.level)
        if proof.status == "finishable":
            self.window.push(ProofWalk(self.window, self.walk.level, like=self))
        else:
            self.window.push(Dialog(self.window, "THERE IS NO PROOF", verdict(proof)))

    def _skip(self, floors: int) -> None:
        """Begin a new walk a floor up or down, out of the mine if he is in it."""
        level = self.walk.level
        if not self.options.file:
            rest = {name: value for name, value in self.options.generation.items() if name != "branch"}
            self.restart(
                structs.replace(self.options, seed=level.seed, depth=level.depth + floors, generation=rest)
            )

    def _end(self) -> None:
        self._recorder.finish()
        if self.walk.phase == "dead":
            heading = "YOU FELL, AND THERE IS NO FLOOR"
        else:
            heading = "YOU HAVE THE AMULET" if "amulet" in self.walk.inventory else "THE FLOOR IS FINISHED"
        self.window.push(
            Dialog(self.window, heading, f"It took {counted(self.walk.steps, 'turn')}.", self.ways_on())
        )
