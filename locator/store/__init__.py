"""What was observed: the database, its migrations, and the screenshots."""
