"""The top-down engine: rooms, builders, painters, the walker and proofs."""
