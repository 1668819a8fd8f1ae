"""What people take away: digests, pictures, plots and tables."""
