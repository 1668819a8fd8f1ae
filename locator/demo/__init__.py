"""A simulated day at a sample newspaper: its editors, its readers, and the tracking of both."""
