"""The built-in tiles of dungeons. Ids are stored in users' files: add rows, and never change one."""

from typing import Final

from undercroft.model.tiles import tile_table

#: `avoid` can be entered, but only on purpose. A door is both passable and solid: it stops what is thrown.
DUNGEON_FLAGS: Final = ("passable", "opaque", "flammable", "secret", "solid", "avoid", "liquid", "pit")

DUNGEON_TILES: Final = tile_table(
    """
     0  #  wall              solid opaque
     1  W  decorated_wall    solid opaque
     2  .  floor             passable
     3  '  decorated_floor   passable
     4  o  custom_floor      passable
     5  _  paving            passable
     6  `  embers            passable
     7  P  pedestal          passable
     8  <  entrance          passable
     9  {  paved_entrance    passable
    10  >  exit              passable
    11  ]  locked_exit       solid
    12  }  unlocked_exit     passable
    13  ~  water             passable liquid
    14  ,  grass             passable flammable
    15  ;  high_grass        passable opaque flammable
    16  v  furrowed_grass    passable opaque flammable
    17  :  chasm             avoid pit
    18  +  door              passable opaque flammable solid
    19  /  open_door         passable flammable
    20  S  hidden_door       solid opaque secret
    21  L  locked_door       solid opaque
    22  l  hero_locked_door  solid opaque
    23  C  crystal_door      solid
    24  X  barricade         solid opaque flammable
    25  =  bookshelf         solid opaque flammable
    26  ^  trap              avoid
    27  t  hidden_trap       passable secret
    28  -  spent_trap        passable
    29  O  well              avoid
    30  0  dry_well          passable
    31  A  alchemy_pot       solid
    32  &  statue            solid
    33  8  paved_statue      solid
    34  %  prop              solid
    35  Q  second_prop       solid
    36  |  gate              solid
    37  Y  crystal           solid
    38  B  boulder           solid
    39  b  barrel            solid flammable
    40  F  magical_fire
    41  "  chasm_edge        solid opaque pit
    42  V  void              solid pit
    43  )  branch_stairs     passable
    """,
    DUNGEON_FLAGS,
)
