"""The requests that we make ourselves, beside those of the page."""
