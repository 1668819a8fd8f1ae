"""Where an article's URL leads: short links, moved pages, AMP copies."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.async_api import BrowserContext, Error, Page, Request, Route

from locator.browser.driver.devtools import library_function

SECONDS = 10
_MAX_REFRESHES = 3


async def follow(context: BrowserContext, url: str, home: str) -> list[str]:
    """Each address that `url` redirects through, then the last page's canonical one. Loads nothing but markup."""
    if not _is_web(url):
        return []
    addresses: list[str] = []
    page = await context.new_page()

    def is_main(request: Request) -> bool:
        return request.is_navigation_request() and request.frame == page.main_frame

    async def only_markup(route: Route) -> None:
        with suppress(Error):
            await (route.continue_() if is_main(route.request) else route.abort())

    page.on("request", lambda request: addresses.append(request.url) if is_main(request) else None)
    await page.route("**/*", only_markup)
    try:
        with suppress(Error, TimeoutError):  # the addresses seen so far still hold
            addresses.append(await asyncio.wait_for(_canonical(page, url), SECONDS))
    finally:
        await page.close()
    # Sites send a withdrawn article's readers to the homepage, which is not that article.
    return [each for each in dict.fromkeys(addresses) if _is_web(each) and each != url and not _is_front(each, home)]


async def _canonical(page: Page, url: str) -> str:
    response = await page.goto(url, wait_until="domcontentloaded", timeout=0)
    if response and not response.ok:
        return ""
    for _ in range(_MAX_REFRESHES):
        try:
            own = await page.evaluate(f"() => {library_function('ownAddress')}()")
            if own["canonical"] or not _is_web(own["refresh"] or ""):
                return str(own["canonical"] or "")
            await page.goto(own["refresh"], wait_until="domcontentloaded", timeout=0)
        except Error:  # the page has gone on by itself
            await page.wait_for_load_state("domcontentloaded")
    return ""


def _is_web(url: str) -> bool:
    return url.lower().startswith(("http://", "https://"))


def _is_front(url: str, home: str) -> bool:
    parts = urlsplit(url)
    is_root = not (parts.path.strip("/") or parts.query or parts.fragment)
    return is_root or url.rstrip("/") == home.rstrip("/")
