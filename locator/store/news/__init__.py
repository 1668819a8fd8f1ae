"""Articles: which teasers each has, how one is found, and what stories and advice need of them."""
