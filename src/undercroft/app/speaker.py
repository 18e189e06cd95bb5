"""Playing sound effects and music, or nothing at all where there is no audio device."""

from collections import Counter
from typing import Final

import numpy as np
import pygame
from numpy.typing import NDArray

from undercroft.app.display import hushed
from undercroft.app.music import loop_samples
from undercroft.app.saved import LOUDEST, SavedFile, Settings, warn
from undercroft.app.synth import RATE, TAKE_PITCHES, samples
from undercroft.app.theme import Theme, theme_tables

CHANNELS: Final = 16


class Speaker:
    """Each sound is made when it is first wanted."""

    def __init__(self, settings: SavedFile[Settings], theme: Theme) -> None:
        #: The name of the track that is playing, if any.
        self.track = ""
        self._settings = settings
        self._effects = {**theme_tables("undercroft.app")["sounds"], **theme.sounds}
        self._tracks = theme.music
        self._takes: dict[tuple[str, int], pygame.mixer.Sound] = {}
        self._loops: dict[str, pygame.mixer.Sound] = {}
        self._times_played: Counter[str] = Counter()
        #: None if there is no device.
        self._music_channel: pygame.mixer.Channel | None = None
        try:
            with hushed():
                pygame.mixer.init(RATE, size=-16, channels=2, buffer=512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        pygame.mixer.set_num_channels(CHANNELS + 1)
        pygame.mixer.set_reserved(1)
        self._music_channel = pygame.mixer.Channel(0)

    def play(self, name: str, pan: float = 0) -> None:
        """An effect, in the next of its takes. `pan` runs from -1, on the left, to 1."""
        volume = _gain(self._settings.value.volume)
        if not (volume and self._music_channel and name in self._effects):
            return
        take = self._times_played[name] % len(TAKE_PITCHES)
        self._times_played[name] += 1
        if (name, take) not in self._takes:
            self._takes[name, take] = _sound(samples(self._effects[name], take))
        if channel := self._takes[name, take].play():
            channel.set_volume(volume * min(1, 1 - pan), volume * min(1, 1 + pan))

    def loop(self, name: str) -> None:
        """Keep this track playing, at the volume that is now set. Any other name is silence."""
        if (channel := self._music_channel) is None:
            return
        volume = _gain(self._settings.value.music_volume)
        name = name if volume and name in self._tracks else ""
        if name:
            if name not in self._loops:
                self._loops[name] = _sound(self._loop_or_silence(name))
            self._loops[name].set_volume(volume)
        if name != self.track:
            self.track = name
            channel.stop()
            if name:
                channel.play(self._loops[name], loops=-1)

    def _loop_or_silence(self, name: str) -> NDArray[np.int16]:
        """The notes are there to be edited, and a slip in them must not end a game."""
        try:
            return loop_samples(self._tracks[name])
        except ValueError as problem:
            warn(f"The music {name!r} is left silent. {problem}")
            return np.zeros(RATE, np.int16)


def _gain(volume: int) -> float:
    return (volume / LOUDEST) ** 2


def _sound(channel: NDArray[np.int16]) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=channel.repeat(2).tobytes())
