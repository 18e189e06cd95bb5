"""Playing sound effects, or nothing at all where there is no audio device."""

import pygame

from undercroft.app.display import hushed
from undercroft.app.saved import LOUDEST, SavedFile, Settings
from undercroft.app.synth import RATE, samples
from undercroft.app.theme import Theme, theme_tables

CHANNELS = 16


class Speaker:
    def __init__(self, settings: SavedFile[Settings], theme: Theme) -> None:
        self._settings = settings
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        try:
            with hushed():
                pygame.mixer.init(RATE, size=-16, channels=2, buffer=512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        pygame.mixer.set_num_channels(CHANNELS)
        for name, sound in {**theme_tables("undercroft.app")["sounds"], **theme.sounds}.items():
            self._sounds[name] = pygame.mixer.Sound(buffer=samples(sound).repeat(2).tobytes())

    def play(self, name: str, pan: float = 0) -> None:
        """`pan` runs from -1, on the left, to 1."""
        volume = (self._settings.value.volume / LOUDEST) ** 2
        if volume and name in self._sounds and (channel := self._sounds[name].play()):
            channel.set_volume(volume * min(1, 1 - pan), volume * min(1, 1 + pan))
