"""What every compiled solver stands on. Importing this package alone loads no compiler."""
