"""A platformer that shares no code with ours, at any step rate, and long levels for it."""

import copy
import random
from math import floor

from tests.drawing import drawn_level
from undercroft import Button


def course(seed, length, height=3.0, distance=5.0):
    """Rows of text: gaps, walls, islands, spikes, and walls that are passed by going back and up."""
    rng, rows = random.Random(seed), 20
    grid, x, top = [["."] * length for _ in range(rows)], 0, 15

    def ground(width):
        nonlocal x
        for column in range(x, min(length, x + width)):
            for row in range(top, rows):
                grid[row][column] = "#"
        x += width

    ground(5)
    while x < length - 24:
        kind = rng.randrange(6)
        if kind == 0:
            x += int(distance)
        elif kind == 1:
            top = max(10, min(18, top + rng.randint(-int(height), 3)))
        elif kind == 2:
            for _ in range(3):
                x += int(distance) - 1
                grid[top][x] = "#"
                x += 1
            x += int(distance) - 1
        elif kind == 3:
            ground(start := int(distance) - 2)
            grid[top - 1][x - start : x] = "^" * start
        elif kind == 4 and top > 3 * int(height) + 3:
            ground(12)
            step = int(height)
            grid[top - step][x - 6 : x - 4] = "##"
            grid[top - 2 * step][x - 11 : x - 9] = "##"
            grid[top - 3 * step][x - 7 : x] = "#" * 7
            for row in range(top - 3 * step, top):
                grid[row][x - 1] = "#"
        ground(rng.randint(3, 6))
    ground(length - x)
    grid[14][1], grid[top - 1][length - 2] = "<", ">"
    return ["".join(row) for row in grid]


def level_of(rows):
    return drawn_level("caves", "\n".join(row.replace("^", "L") for row in rows), {})


class Engine:
    """In tiles and seconds. Enemies, which the level does not show, pace to and fro and kill at a touch."""

    def __init__(
        self, rows, rate=60, height=3.3, distance=5.3, speed=8.0, run_up=0.0, air_jumps=0, enemies=()
    ):
        self.rows, self.dt, self.speed, self.run_up = rows, 1 / rate, speed, run_up
        self.air_jumps, self.enemies = air_jumps, enemies
        rise = distance / speed / 2
        self.gravity, self.jump_speed = 2 * height / rise**2, 2 * height / rise
        y = next(y for y, row in enumerate(rows) if "<" in row)
        self.state = {"x": rows[y].index("<") + 0.5, "y": y + 0.5, "vx": 0, "vy": 0, "time": 0}
        self.state |= {"jumps": 0, "grounded": False, "held": False}

    position = property(lambda self: (self.state["x"], self.state["y"]))

    def save(self):
        return copy.copy(self.state)

    def restore(self, saved):
        self.state = copy.copy(saved)

    def touched(self, x, y):
        return {
            "#" if not 0 <= column < len(self.rows[0]) else self.rows[row][column]
            for column in (floor(x - 0.35), floor(x + 0.35))
            for row in (floor(y - 0.45), floor(y + 0.45))
            if 0 <= row < len(self.rows)
        }

    def step(self, buttons):
        it, dt = self.state, self.dt
        aim = self.speed * ((Button.RIGHT in buttons) - (Button.LEFT in buttons))
        most = self.speed * dt / self.run_up if self.run_up else 2 * self.speed
        it["vx"] += max(-most, min(most, aim - it["vx"]))
        jump = Button.JUMP in buttons
        if jump and not it["held"] and (it["grounded"] or it["jumps"]):
            it["jumps"] -= not it["grounded"]
            it["vy"] = -self.jump_speed
        it["held"], it["grounded"] = jump, False
        fall = min(0.9, it["vy"] * dt + self.gravity * dt * dt / 2)
        it["vy"] += self.gravity * dt * (1 if jump or it["vy"] > 0 else 2)
        if "#" in self.touched(it["x"] + it["vx"] * dt, it["y"]):
            it["vx"] = 0
        it["x"] += it["vx"] * dt
        if "#" not in self.touched(it["x"], it["y"] + fall):
            it["y"] += fall
        elif fall > 0:
            it.update(y=floor(it["y"] + fall + 0.45) - 0.451, vy=0, grounded=True, jumps=self.air_jumps)
        else:
            it["vy"] = 0
        it["time"] += dt
        pace = abs(it["time"] * 2 % 8 - 4) - 2
        caught = any(abs(it["x"] - x - pace) < 0.8 and abs(it["y"] - y) < 0.8 for x, y in self.enemies)
        touched = self.touched(it["x"], it["y"])
        if caught or "^" in touched or it["y"] > len(self.rows) + 1:
            return "dead"
        return "won" if ">" in touched else "playing"
