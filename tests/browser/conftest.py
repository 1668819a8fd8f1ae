import pytest

from locator.browser.browser import Browser
from locator.model.options import CaptureOptions
from tests.browser.pages import SVG, document


@pytest.fixture(scope="package")
def browser():
    with Browser() as browser:
        yield browser


@pytest.fixture
def visit(browser, site):
    """Serve a body as the site's homepage, and open it."""
    site.add("/story.svg", SVG)
    tabs = []

    def visit(body, **options):
        tabs.append(browser.open(site.add("/", document(body)), CaptureOptions(**options)))
        return tabs[-1]

    yield visit
    for tab in tabs:
        tab.close()
