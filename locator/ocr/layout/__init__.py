"""How a screenshot's lines and pictures look, and the blocks that they make."""
