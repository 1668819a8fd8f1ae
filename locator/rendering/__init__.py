"""From a teaser to its template: standalone HTML, and the browser's picture of it."""

from locator.rendering.sheet import Sheet, Template

__all__ = ["Sheet", "Template"]
