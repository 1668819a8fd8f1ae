"""Which blocks are headlines, and which picture each has."""
