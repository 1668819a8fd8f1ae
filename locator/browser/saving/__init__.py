"""Save a settled page, to open it again offline."""
