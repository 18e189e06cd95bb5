"""What a style tells the code that reads and checks packs."""

from collections.abc import Collection, Iterable, Mapping
from typing import TYPE_CHECKING

from undercroft.model.frozen import EMPTY
from undercroft.model.level import Level
from undercroft.packs.diagnostics import Diagnostic

if TYPE_CHECKING:
    from undercroft.packs.pack import Pack


class PackRules:
    """As it stands, it lets a pack add kinds, tiles and sprites. A style's subclass says what else."""

    #: The TOML files that the style's folder may hold.
    tables: tuple[str, ...] = ("kinds", "tiles")
    #: Where each of those files keeps the entries that come up only if something else names them.
    named_entries: Mapping[str, tuple[str, ...]] = EMPTY
    #: What has a sprite though it is neither a tile nor a kind.
    extra_sprites: tuple[str, ...] = ()
    #: Kinds that a proof knows by name, so that another cannot act as them.
    reserved_kinds: tuple[str, ...] = ()
    #: The categories whose entities carry their `value`, if it is not their built-in model's.
    valued_categories: tuple[str, ...] = ()
    #: The categories whose `group` the generator reads.
    grouped_categories: tuple[str, ...] = ()
    #: What a tile like each of these fails to do, since the rules know the built-in one by name.
    tile_losses: Mapping[str, str] = EMPTY
    #: The same, where only what the player sees is different.
    lesser_tile_losses: Mapping[str, str] = EMPTY
    #: The same, for a kind with each of these behaviours, or in each of these groups.
    behaviour_losses: Mapping[str, str] = EMPTY
    group_losses: Mapping[str, str] = EMPTY
    #: The properties that its game reads, besides those that a search knows.
    played_properties: tuple[str, ...] = ()

    def problems(self, pack: "Pack") -> Iterable[Diagnostic]:
        """What stops the pack from loading. A `PackError` is for tables that cannot be read at all."""
        return ()

    def features(self, pack: "Pack", builtin: tuple[str, ...]) -> tuple[str, ...]:
        """The built-in ones that a user's pack keeps, and its own."""
        return builtin

    def branches(self, pack: "Pack") -> tuple[int, ...]:
        """Those that `pack check` tries besides the main one."""
        return ()

    def kinds_in_use(self, pack: "Pack") -> Collection[str]:
        """A pack's own kinds that its tables give a rule, so that they lose nothing by their group."""
        return ()

    def broken_promises(self, pack: "Pack") -> Iterable[Diagnostic]:
        """What takes too long to look for on every load, and is left to `pack check`."""
        return ()

    def glyphs_drawn(self, pack: "Pack") -> str:
        """The pack's pictures, if they place a tile by its glyph."""
        return ""

    def complete(self, pack: "Pack", level: Level) -> Level:
        """The level with whatever else it needs from the pack to stand alone."""
        return level
