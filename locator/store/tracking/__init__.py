"""Sites, when each is due, and who is told."""
