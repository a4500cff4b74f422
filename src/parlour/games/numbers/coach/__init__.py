"""The computer player and teacher of the number games."""
