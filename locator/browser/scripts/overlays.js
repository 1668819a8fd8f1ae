// Hide what covers content: consent walls, pop-ups, paywall sheets. Nothing in the flow moves, and nothing is clicked.

const DIALOG = "dialog[open], [popover], [role=dialog], [role=alertdialog], [aria-modal=true]";
const WALL_NAME = /cookie|consent|gdpr|paywall|regwall|modal|pop-?up|interstitial|backdrop/i;

function hideElement(element) {
  const name = describe(element);
  force(element, { display: "none" });
  return name;
}

// Returns a description of each element that it hid. The window must be scrolled to the top.
function hideOverlays({ roots, floating }) {
  const content = selectAll("a[href], img, h1, h2, h3, iframe", roots)
    .map((element) => ({ element, rect: element.getBoundingClientRect() }))
    .filter(({ rect }) => rect.width > 3 && rect.height > 3);
  const links = content.map(({ element }) => element).filter((element) => element.localName === "a");
  const onScreen = content.filter(({ element, rect }) => rect.top < innerHeight && rect.bottom > 0 && isShown(element));
  const walls = [];
  const drawers = [];

  for (const element of floating) {
    if (element === document.body || element === document.documentElement) continue;
    const style = getComputedStyle(element);
    const isFixed = style.position === "fixed" && !element.offsetParent;
    const rect = element.getBoundingClientRect();
    if (style.position === "sticky") {
      // A bar that sticks to the window's bottom goes back to its own place in the flow.
      const isStuck = style.bottom !== "auto" && Math.abs(innerHeight - parseFloat(style.bottom) - rect.bottom) < 2;
      if (isStuck && covers(element, onScreen)) force(element, { position: "relative", inset: "auto" });
    } else if (rect.top >= innerHeight - 1) {
      // A sheet that waits below the window is never seen, but a screenshot of the whole page would show it.
      if (isFixed) drawers.push(element);
      else if (isWallFurtherDown(element, rect, content, links)) walls.push(element);
    } else if (isFixed || (rect.width >= 200 && rect.height >= 40 && floatsOverPage(element, links))) {
      if (walls.some((wall) => holds(wall, element)) || !isShown(element)) continue;
      if (isWall(element, isFixed, links, onScreen)) walls.push(element);
      else if (isFixed && !element.firstElementChild && !paintedParts(element).length)
        force(element, { "pointer-events": "none" });
    }
  }
  for (const element of drawers) force(element, { display: "none" });
  return walls.map(hideElement);
}

// Whether an absolute element is placed against the whole page, unlike a caption on its picture.
function floatsOverPage(element, links) {
  const anchor = element.offsetParent;
  if (!anchor || anchor === document.body || element.matches(DIALOG)) return true;
  const isLarge = anchor.offsetWidth >= 0.9 * innerWidth && anchor.offsetHeight >= 0.9 * pageScroller().scrollHeight;
  return isLarge && links.filter((link) => holds(anchor, link)).length > links.length / 2;
}

const leadsToStory = (link) =>
  /\d{4}|\w+[-_]\w+[-_]\w+/.test(link.pathname) && !/subscri|newsletter|offer/i.test(link.href);

const isNamedWall = (element) => WALL_NAME.test(`${element.getAttribute("id")} ${element.getAttribute("class")}`);

// Hit tests do not reach below the window, so there a wall is told by its name and its place.
function isWallFurtherDown(element, rect, content, links) {
  if (rect.width < innerWidth / 3 || !isNamedWall(element) || !isShown(element) || !floatsOverPage(element, links))
    return false;
  if (links.filter((link) => holds(element, link) && isHeadline(link)).length > 2) return false;
  const overlaps = (other) =>
    other.left < rect.right && other.right > rect.left && other.top < rect.bottom && other.bottom > rect.top;
  return content.some((each) => overlaps(each.rect) && !holds(element, each.element) && !holds(each.element, element));
}

