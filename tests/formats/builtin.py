"""The readers and writers, handed the built-in styles."""

from functools import partial

from undercroft.formats import level_json
from undercroft.formats.registry import Registry
from undercroft.formats.replay import reader
from undercroft.styles import STYLES

registry = Registry(STYLES)
encode, save = registry.encode, registry.save
from_dict = partial(level_json.from_dict, styles=STYLES)
parse = partial(reader.parse, styles=STYLES)
