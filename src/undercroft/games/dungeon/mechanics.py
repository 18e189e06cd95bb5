"""What opens what in the dungeon."""

from typing import Final

from undercroft.topdown.mechanics import Barrier, Mechanics, Remedy

#: Observations and the fingerprints of walks hold these numbers.
IRON_LOCK, CRYSTAL_LOCK, WOOD, FIRE = 6, 7, 8, 9
PIRANHAS, SENTRY, GAS = 11, 12, 13


def in_words(kind: str) -> str:
    group, _, rest = kind.partition("_")
    if rest and group in ("potion", "scroll", "wand", "ring", "stone"):
        kind = f"{group} of {rest}"
    return kind.replace("_", " ")


MECHANICS: Final = Mechanics(
    locks={
        IRON_LOCK: Remedy("iron_key", "iron_lock", "The door is locked", "door"),
        CRYSTAL_LOCK: Remedy("crystal_key", "crystal_lock", "The crystal door is locked", "door"),
    },
    main_lock=IRON_LOCK,
    hazards={
        PIRANHAS: Remedy("potion_invisibility", "piranhas", "Piranhas watch the water"),
        SENTRY: Remedy("potion_haste", "sentry", "A sentry covers the room"),
        GAS: Remedy("potion_purity", "gas", "The room is full of toxic gas"),
        FIRE: Remedy("potion_frost", "fire", "A magical fire bars the way", "embers"),
        WOOD: Remedy("potion_liquid_flame", "wood", "Dry wood is in the way", "embers"),
        Barrier.CHASM: Remedy("potion_levitation", "chasm"),
        Barrier.TRAP: Remedy("potion_levitation", "trap"),
    },
    tile_barriers={
        "trap": Barrier.TRAP,
        "hidden_trap": Barrier.TRAP,
        "hidden_door": Barrier.HIDDEN_DOOR,
        "gate": Barrier.GATE,
        "locked_exit": Barrier.GATE,
        "locked_door": IRON_LOCK,
        "crystal_door": CRYSTAL_LOCK,
        "magical_fire": FIRE,
    },
    flag_barriers={"flammable": WOOD},
    stairways={
        "exit": "down",
        "unlocked_exit": "down",
        "entrance": "up",
        "paved_entrance": "up",
        "branch_stairs": "branch",
    },
    trodden={"door": "open_door", "high_grass": "grass"},
    opened={"gate": "floor", "locked_exit": "unlocked_exit"},
    gate_mark="boss_gate",
    chest_keys={"locked_chest": "golden_key", "crystal_chest": "crystal_key"},
    money="gold",
    containers=("mimic",),
    in_words=in_words,
)
