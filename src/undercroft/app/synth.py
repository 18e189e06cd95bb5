"""The synthesiser, which turns a few sliding tones into a sound effect's samples."""

from typing import Final, Literal, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

RATE: Final = 22_050
#: Samples over which a tone fades in, so that it does not click.
ATTACK: Final = 60
#: How the takes of one effect differ in pitch.
TAKE_PITCHES: Final = (1, 0.93, 1.06, 0.97, 1.1)

Wave = Literal["square", "triangle", "saw", "noise"]


class Tone(NamedTuple):
    """It slides from one pitch to another, in hertz, as it dies away. Times are in milliseconds."""

    wave: Wave
    start: int
    end: int
    length: int
    loudness: float = 0.3
    delay: int = 0


class Tune(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Notes one after another, each ringing on into the next."""

    wave: Wave
    beat: int
    pitches: tuple[int, ...]
    loudness: float = 0.2

    def tones(self) -> list[Tone]:
        wave, beat = self.wave, self.beat
        return [Tone(wave, it, it, 2 * beat, self.loudness, at * beat) for at, it in enumerate(self.pitches)]


def samples(written: object, take: int = 0) -> NDArray[np.int16]:
    """One channel of sound, at `RATE` samples a second, from a theme's list of tones and tunes.

    Each `take` has its own noise, and its own pitch unless the sound has a tune, which must stay in key.
    """
    sound = msgspec.convert(written, list[Tone | Tune])
    tones = [tone for part in sound for tone in (part.tones() if isinstance(part, Tune) else [part])]
    pitch = 1 if any(isinstance(part, Tune) for part in sound) else TAKE_PITCHES[take]
    mix = np.zeros(max(tone.delay + tone.length for tone in tones) * RATE // 1000 + 1)
    for tone in tones:
        length, start = tone.length * RATE // 1000, tone.delay * RATE // 1000
        cycles = np.cumsum(np.geomspace(tone.start, tone.end, length)) * pitch / RATE
        envelope = np.minimum(np.arange(length) / ATTACK, 1) * np.linspace(1, 0, length) ** 1.5
        mix[start : start + length] += waveform(tone.wave, cycles, take) * envelope * tone.loudness
    return (np.clip(mix, -1, 1) * np.iinfo(np.int16).max).astype(np.int16)


def waveform(wave: Wave, cycles: NDArray[np.float64], take: int = 0) -> NDArray[np.float64]:
    if wave == "noise":
        # One level for each cycle, so that noise too has a pitch.
        levels = np.random.default_rng(take).uniform(-1, 1, int(cycles[-1]) + 1)
        return np.asarray(levels[cycles.astype(int)])
    saw = 2 * (cycles % 1) - 1
    shapes = {"saw": saw, "square": np.sign(saw), "triangle": 2 * np.abs(saw) - 1}
    return np.asarray(shapes[wave])
