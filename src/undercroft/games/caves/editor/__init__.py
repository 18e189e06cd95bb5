"""The cave editor. `model` is what is edited and how, with no window; the rest is how it looks."""
