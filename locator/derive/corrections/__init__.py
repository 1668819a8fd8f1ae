"""Making the user's corrections, and applying them to a capture."""
