"""Property's computer player and teacher."""
