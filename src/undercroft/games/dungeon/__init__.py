"""Top-down dungeons, by the rules of Shattered Pixel Dungeon."""
