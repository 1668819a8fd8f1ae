"""Captures: what each saw, the user's word on it, and its teasers as they are derived."""
