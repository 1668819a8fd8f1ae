"""Jinja templates and the assets of the pages that the product writes or serves."""
