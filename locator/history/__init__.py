"""Questions to the store: spells, changes, front pages, search and rivals."""
