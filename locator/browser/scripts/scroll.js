// Pages whose content does not simply flow down the window: scroll locks and inner scrollers.

// The containers that scroll in the window's place. `locked` adds those that a wall has shut.
function mainScrollers(locked) {
  if (!isOneScreen()) return [];
  return selectAll("body, body *, :host *").filter((element) => {
    if (element.clientHeight < 0.6 * innerHeight || element.clientWidth < 0.22 * innerWidth) return false;
    if (element === pageScroller() || element.scrollHeight <= element.clientHeight + 20 || !isShown(element))
      return false;
    const { left, right } = element.getBoundingClientRect();
    if (right < 10 || left > innerWidth - 10 || element.closest(DIALOG)) return false;
    const { overflowY } = getComputedStyle(element);
    if (overflowY === "auto" || overflowY === "scroll") return true;
    const fillsWindow = element.clientHeight >= 0.8 * innerHeight && pageScroller().scrollHeight < 1.1 * innerHeight;
    return overflowY !== "visible" && (element === document.body || (locked && fillsWindow));
  });
}

// Let the main content take its whole height, so that the window scrolls through it.
function unroll({ roots, floating }, walled) {
  const pinned = floating.filter((element) => isPinnedPage(element, roots));
  for (const element of [...pinned, ...mainScrollers(walled)]) grow(element, { height: "auto" });
}

// A page is pinned to the window to lock it, or by a script that scrolls it with transforms.
function isPinnedPage(element, roots) {
  if (element.scrollHeight <= innerHeight + 20 || element.clientWidth < innerWidth / 2) return false;
  if (getComputedStyle(element).position !== "fixed" || !isShown(element)) return false;
  const links = selectAll("a[href]", roots).filter(isShown);
  return links.filter((link) => holds(element, link)).length > links.length / 2;
}

// Give `inner` a new height, and let all its ancestors make room.
function grow(inner, styles) {
  const chain = [...ancestry(inner)].map((element) => {
    const { position, width, height, overflowX } = getComputedStyle(element);
    const isColumn = parentOf(element) && getComputedStyle(parentOf(element)).flexDirection.startsWith("column");
    return { element, position, width, height, overflowX, isColumn, rect: element.getBoundingClientRect() };
  });
  for (const { element, position, width, height, overflowX, isColumn } of chain) {
    element.scrollTo({ top: 0, behavior: "instant" });
    force(element, { height: "auto", "min-height": height, "max-height": "none", contain: "none" });
    if (isColumn) force(element, { flex: "none" });
    if (overflowX !== "visible") {
      // Unlike `hidden`, `clip` lets the other axis be visible. The rest keeps what a scroller does to layout.
      force(element, { "overflow-x": "clip", "overflow-y": "visible", "min-width": "0" });
      if (getComputedStyle(element).display === "block") force(element, { display: "flow-root" });
    }
    if (position === "fixed" && element.matches("html, body")) force(element, { position: "static" });
    else if (position === "fixed" || position === "absolute") {
      force(element, { position: "absolute", bottom: "auto", width });
      if (parseFloat(getComputedStyle(element).top) < 0) force(element, { top: "0" }); // a lock that keeps the scroll offset
    }
  }
  force(inner, styles);
}

// Give the frame that holds the page's main content the height of that content. Returns whether it is that frame.
function unrollFrame(frame, height) {
  const isMain = isOneScreen() && frame.clientHeight >= 0.6 * innerHeight && frame.clientWidth >= innerWidth / 2;
  if (!isMain || height <= frame.clientHeight + 20 || frame.localName !== "iframe") return false;
  grow(frame, { height: `${height}px` });
  return true;
}

// Give a frame of a frameset the height of its content. Returns how much taller the window must be for that.
function unrollFramesetFrame(frame, height) {
  const more = height - frame.clientHeight;
  if (more <= 20 || frame.localName !== "frame") return 0;
  for (let part = frame; part.parentElement.localName === "frameset"; part = part.parentElement) {
    const set = part.parentElement;
    const parts = [...set.children].filter((child) => child.matches("frame, frameset"));
    const rows = [...new Map(parts.map((each) => [each.offsetTop, each.offsetHeight]))];
    if (rows.length > 1) set.rows = rows.map(([top, old]) => (top === part.offsetTop ? "*" : old)).join(",");
  }
  return more;
}

// Scroll one screen on, from `top`. Returns how far there is to go.
async function scrollStep(top) {
  const scrollers = [pageScroller(), ...mainScrollers(true)];
  for (const each of scrollers) each.scrollTo({ top, behavior: "instant" });
  // Scroll events and intersections are delivered with the next frame, which on a busy machine is long in coming.
  await new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 2000);
  });
  noteReveals();
  const screens = scrollers.map((each) => Math.min(each.clientHeight, innerHeight) || innerHeight);
  return {
    step: Math.floor(0.9 * Math.min(...screens)),
    end: Math.max(...scrollers.map((each, index) => each.scrollHeight - screens[index])),
  };
}
