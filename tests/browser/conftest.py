import pytest

from locator.browser.browser import Browser
from locator.model.options import CaptureOptions
from tests.browser.pages import SVG, document


@pytest.fixture(scope="package")
def browser():
    with Browser() as browser:
        yield browser


@pytest.fixture
def viewport():
    """A module whose pages are one narrow column overrides this: there is less to paint, and to search."""
    return


@pytest.fixture
def visit(browser, site, viewport):
    """Serve a body as the site's homepage, and open it."""
    site.add("/story.svg", SVG)
    tabs = []

    def visit(body, **options):
        tabs.append(browser.open(site.add("/", document(body)), CaptureOptions(**{"viewport": viewport} | options)))
        return tabs[-1]

    yield visit
    for tab in tabs:
        tab.close()
