"""Text in any script: folding it, cutting it into words, and comparing it."""
