"""From evidence and corrections to the store's derived tables: whole or partial, teasers and articles."""
