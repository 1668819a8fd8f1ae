"""Capturing sites on their schedules, on one machine or many."""
