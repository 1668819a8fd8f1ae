"""What is derived from the store's observations: articles, spells, changes and stories."""
