"""The side-view engine: terrain, the bodies that move on it, and proofs."""
