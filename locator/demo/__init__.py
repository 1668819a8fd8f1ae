"""A simulated day at a sample newspaper and its two rivals: editors, readers, and the tracking of both."""
