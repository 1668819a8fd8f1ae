"""Give teasers their addresses, or find one story among them."""
