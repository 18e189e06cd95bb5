"""Loops of music, from notes written as text."""

import re
from functools import cache
from typing import Annotated, Final

import msgspec
import numpy as np
from numpy.typing import NDArray

from undercroft.app.synth import ATTACK, RATE, Wave, waveform

SEMITONES: Final = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
NOTE: Final = re.compile(r"([A-G])([#b]?)([0-9])")
#: The samples that are averaged, to take the edge off square and saw waves.
SMOOTHING: Final = 4
#: The points in the one cycle from which a note is read.
CYCLE: Final = 2048


class Voice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    wave: Wave
    loudness: float
    #: A word for each step: a note such as `C#4`, `-` to hold it, or `.` to rest. `|` ends a bar.
    notes: str
    #: How quickly a note dies away: 0 holds it level.
    decay: Annotated[float, msgspec.Meta(ge=0)] = 1
    #: The steps after which it is heard again, faintly.
    echo: int = 0


class Track(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    #: In milliseconds.
    step: Annotated[int, msgspec.Meta(ge=10, le=2000)]
    #: The steps in a bar.
    bar: Annotated[int, msgspec.Meta(ge=1)]
    #: The shorter ones repeat until the longest ends.
    voices: Annotated[tuple[Voice, ...], msgspec.Meta(min_length=1)]


def loop_samples(written: object) -> NDArray[np.int16]:
    """One channel at `RATE` samples a second, whose end runs on into its start."""
    track = msgspec.convert(written, Track)
    parts = [_voice_samples(voice, track) for voice in track.voices]
    longest = max(map(len, parts))
    if any(longest % len(part) for part in parts):
        raise ValueError("A voice's bars do not go evenly into the longest voice's.")
    mix = np.sum([np.tile(part, longest // len(part)) for part in parts], axis=0)
    return np.asarray(np.clip(mix, -1, 1) * np.iinfo(np.int16).max, np.int16)


def hertz(note: str) -> float:
    if not (parts := NOTE.fullmatch(note)):
        raise ValueError(f"{note!r} is not a note. Write one such as C4, F#3 or Bb5.")
    letter, accidental, octave = parts.groups()
    semitone = 12 * int(octave) + SEMITONES[letter] + (accidental == "#") - (accidental == "b")
    return 440 * 2 ** ((semitone - 57) / 12)


def _pitched(wave: Wave, pitch: float, at: NDArray[np.float64]) -> NDArray[np.float64]:
    """It has no harmonic above half of `RATE`, which would fold back out of tune."""
    cycles = at * pitch / RATE
    if wave == "noise":
        return waveform(wave, cycles)
    harmonics = np.fft.rfft(waveform(wave, (np.arange(CYCLE) + 0.5) / CYCLE))
    cycle = np.fft.irfft(harmonics[: int(RATE / 2 / pitch) + 1], CYCLE)
    return np.asarray(cycle[(cycles * CYCLE).astype(int) % CYCLE], np.float64)


def _voice_samples(voice: Voice, track: Track) -> NDArray[np.float32]:
    step, words = track.step * RATE // 1000, list[str]()
    for number, bar in enumerate(voice.notes.strip().removesuffix("|").split("|"), 1):
        if len(bar.split()) != track.bar:
            raise ValueError(f"Bar {number}, {bar.strip()!r}, does not have {track.bar} steps.")
        words += bar.split()

    @cache
    def sounded(note: str, length: int) -> NDArray[np.float32]:
        at = np.arange(length, dtype=np.float64)
        wave = np.convolve(_pitched(voice.wave, hertz(note), at), np.ones(SMOOTHING) / SMOOTHING, "same")
        edges = np.minimum(np.minimum(at / ATTACK, at[::-1] / (4 * ATTACK)), 1)
        return np.asarray(wave * edges * (1 - at / length) ** voice.decay * voice.loudness, np.float32)

    part = np.zeros(len(words) * step, np.float32)
    starts = [at for at, word in enumerate(words) if word != "-"]
    for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
        if words[start] != ".":
            part[start * step : end * step] = sounded(words[start], (end - start) * step)
    return np.asarray(part + np.roll(part, voice.echo * step) / 3, np.float32) if voice.echo else part
