// Write into the markup what Chromium's MHTML would leave out, and put it back when the saved page is opened.

const SCROLLED = "data-locator-scrolled";
const DEFINED = "data-locator-defined";

function beforeSnapshot(fontRules) {
  const roots = allRoots();
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    if (!animation.effect.pseudoElement && animation.effect.target.checkVisibility()) animation.commitStyles();
  }
  for (const element of selectAll("body *, :host *", roots)) {
    const style = getComputedStyle(element);
    if (style.animationName !== "none") force(element, { animation: "none" });
    if (element.scrollLeft || element.scrollTop) element.setAttribute(SCROLLED, `${element.scrollLeft} ${element.scrollTop}`);
    if (element.localName.includes("-") && element.matches(":defined")) element.setAttribute(DEFINED, "");
    if (element.hidden) {
      // Elements with this attribute are dropped, and a hidden article would turn into an absent one.
      force(element, { display: style.display, "content-visibility": style.contentVisibility });
      element.hidden = false;
    }
    if (element.matches("img, video, canvas") && element.checkVisibility()) pinPicture(element, style);
  }
  if (fontRules) document.head.append(Object.assign(document.createElement("style"), { textContent: fontRules }));
}

// A picture's size may hang on `srcset` or on a script, and a canvas or a video is saved blank.
function pinPicture(element, { width, height }) {
  if (element.localName === "img" && !element.srcset && element.parentElement?.localName !== "picture") return;
  force(element, { width, height });
  try {
    if (element.localName === "canvas") force(element, { background: `url(${element.toDataURL()}) 0 0 / 100% 100%` });
  } catch {
    // Drawn from another site's pictures, so it cannot be read.
  }
}

function afterSnapshot() {
  for (const element of selectAll(`[${SCROLLED}]`)) {
    const [left, top] = element.getAttribute(SCROLLED).split(" ").map(Number);
    element.scrollTo({ left, top, behavior: "instant" });
  }
}

// The address and rectangle of each link that is shown, to compare a saved page with the live one.
function linkBoxes() {
  return selectAll("a[href]")
    .filter(isShown)
    .map((link) => {
      const { x, y, width, height } = link.getBoundingClientRect();
      return [link.href, x, y, width, height];
    });
}
