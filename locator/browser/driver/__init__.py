"""Chromium's life: its process, a page's profile, and the protocol that we speak to it."""
