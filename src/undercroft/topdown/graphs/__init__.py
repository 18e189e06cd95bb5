"""From a graph of rooms to their places and the corridors between them."""
