"""Side-view levels made of a grid of rooms, from whatever content and room size a game hands over."""
