// Stories that fade or slide in as a reader scrolls to them, and out again on the way up. A reader has seen them all.

const REVEALED = "data-locator-revealed"; // holds the classes that the element had while it showed

function isFaded(element) {
  const { opacity, visibility } = getComputedStyle(element);
  return opacity < 0.1 || visibility === "hidden";
}

function lostClasses(element) {
  const names = element.getAttribute(REVEALED)?.match(/\S+/g) ?? [];
  return names.filter((name) => !element.classList.contains(name));
}

// After each step of scrolling: mark what was faded out before and now shows, and what is on its way in.
function noteReveals() {
  const faded = (window.locatorFaded ??= new Set());
  const transitions = document.getAnimations().filter((animation) => animation instanceof CSSTransition);
  const moving = transitions.map((each) => each.effect.target).filter((each) => each.matches("a, :has(a)"));
  for (const element of [...moving, ...[...faded].filter((each) => !isFaded(each))]) {
    if (!lostClasses(element).length) element.setAttribute(REVEALED, element.getAttribute("class") ?? "");
    faded.delete(element);
  }
  for (const link of document.links) {
    if (!link.checkVisibility() || isShown(link.firstElementChild ?? link)) continue;
    const outermost = [...ancestry(link.firstElementChild ?? link)].findLast(isFaded);
    if (outermost && !outermost.hasAttribute(REVEALED)) faded.add(outermost);
  }
}

// Once the page stands still. A slide that has gone has another in its place, and a bar that floats is no story.
function keepReveals() {
  const gone = [...document.querySelectorAll(`[${REVEALED}]`)]
    .filter((element) => element.checkVisibility() && (isFaded(element) || lostClasses(element).length))
    .filter((element) => !isFloating(element));
  if (!gone.length) return;
  const staying = [...document.links].filter((link) => isShown(link) && !gone.some((each) => each.contains(link)));
  const centres = staying.map((link) => link.getBoundingClientRect()).map((r) => [r.x + r.width / 2, r.y + r.height / 2]);
  for (const element of gone) {
    const [style, classes] = [element.style.cssText, lostClasses(element)];
    force(element, { transition: "none" });
    element.classList.add(...classes);
    if (isFaded(element)) force(element, { opacity: "1", visibility: "visible", transform: "none", filter: "none" });
    const { left, right, top, bottom } = element.getBoundingClientRect();
    if (centres.some(([x, y]) => x > left && x < right && y > top && y < bottom)) {
      element.classList.remove(...classes);
      element.style.cssText = `${style}; transition: none`;
    }
  }
}
