"""The solver for Hot and Cold."""
