"""Find where a news article stands on its newspaper's homepage."""
