"""Everything that the Minesweeper coach can say. Squares are indexes in reading order."""
