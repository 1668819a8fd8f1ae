"""What an evaluation writes: its figures, plots and pictures of the misses."""
