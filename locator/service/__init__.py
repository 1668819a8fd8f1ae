"""Filling the store: the schedule, workers, imports, robots.txt and alerts."""
