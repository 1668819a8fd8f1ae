"""Which pieces of different records are the same field, and the columns that this gives a region."""
