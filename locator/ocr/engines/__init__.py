"""Find lines of text, and read them."""
