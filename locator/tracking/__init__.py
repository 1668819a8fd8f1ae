"""Positions over time: the store, the questions that it answers, and the schedule that fills it."""
