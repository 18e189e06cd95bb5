"""The check of a cave: the engine's, on the terrain and the doors that a peaceful game has."""

from undercroft.games.caves.buttons import Button
from undercroft.games.caves.play.platform_game import starting_state
from undercroft.model.level import Level
from undercroft.model.proof import Proof
from undercroft.model.report import PICKUPS, Report
from undercroft.platformer.check.report import check_terrain
from undercroft.platformer.flags import SOLID


def check_cave(level: Level, proof: Proof) -> Report:
    terrain, _ = starting_state(level)
    # What is buried in rock is meant for a bomb.
    pickups = [
        each
        for each in level.entities
        if each.category in PICKUPS
        and not (each.properties.get("buried") and terrain.at(each.x, each.y) & SOLID)
    ]
    report = check_terrain(level, terrain, proof, pickups)
    ends = tuple(end.__replace__(inputs=tuple(map(Button, end.inputs))) for end in report.dead_ends)
    return report.__replace__(dead_ends=ends)
