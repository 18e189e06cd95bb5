"""The custom level file of Spelunky Classic: a grid of 40 x 32 characters, then a short trailer."""
