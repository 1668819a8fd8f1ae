"""Finding the teasers' templates in a screenshot."""
