"""The dungeon walk in the user's hands."""

from collections.abc import Callable
from functools import partial
from typing import Final

import pygame
from msgspec import structs

from undercroft.app.frontend import PlayOptions
from undercroft.app.inputs import PAD, PAUSE
from undercroft.app.keys import Key
from undercroft.app.menu import Dialog, MenuItem
from undercroft.app.session_recorder import SessionRecorder
from undercroft.app.window import Window
from undercroft.games.dungeon.walk import DungeonWalk
from undercroft.games.dungeon.window import panels
from undercroft.games.dungeon.window.help import WalkHelp
from undercroft.games.dungeon.window.naming import TABLES
from undercroft.games.dungeon.window.scene import ProofWalk, WalkScene, proof_of, verdict
from undercroft.model.errors import UndercroftError, counted
from undercroft.model.parts import Point
from undercroft.model.seeds import pick_seed
from undercroft.render.font import text_width
from undercroft.topdown.mechanics import Barrier
from undercroft.topdown.moves import MOVES, STEPS, Move
from undercroft.topdown.winning import stairway

#: The actions that are a step, each named after its move.
HEADINGS: Final = {move.name.lower(): step for move, step in STEPS.items()}
#: These ask for help, unless they are bound to something else.
HELP_KEYS: Final = PAUSE | {"f1", "/"}
#: Steps for which a first arrow waits for a second, and after which a held one walks on.
CHORD_STEPS, HOLD_STEPS = 2, 7

#: In pixels. Keys with long names must leave room for the prompt.
WIDEST_HINT: Final = 300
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
        #: Whether it still says what the walk is, as it does until the user first does something.
        self.shows_notice = like is None
        self._commands: dict[str, Callable[[], object]] = {
            "act": self._act,
            "search": partial(self._turn, Move.SEARCH),
            "take": partial(self._turn, Move.TAKE),
            "use": partial(self._turn, Move.USE),
            "stairs": partial(self._turn, Move.STAIRS),
            "inspect": self._look,
            "map": self.toggle_map,
            "route": self.toggle_route,
            "zoom": self.toggle_zoom,
            "watch": self._show_proof,
            "floor_above": partial(self._skip, -1),
            "floor_below": partial(self._skip, 1),
        }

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
        return key.name_for(lambda name: name in HELP_KEYS or self.window.bindings.is_bound(name))

    def press(self, name: str) -> None:
        self.goal, self.shows_notice = None, False
        bindings = self.window.bindings
        action = bindings.action_of(name)
        if action in HEADINGS:
            is_first = name.startswith(PAD) or name == bindings.names(action, on_pad=False)[0]
            is_whole_step = all(HEADINGS[action]) or not is_first
            if is_whole_step or name in self._chord:
                self._release_chord()
            self._chord_age = self._chord_age if self._chord else 0
            self._chord.add(name)
            if is_whole_step:
                self._release_chord()
        elif action or name in HELP_KEYS:
            self._release_chord()
            if self.window.scenes[-1] is self:
                self._commands.get(action, self._escape)()

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.shows_notice = False
            self._set_out(self.cell_at(event.pos))

    def step(self) -> None:
        super().step()
        self._chord_age += 1
        held = self._headings_of(self.window.inputs.held)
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

    def draw(self, canvas: pygame.Surface) -> None:
        super().draw(canvas)
        if self.shows_notice and self.least_size() == self.size:
            steps = " ".join(map(self.key_of, ("north", "west", "south", "east")))
            panels.notice(canvas, *TABLES["notice"], f"Walk with {steps}, or click where to go.")

    def footer(self) -> tuple[str, str]:
        deed = "travel there" if self.looking else self._obvious_deed()
        names = self.window.theme.action_names
        hints = [f"{self.key_of(action)} {names[action].lower()}" for action in TABLES["hints"]]
        if self.window.inputs.on_pad:
            hint = "START help"
        elif text_width(hint := "   ".join([*hints, "ESC help"]), small=True) > WIDEST_HINT:
            hint = "ESC help"
        return deed and f"{self.key_of('act')}: {deed}", hint

    def closed(self) -> None:
        self._recorder.finish()

    def _obvious_deed(self) -> str:
        move, state = self.view.obvious_move(), self.view.state
        if move is None:
            return ""
        name = stairway(state, state.index(self.walk.position)) if move == Move.STAIRS else move.name.lower()
        return str(TABLES["prompts"][name])

    def _headings_of(self, names: set[str]) -> set[Point]:
        return {
            HEADINGS[action] for action in map(self.window.bindings.action_of, names) if action in HEADINGS
        }

    def _release_chord(self) -> None:
        chord, self._chord = self._chord, set()
        self._head(self._headings_of(chord))

    def _head(self, headings: set[Point]) -> None:
        dx, dy = (max(-1, min(1, sum(heading[axis] for heading in headings))) for axis in (0, 1))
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
            self._head(headings & {(dx, 0) if is_open else (0, dy)})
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
