"""A recorded game: all that it takes to play it again, and to tell whether it plays out the same."""

from collections.abc import Iterator, Mapping
from typing import Final, Literal

from msgspec import Struct, structs

from undercroft.formats.replay.lines import CHECK_DIGITS, check_of
from undercroft.model.conforming import conformed
from undercroft.model.errors import UndercroftError, counted, quote
from undercroft.model.frozen import FrozenDict
from undercroft.model.game import ReplayableGame
from undercroft.model.level import Level, known_styles
from undercroft.model.limits import MAX_NUMBER
from undercroft.model.options import number_between, switch, whole_number
from undercroft.model.validation import usable
from undercroft.model.versions import RULES

Condition = Literal["whole", "unfinished", "cut", "edited"]

_ENDINGS: Final = {"playing": "still in play", "dead": "ending in death", "won": "ending in a win"}


class Verdict(Struct, frozen=True, kw_only=True):
    """What came of playing a replay again. It is true if the file is sound and every step played out."""

    #: "unfinished" is a sound replay of a game that was killed, or is still being played.
    status: Literal["verified", "unfinished", "differs", "cut", "edited"]
    reason: str
    #: How many steps played out as they were recorded.
    steps: int
    #: The first step, counted from 1, that was seen to differ.
    differs_at: int | None = None

    def __bool__(self) -> bool:
        return self.status in ("verified", "unfinished")

    def __repr__(self) -> str:
        return f"<Verdict {self.status}: {self.reason}>"


class Replay(Struct, frozen=True, kw_only=True):
    """A game as it was recorded. Get one from `load_replay`."""

    #: In the order in which they were entered.
    levels: tuple[Level, ...]
    #: The buttons held, or the move made, at each step.
    inputs: tuple[int, ...] = ()
    #: The version of the rules of play under which it was made.
    rules: int = RULES
    peaceful: bool = False
    donated: int | None = None
    #: Whether it is of terrain and movement alone, as in a `PlatformGame`.
    bare: bool = False
    #: Each step's check, end to end.
    checks: str = ""
    #: The game's fingerprint after some of the steps.
    fingerprints: Mapping[int, str] = FrozenDict()
    #: The state of its file, and for one that is cut or edited, where.
    condition: Condition = "whole"
    damage: str = ""

    @property
    def style(self) -> str:
        return self._usable_levels()[0].style

    def start(self) -> ReplayableGame:
        """A new game as it was before the first step, which will meet the recorded levels."""
        levels = self._usable_levels()
        style = known_styles()[levels[0].style]
        bare = switch("bare", self.bare)
        return style.start_game(levels, peaceful=self.peaceful, donated=self.donated, bare=bare)

    def as_shown(self) -> "Replay":
        """A bare game has no look of its own. Until he is harmed, the peaceful game moves him alike."""
        if not switch("bare", self.bare):
            return self
        moving = known_styles()[self.style].bare_inputs
        inputs = tuple(given & moving for given in self._usable().inputs)
        return structs.replace(self, bare=False, peaceful=True, inputs=inputs)

    def play(self) -> Iterator[ReplayableGame]:
        """One new game, yielded again after each step."""
        game = self.start()
        for given in self._usable().inputs:
            game.step(given)
            yield game

    def verify(self) -> Verdict:
        """Play it all, as far as the first step that differs."""
        return self._usable()._verify()

    def _verify(self) -> Verdict:
        game, agreed = self.start(), 0
        for step, given in enumerate(self.inputs, 1):
            game.step(given)
            if check_of(game, given) != self.checks[(step - 1) * CHECK_DIGITS : step * CHECK_DIGITS]:
                return self._differing(step, step)
            if self.rules == RULES and step in self.fingerprints:
                if game.fingerprint != self.fingerprints[step]:
                    return self._differing(agreed + 1, step)
                agreed = step
        return self._agreeing(game)

    def until(self, steps: int) -> "Replay":
        """Its first steps alone."""
        steps = whole_number("number of steps", steps)
        if steps < 0:
            raise UndercroftError(f"A replay cannot end at step {quote(steps)}. Give a number from 0.")
        replay = self._usable()
        shortened = replay.condition == "whole" and steps < len(replay.inputs)
        condition = "unfinished" if shortened else replay.condition
        return structs.replace(replay, inputs=replay.inputs[:steps], condition=condition)

    def __repr__(self) -> str:
        return f"<Replay of {counted(len(self.inputs), 'step')} from {next(iter(self.levels), None)!r}>"

    def _usable(self) -> "Replay":
        """It may have been built by hand."""
        rest = conformed(structs.replace(self, levels=(), peaceful=switch("peaceful", self.peaceful)))
        number_between("version of the rules", rest.rules, 0, MAX_NUMBER)
        return structs.replace(rest, levels=self._usable_levels())

    def _usable_levels(self) -> tuple[Level, ...]:
        given = self.levels if isinstance(self.levels, tuple | list) else ()
        levels = tuple(usable(level) for level in given if isinstance(level, Level))
        if len(levels) < len(given) or len({level.style for level in levels}) != 1:
            raise UndercroftError(
                f"The replay's levels are {quote(self.levels)}. Give a tuple of one or more, of one style."
            )
        return levels

    def _differing(self, earliest: int, latest: int) -> Verdict:
        where = f"the first step that differs is {latest} of {len(self.inputs)}"
        if earliest < latest:
            where = f"the game's hidden state first differs between steps {earliest} and {latest}"
        if self.condition == "edited":
            reason = f"{self.damage}; {where}"
        elif self.rules < RULES:
            reason = f"the rules changed after it was made, from version {self.rules} to {RULES}; {where}"
        elif self.rules > RULES:
            reason = f"the rules changed in a later Undercroft, so upgrade this one; {where}"
        else:
            reason = f"{where}: was the game changed by something other than its inputs?"
        status: Literal["edited", "differs"] = "edited" if self.condition == "edited" else "differs"
        return Verdict(status=status, reason=reason, steps=earliest - 1, differs_at=latest)

    def _agreeing(self, game: ReplayableGame) -> Verdict:
        steps = len(self.inputs)
        if self.condition in ("cut", "edited"):
            reason = f"{self.damage}; {counted(steps, 'step')} can still be played"
            return Verdict(status="cut" if self.condition == "cut" else "edited", reason=reason, steps=steps)
        ending = _ENDINGS.get(game.phase, "through the exit")
        reason = (
            f"{counted(steps, 'step')} on {counted(len(self.levels), 'level')}, {ending}; "
            f"fingerprint {game.fingerprint}"
        )
        if self.rules != RULES:
            reason += f"; made under version {self.rules} of the rules, it plays out the same under {RULES}"
        if self.condition == "unfinished":
            reason = f"the recording was never closed, but all of it plays out: {reason}"
            return Verdict(status="unfinished", reason=reason, steps=steps)
        return Verdict(status="verified", reason=reason, steps=steps)
