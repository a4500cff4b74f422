"""The compiled simulator, and the player that looks ahead with it. Loads NumPy and Numba."""
