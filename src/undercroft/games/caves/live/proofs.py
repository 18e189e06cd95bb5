"""The live search put to the caves: which attempts it makes, and the replay that makes a proof of them."""

import os
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from msgspec import structs

from undercroft.games.caves.buttons import Button
from undercroft.games.caves.live.boss import Fight, FightGuide, boss_of
from undercroft.games.caves.live.guide import CaveGuide, LevelGame, field_of, goals_of, is_hurt, route_of
from undercroft.games.caves.live.pad import Pad
from undercroft.games.caves.play.actions import BOMB, ROPE
from undercroft.games.caves.play.game import CaveGame, world_of
from undercroft.games.caves.play.world import World
from undercroft.model.errors import UndercroftError, counted
from undercroft.model.game import Game
from undercroft.model.hero import Hero
from undercroft.model.level import Level, is_mapped
from undercroft.model.options import Difficulty
from undercroft.model.parts import Point
from undercroft.model.proof import Proof
from undercroft.model.seeds import Seed
from undercroft.packs.pack import Pack
from undercroft.platformer.buttons import ATTACK
from undercroft.platformer.prove.live.search import LiveSearch, checked_budget, proof_of
from undercroft.platformer.prove.prover import finish_from

#: The default budgets, in steps: for a level, and for one with a boss.
LEVEL_STEPS, BOSS_STEPS = 1_000_000, 3_000_000
#: In steps: how long the first attempt goes on without gaining ground. Later ones wait longer.
PATIENCE, FIGHT_PATIENCE = 3000, 4000
#: A fight that stalls was lost some slams earlier, so it takes back about two of them, then four, then six.
FIGHT_RETREATS = 32, 64, 96
#: Bombs and ropes come out only after this many attempts have failed.
TOOLLESS_ATTEMPTS, TOOLLESS_FIGHTS = 12, 3
#: Until this attempt, one that is spent must gain about eight cells, since a run's later levels may need it.
THRIFTY_ATTEMPTS, TOOL_COST = 18, 15


def prove_live(level: Level, game: Game | None, budget: int | None) -> Proof:
    if game is None:
        return prove_level(CaveGame(level), budget)
    if type(game) is CaveGame:
        return prove_to_the_end(game, budget)
    from undercroft.games.caves.live.other_games import prove_in_game

    return prove_in_game(level, game, budget)


def prove_run(
    seed: Seed,
    *,
    budget: int | None = None,
    pack: Pack | str | os.PathLike[str] | None = None,
    hero: Hero | str | os.PathLike[str] | None = None,
    difficulty: Difficulty | None = None,
) -> Proof:
    """Search for inputs that win `CaveGame.run(seed)`: every level, the screens between them, and Olmec.

    Args:
        seed: A code such as "AAA-BCD-EFG", a whole number, or any text.
        budget: The most steps that a search may play on one level.
        pack, hero, difficulty: As for `CaveGame.run`, which needs the same ones to play the inputs.
    """
    return prove_to_the_end(CaveGame.run(seed, pack=pack, hero=hero, difficulty=difficulty), budget)


def prove_level(game: CaveGame, budget: int | None = None, unharmed: bool = True) -> Proof:
    """Inputs that take the player through a door from any state of play, which is left as it is."""
    world = world_of(game)
    search = LiveSearch(checked_budget(budget, BOSS_STEPS if boss_of(world) else LEVEL_STEPS))
    if game.phase != "playing":
        raise UndercroftError(f"The game is not on a level: its phase is {game.phase!r}. Give one in play.")
    inputs = way_out(search, world, unharmed)
    proof = search.failure("the exit") if inputs is None else _replayed(game.copy(), inputs, unharmed)
    return structs.replace(proof, style=game.level.style)


