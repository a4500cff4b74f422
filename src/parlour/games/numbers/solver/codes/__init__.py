"""The solver for codes: those of Bulls and Cows, and the numbers of Guess Me."""
