"""One article's life on one homepage."""