def prove_to_the_end(game: CaveGame, budget: int | None) -> Proof:
    """Inputs after which the game says "won". He gives up hearts only where he finds no other way."""
    checked_budget(budget, LEVEL_STEPS)
    if game.phase in ("dead", "won"):
        raise UndercroftError(f"The game is over: its phase is {game.phase!r}. Give one in play.")
    played, inputs, first = game.copy(), list[Button](), game.levels_begun
    while played.phase in ("playing", "tally"):
        if played.phase == "tally":
            # Held down, it hurries the count and then goes on.
            part: Sequence[Button] = (Button(ATTACK),)
        else:
            proof = prove_level(played, budget)
            if proof.status != "finishable":
                proof = prove_level(played, budget, unharmed=False)
            if proof.status != "finishable":
                return structs.replace(proof, reason=f"at depth {played.level.depth}, {proof.reason}")
            part = proof.inputs
        for buttons in part:
            played.step(buttons)
        inputs += part
    played = game.copy()
    trail, hurts, tools = _play(played, inputs)
    if played.phase != "won":
        raise AssertionError("The inputs for each level do not add up to a win")
    levels = played.levels_begun - first + 1
    reason = f"the player wins {counted(levels, 'level')} in {len(inputs):,} steps, "
    reason += f"and is hurt {counted(hurts, 'time')}" if hurts else "with no heart lost"
    reason += f", using a bomb or a rope {counted(tools, 'time')}" if tools else ""
    # A trail through several levels could be drawn on none of them.
    return structs.replace(proof_of(inputs, trail if levels == 1 else (), reason), style=game.level.style)


def way_out(search: LiveSearch, world: World, unharmed: bool, pad: Pad | None = None) -> list[int] | None:
    if not _must_fight(world):
        return _walk_out(search, world, unharmed, count(), pad)
    for number in count():
        if search.is_spent:
            break
        fight = Fight(world, unharmed, tools=number >= TOOLLESS_FIGHTS, pad=pad)
        won = search.attempt(FightGuide(fight, search.stream()), FIGHT_PATIENCE, retreats=FIGHT_RETREATS)
        if won and fight.world.ledger.door:
            return won
        attempts = [0, 1, 2, *[TOOLLESS_ATTEMPTS] * 2 * fight.tools]
        if won and (rest := _walk_out(search, fight.world, unharmed, attempts, pad)):
            return won + rest
    return None


def _must_fight(world: World) -> bool:
    """Whether Olmec lives, and the only doors within reach wait for his death."""
    if not (boss_of(world) and world.all_of("final_door")):
        return False
    return not (goals_of(world.terrain) and finish_from(world.terrain, world.player.body, 0))


def _walk_out(
    search: LiveSearch, world: World, unharmed: bool, attempts: Iterable[int], pad: Pad | None
) -> list[int] | None:
    """The higher an attempt's number, the more patient it is, and the more it may use."""
    fields, route = {}, route_of(world)
    for number in attempts:
        if search.is_spent:
            break
        # What is alive may bar the terrain's route, so every third attempt looks for any way at all.
        routed = number % 3 != 2
        if routed not in fields:
            fields[routed] = field_of(world, route if routed else ())
        # Where even the bare terrain seems to have no way out, the tools are needed sooner.
        tools = number >= (TOOLLESS_ATTEMPTS if route else TOOLLESS_ATTEMPTS // 2) and number % 4 != 3
        cost = TOOL_COST if tools and route and number < THRIFTY_ATTEMPTS else 0
        guide = CaveGuide(LevelGame(world, unharmed, pad), fields[routed], tools, cost)
        if inputs := search.attempt(guide, PATIENCE * (number + 1), roaming=8 * (number % 2)):
            return inputs
    return None


def _replayed(game: CaveGame, inputs: list[int], unharmed: bool) -> Proof:
    """The proof, from playing the inputs again in the game itself."""
    trail, hurts, tools = _play(game, inputs)
    if game.phase != "tally" or (hurts and unharmed):
        raise AssertionError("The search's inputs do not play out again as they did")
    company = "without the map's own enemies" if is_mapped(game.level) else "with everything alive"
    reason = f"the player reaches the exit in {len(inputs):,} steps {company}, "
    reason += "but is hurt" if hurts else "and no heart lost"
    reason += ", using a bomb or a rope" if tools else ""
    members = {buttons: Button(buttons) for buttons in set(inputs)}
    return proof_of([members[buttons] for buttons in inputs], trail, reason)


class _Played(NamedTuple):
    #: His centre in pixels, at the start and after each step.
    trail: list[Point]
    hurts: int
    #: Bombs and ropes used.
    tools: int


def _play(game: CaveGame, inputs: Sequence[int]) -> _Played:
    world = world_of(game)
    trail, hurts, tools = [(world.player.x, world.player.y)], 0, 0
    for buttons in inputs:
        carried = world.progress.count_tools()
        game.step(buttons)
        world = world_of(game)
        trail.append((world.player.x, world.player.y))
        hurts += is_hurt(world)
        tools += bool(buttons & (BOMB | ROPE) and world.progress.count_tools() < carried)
    return _Played(trail, hurts, tools)
