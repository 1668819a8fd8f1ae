"""Filling the store: the schedule, workers, imports and alerts."""
