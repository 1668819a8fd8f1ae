// Stories that fade in as a reader scrolls to them, and out again on the way up. A reader has seen them all.

const REVEALED = "data-locator-revealed";

function isFaded(element) {
  const { opacity, visibility } = getComputedStyle(element);
  return opacity < 0.1 || visibility === "hidden";
}

// After each step of scrolling: mark what was faded out before and has now begun to show.
function noteReveals() {
  const faded = (window.locatorFaded ??= new Set());
  for (const element of faded) {
    if (isFaded(element) && !element.getAnimations().length) continue;
    element.setAttribute(REVEALED, "");
    faded.delete(element);
  }
  for (const link of document.links) {
    if (!link.checkVisibility() || isShown(link.firstElementChild ?? link)) continue;
    const outermost = [...ancestry(link.firstElementChild ?? link)].findLast(isFaded);
    if (outermost && !outermost.hasAttribute(REVEALED)) faded.add(outermost);
  }
}

// Once the page stands still. A slide that has faded out has another in its place, and a bar that floats is no story.
function keepReveals() {
  const gone = [...document.querySelectorAll(`[${REVEALED}]`)].filter(isFaded);
  if (!gone.length) return;
  const taken = [...document.links].filter(isShown).map((link) => link.getBoundingClientRect());
  const isTaken = ({ left, right, top, bottom }) =>
    taken.some(({ x, y, width, height }) => {
      const [centreX, centreY] = [x + width / 2, y + height / 2];
      return width > 0 && centreX > left && centreX < right && centreY > top && centreY < bottom;
    });
  const floats = (element) => [...ancestry(element)].some((each) => getComputedStyle(each).position === "fixed");
  for (const element of gone) {
    const before = element.style.cssText;
    force(element, { transition: "none", animation: "none", transform: "none", translate: "none", scale: "none" });
    if (floats(element) || isTaken(element.getBoundingClientRect())) element.style.cssText = before;
    else force(element, { opacity: "1", visibility: "visible", filter: "none", "clip-path": "none" });
  }
}
