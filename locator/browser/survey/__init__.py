"""Take down what a settled page shows: its frames, their surveys, and its screenshot."""
