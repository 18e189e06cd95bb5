"""Side-view caves, by the rules of Spelunky Classic."""
