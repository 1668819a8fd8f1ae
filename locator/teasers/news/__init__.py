"""Which candidates are news: the signs, and the weights that add them up."""
