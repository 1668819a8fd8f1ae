"""Closed shadow roots in a page's markup. scripts/watch.js opens those that scripts make."""

from collections.abc import Iterator
from typing import Any

from locator.browser.driver.devtools import DevTools

_EXPOSE = "root => { Object.defineProperty(root.host, 'shadowRoot', { value: root, configurable: true }) }"


async def expose_closed_roots(devtools: DevTools) -> None:
    """Let our scripts read each closed root as its host's `shadowRoot`."""
    tree = await devtools.send("DOM.getDocument", depth=-1, pierce=True)
    for frame, root in _closed_roots(tree["root"]):
        await devtools.call_on(root, _EXPOSE, frame=frame)


def _closed_roots(document: dict[str, Any]) -> Iterator[tuple[str | None, int]]:
    """The frame and the id of each closed shadow root in a DevTools node tree."""
    stack: list[tuple[str | None, dict[str, Any]]] = [(None, document)]
    while stack:
        frame, node = stack.pop()
        if node.get("shadowRootType") == "closed":
            yield frame, node["backendNodeId"]
        stack += [(frame, child) for child in (*node.get("children", ()), *node.get("shadowRoots", ()))]
        if "contentDocument" in node:
            stack.append((node["frameId"], node["contentDocument"]))
