"""Headlines in, stories out: which articles report one event. It knows no store."""
