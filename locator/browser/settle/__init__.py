"""Load a page, wait until it has shown all that it will, and stop its scripts."""
