"""From a page's links to candidates, each with its headline, picture and card."""
