"""Minesweeper's computer player and teacher."""
