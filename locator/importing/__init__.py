"""Adding the past to the store: saved pages, archives, screenshots and backfill."""
