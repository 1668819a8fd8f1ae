"""Telling people what happened: alerts and digests, sent through Apprise."""
