"""Every sound effect, as a few sliding tones, and the synthesiser that turns them into samples."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE: Final = 22_050
#: Samples over which a tone fades in, so that it does not click.
ATTACK: Final = 60

Wave = Literal["square", "triangle", "saw", "noise"]


class Tone(NamedTuple):
    """It slides from one pitch to another, in hertz, as it dies away. Times are in milliseconds."""

    wave: Wave
    start: int
    end: int
    length: int
    loudness: float = 0.3
    delay: int = 0


def tune(wave: Wave, beat: int, *pitches: int, loudness: float = 0.2) -> tuple[Tone, ...]:
    """Notes one after another, each ringing on into the next."""
    return tuple(Tone(wave, pitch, pitch, 2 * beat, loudness, at * beat) for at, pitch in enumerate(pitches))


#: By the name of the game's event, of the walk's, or of what happens in a menu.
EFFECTS: Final[dict[str, tuple[Tone, ...]]] = {
    # The player
    "jump": (Tone("square", 190, 430, 110, 0.12),),
    "land": (Tone("noise", 900, 300, 60, 0.16),),
    "splash": (Tone("noise", 5000, 900, 320, 0.22), Tone("triangle", 300, 900, 120, 0.2, 60)),
    "hurt": (Tone("saw", 420, 110, 230), Tone("noise", 2500, 600, 120)),
    "death": (Tone("noise", 2000, 200, 300), *tune("square", 150, 392, 311, 262, 196, 131)),
    "revive": tune("triangle", 80, 262, 392, 523, 784, 1047, 1568, loudness=0.35),
    "exit": tuple(
        Tone("noise", 1100 - 150 * step, 300, 70, 0.25 - 0.04 * step, 140 * step) for step in range(5)
    ),
    "whip": (Tone("noise", 1500, 6000, 110, 0.1), Tone("noise", 11000, 5000, 60, 0.3, 110)),
    "lift": (Tone("triangle", 220, 380, 70),),
    "throw": (Tone("noise", 4000, 1200, 130, 0.15),),
    "collect": tune("square", 55, 988, 1319, loudness=0.12),
    "equip": tune("square", 70, 523, 659, 784, 1047, loudness=0.15),
    "shoot": (Tone("noise", 6000, 500, 260, 0.45), Tone("triangle", 180, 40, 150, 0.45)),
    "teleport": (Tone("square", 200, 2400, 200, 0.12), Tone("triangle", 2400, 300, 200, 0.25, 120)),
    # Creatures
    "hit": (Tone("noise", 3000, 700, 80), Tone("square", 240, 120, 70, 0.15)),
    "kill": (Tone("noise", 1800, 250, 190), Tone("saw", 300, 70, 170, 0.2)),
    "alert": tune("saw", 60, 330, 494),
    "hop": (Tone("triangle", 140, 330, 100, 0.25),),
    "spit": (Tone("noise", 900, 3500, 110, 0.2),),
    "roar": (Tone("saw", 120, 55, 650, 0.35), Tone("noise", 700, 250, 650)),
    "call": (Tone("triangle", 780, 1050, 130), Tone("triangle", 1050, 700, 240, 0.3, 130)),
    "swallow": (Tone("square", 320, 60, 240, 0.22),),
    "saved": tune("triangle", 85, 659, 784, 1047, loudness=0.35),
    "kiss": (Tone("triangle", 700, 2100, 130, 0.35),),
    "ghost": (Tone("triangle", 440, 208, 1800), Tone("triangle", 466, 220, 1800)),
    # Things and tiles
    "open": (Tone("square", 130, 210, 70, 0.15), Tone("noise", 2200, 1200, 90, 0.2, 50)),
    "break": (Tone("noise", 7000, 1800, 170, 0.28),),
    "dig": (Tone("noise", 1300, 350, 140, 0.25),),
    "fuse": (Tone("noise", 9000, 11000, 380, 0.1),),
    "explosion": (Tone("noise", 2200, 90, 900, 0.55), Tone("triangle", 110, 28, 600, 0.45)),
    "rope": (Tone("triangle", 260, 780, 160, 0.25),),
    "douse": (Tone("noise", 10000, 4000, 380, 0.13),),
    "drain": tune("triangle", 60, 330, 247, 294, 196),
    "trap": (Tone("square", 1500, 1400, 25, 0.15), Tone("noise", 7000, 2500, 140, 0.22, 30)),
    "spring": (Tone("triangle", 130, 900, 280, 0.4),),
    "rumble": (Tone("noise", 320, 130, 900, 0.45),),
    "slam": (Tone("noise", 800, 100, 330, 0.45), Tone("triangle", 90, 35, 280, 0.5)),
    "door": (Tone("noise", 350, 600, 500), Tone("saw", 60, 85, 500, 0.2)),
    "buy": tune("square", 70, 1319, 1047, 1568, loudness=0.12),
    "sacrifice": tune("saw", 130, 147, 175, 208, 294),
    # Screens
    "tally": (Tone("square", 880, 880, 35, 0.1),),
    "level": tune("triangle", 110, 196, 294, 392, loudness=0.3),
    "win": tune("square", 130, 392, 523, 659, 784, 659, 784, 1047, 1047, loudness=0.16),
    "move": (Tone("triangle", 520, 520, 45, 0.25),),
    "choose": tune("triangle", 50, 523, 784, loudness=0.3),
    "refuse": (Tone("square", 130, 100, 130, 0.15),),
    "step": (Tone("noise", 800, 400, 40, 0.09),),
}


def samples(tones: Sequence[Tone]) -> NDArray[np.int16]:
    """One channel of sound, at `RATE` samples a second."""
    mix = np.zeros(max(tone.delay + tone.length for tone in tones) * RATE // 1000 + 1)
    for tone in tones:
        length, start = tone.length * RATE // 1000, tone.delay * RATE // 1000
        cycles = np.cumsum(np.geomspace(tone.start, tone.end, length)) / RATE
        envelope = np.minimum(np.arange(length) / ATTACK, 1) * np.linspace(1, 0, length) ** 1.5
        mix[start : start + length] += _wave(tone.wave, cycles) * envelope * tone.loudness
    return (np.clip(mix, -1, 1) * np.iinfo(np.int16).max).astype(np.int16)


def _wave(wave: Wave, cycles: NDArray[np.float64]) -> NDArray[np.float64]:
    if wave == "noise":
        # One level for each cycle, so that noise too has a pitch.
        levels = np.random.default_rng(0).uniform(-1, 1, int(cycles[-1]) + 1)
        return np.asarray(levels[cycles.astype(int)])
    saw = 2 * (cycles % 1) - 1
    shapes = {"saw": saw, "square": np.sign(saw), "triangle": 2 * np.abs(saw) - 1}
    return np.asarray(shapes[wave])
