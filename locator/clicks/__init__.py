"""Readers' clicks: reading them from files, keeping each once, and setting them against where the stories stood."""
