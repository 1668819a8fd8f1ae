"""Which teasers are one article, and which id that has."""
