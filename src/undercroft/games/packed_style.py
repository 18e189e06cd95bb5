"""What the styles of the two games share."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from undercroft.model.style import Style

if TYPE_CHECKING:
    from undercroft.packs.kinds import Kind


class PackedStyle(Style):
    """A style whose content is a built-in pack."""

    data: Path

    @cached_property
    def kinds(self) -> Mapping[str, "Kind"]:
        from undercroft.packs.kinds import read_kinds
        from undercroft.packs.pack import read_tables

        return read_kinds(read_tables(self.data / "kinds.toml"))
