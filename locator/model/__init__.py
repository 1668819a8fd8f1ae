"""Plain values that every part speaks. They know no browser."""
