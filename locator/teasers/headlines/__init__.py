"""Which of a card's texts is its headline, and where that begins and ends."""