function isWall(element, isFixed, links, onScreen) {
  const own = links.filter((link) => holds(element, link));
  const ownHeadlines = own.filter((link) => isShown(link) && isHeadline(link)).length;
  const otherHeadlines = () => links.filter((link) => !own.includes(link) && isHeadline(link)).length;
  const isNamed = isNamedWall(element);
  const isDialog = element.matches(DIALOG) || [...element.querySelectorAll(DIALOG)].some(isShown);
  const rect = element.getBoundingClientRect();
  const share = (rect.width * Math.min(rect.height, innerHeight)) / (innerWidth * innerHeight);

  if (ownHeadlines > 2 && !element.matches(DIALOG) && ownHeadlines >= otherHeadlines()) return false; // the page itself
  if (element.matches(DIALOG) && isFixed && share > 0 && otherHeadlines()) return true;
  // A breaking-news bar or a rail is content, even where it lies over other content.
  const isNews = ownHeadlines && !isDialog && !isNamed;
  if (isNews && (!isFixed || (share < 0.3 && !element.querySelector("form") && own.some(leadsToStory)))) return false;
  const inFront = () => holds(element, document.elementFromPoint(innerWidth / 2, innerHeight / 2));
  if (isFixed && share > 0.8 && !ownHeadlines && otherHeadlines() && inFront() && paintedParts(element).length)
    return true;
  if (isFixed || isDialog || isNamed) return covers(element, onScreen);
  // Pages lay captions, shades and empty links over their own pictures, but nothing over their own words.
  const words = onScreen.filter((each) => each.element.innerText?.trim() && !each.element.querySelector("img"));
  return !element.closest("a") && covers(element, words);
}

// Whether something that `element` paints lies over one of `content`.
function covers(element, content) {
  const parts = paintedParts(element);
  return content.some(({ element: below, rect }) =>
    parts.some((part) => {
      const left = Math.max(rect.left, part.rect.left, 0);
      const right = Math.min(rect.right, part.rect.right, innerWidth);
      const top = Math.max(rect.top, part.rect.top, 0);
      const bottom = Math.min(rect.bottom, part.rect.bottom, innerHeight);
      if (right - left < 5 || bottom - top < 5 || holds(element, below) || holds(below, element)) return false;
      const stack = below.getRootNode().elementsFromPoint((left + right) / 2, (top + bottom) / 2);
      const upper = stack.findIndex(
        (hit) => holds(element, hit) || (hit.shadowRoot && holds(hit, element) && !holds(hit, below)),
      );
      const lower = stack.findIndex((hit) => holds(below, hit));
      if (upper < 0) return lower >= 0 && isUntouchable(part.element) && Number(getComputedStyle(element).zIndex) > 0;
      return lower < 0 ? isUntouchable(below) : upper < lower;
    }),
  );
}

// Hit tests pass through such an element.
const isUntouchable = (element) =>
  getComputedStyle(element).pointerEvents === "none" ||
  [...ancestry(element)].some((each) => each.inert) ||
  document.querySelector("dialog:modal") !== null;

// The outermost elements within `element` that hide what is behind them.
function paintedParts(element) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.opacity === "0") return [];
  const paints = (each) =>
    !/^rgba\(.*, 0\)$/.test(each.backgroundColor) || each.backgroundImage !== "none" || each.backdropFilter !== "none";
  const isPainted =
    paints(style) ||
    element.matches("iframe, img, video, canvas, svg") ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()) ||
    ["::before", "::after"]
      .map((name) => getComputedStyle(element, name))
      .some((each) => each.content !== "none" && paints(each));
  const rect = element.getBoundingClientRect();
  if (isPainted && style.visibility === "visible" && rect.width * rect.height > 0) return [{ element, rect }];
  return [...element.querySelectorAll(":scope > *"), ...(element.shadowRoot?.children ?? [])].flatMap(paintedParts);
}

// Undo what a wall does to the page behind it: blur, dimming, and deafness to the pointer.
function liftVeils(roots) {
  const veiled = new Set();
  for (const link of selectAll("a[href]", roots)) {
    for (const element of ancestry(parentOf(link))) {
      if (veiled.has(element)) break;
      veiled.add(element);
    }
  }
  const wide = [...veiled].reverse().filter((element) => element.offsetWidth >= 300 && element.offsetHeight >= 200);
  for (const element of wide) {
    const style = getComputedStyle(element);
    // The identity filter keeps the element as the anchor of its positioned descendants.
    if (/blur|brightness/.test(style.filter)) force(element, { filter: "opacity(1)" });
    if (element.offsetHeight < innerHeight / 2 || element.offsetWidth < innerWidth / 2) continue;
    if (style.pointerEvents === "none") force(element, { "pointer-events": "auto" });
    if (element.inert) element.inert = false;
    for (const pseudo of ["before", "after"]) {
      if (getComputedStyle(element, `::${pseudo}`).position === "fixed") hidePseudo(element, pseudo);
    }
  }
}

function hidePseudo(element, pseudo) {
  element.setAttribute(`data-locator-no-${pseudo}`, "");
  const style = document.createElement("style");
  style.textContent = `[data-locator-no-${pseudo}]::${pseudo} { display: none !important }`;
  (element.getRootNode().head ?? element.getRootNode()).append(style);
}
