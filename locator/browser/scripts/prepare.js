// The steps that make a loaded page fit for one screenshot.

// The one pass over computed styles. It renders the sections that the browser skips while they are off screen,
// and returns the shadow roots and the elements that are out of the flow.
function scanStyles() {
  const roots = [document];
  const floating = [];
  const stack = [document.documentElement];
  while (stack.length) {
    const element = stack.pop();
    const style = getComputedStyle(element);
    if (style.display === "none") continue;
    if (style.contentVisibility === "auto") force(element, { "content-visibility": "visible" });
    const position = style.position;
    if (position !== "static" && position !== "relative") floating.push(element);
    if (element.localName === "svg") continue;
    for (let child = element.lastElementChild; child; child = child.previousElementSibling) stack.push(child);
    if (element.shadowRoot) {
      roots.push(element.shadowRoot);
      for (const child of element.shadowRoot.children) stack.push(child);
    }
  }
  return { roots, floating };
}

// While the page still runs: ask for all that the browser would put off until it is near the screen.
function reveal() {
  for (const element of selectAll("img[loading=lazy i], iframe[loading=lazy i]", scanStyles().roots)) {
    element.loading = "eager";
  }
  pageScroller().scrollHeight; // a layout requests the fonts and backgrounds
}

// Some sites hold their scripts back until the mouse has moved, and take its first move for chance.
function stir() {
  for (const clientX of [1, 2]) document.dispatchEvent(new MouseEvent("mousemove", { bubbles: true, clientX }));
}

// Stopping the scripts must not bring up the styles meant for readers who have none.
function pinScriptingQueries() {
  const pin = (media) => {
    if (!media?.mediaText.includes("scripting")) return;
    media.mediaText = media.mediaText.replace(/\(scripting[^)]*\)/g, (query) =>
      matchMedia(query).matches ? "(min-width: 0px)" : "(max-width: 0px)",
    );
  };
  const visit = (owner) => {
    pin(owner.media);
    try {
      for (const rule of owner.cssRules ?? [])
        if (!(rule instanceof CSSStyleRule) || rule.cssRules?.length) visit(rule);
    } catch {
      // Another site's style sheet cannot be read.
    }
  };
  for (const root of allRoots()) [...root.styleSheets, ...root.adoptedStyleSheets].forEach(visit);
}

// While the page still runs: lift a scroll lock. Returns what was hidden, and whether there is now more to scroll to.
function unlock() {
  if (!isOneScreen()) return { overlays: [], grown: false };
  const page = scanStyles();
  const overlays = hideOverlays(page);
  unroll(page, overlays.length > 0);
  return { overlays, grown: !isOneScreen() };
}

// Once the page's scripts are stopped. Returns what was hidden.
function prepare({ hide, isMain, wasWalled }) {
  if (!document.documentElement) return [];
  dropLeftovers();
  const hidden = hide.flatMap((selector) => selectAll(selector)).map(hideElement);
  const page = scanStyles();
  scrollToTop();
  standStill(page.roots);
  showRoot();
  keepReveals();
  if (isMain) {
    hidden.push(...hideOverlays(page));
    // An open modal dialog makes the rest of the page inert. No script is left to take this for an answer.
    for (const dialog of selectAll("dialog:modal", page.roots)) if (!isShown(dialog)) dialog.close();
    const walled = wasWalled || hidden.length > 0;
    if (walled) liftVeils(page.roots);
    unroll(page, walled);
    standStill(page.roots); // our changes may have started transitions
  }
  return hidden;
}

// The same for a page without its style sheets. Nothing floats there, and each icon would be as wide as the window.
function prepareUnstyled({ hide }) {
  dropLeftovers();
  showRoot();
  for (const icon of selectAll("svg:not([width])")) force(icon, { width: "1em", height: "1em" });
  return hide.flatMap((selector) => selectAll(selector)).map(hideElement);
}

function dropLeftovers() {
  // Chromium paints nothing while it waits for a style sheet, even one that can never come.
  for (const link of document.querySelectorAll("link[rel~=stylesheet i], link[rel~=expect i]")) {
    if (!link.sheet) link.replaceWith(document.createElement("link"));
  }
  // With scripts stopped, these would show their markup as text.
  for (const element of document.querySelectorAll("noscript"))
    if (!element.childElementCount) force(element, { display: "none" });
}

function scrollToTop() {
  const root = document.documentElement;
  if (getComputedStyle(root).scrollSnapType !== "none") force(root, { "scroll-snap-type": "none" });
  root.offsetHeight; // the old snap points hold until the next layout
  scrollTo({ left: 0, top: 0, behavior: "instant" });
}

// Some pages stay invisible until a script, which may never have come, shows them.
function showRoot() {
  for (const element of [document.documentElement, document.body]) {
    if (element && !isShown(element)) force(element, { opacity: "1", visibility: "visible" });
  }
}

function standStill(roots) {
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    if (!(animation.timeline instanceof DocumentTimeline))
      animation.cancel(); // driven by scrolling
    else if (animation.playState !== "running") continue;
    else if (animation.playbackRate && animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    else {
      const now = animation.currentTime;
      animation.pause();
      animation.currentTime = now; // pauses at once, not at the next frame
    }
  }
  for (const video of selectAll("video", roots)) video.pause();
  for (const marquee of selectAll("marquee", roots)) marquee.stop();
}

// Returns whether anything matched.
function click(selector) {
  const element = selectAll(selector).find(isShown);
  if (!element) return false;
  const event = { bubbles: true, cancelable: true, composed: true };
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    element.dispatchEvent(new PointerEvent(type, event));
  }
  return true;
}

// Drop the Wayback Machine's toolbar, and point the links that it did not rewrite at the original site.
function leaveWayback(original) {
  for (const bar of document.querySelectorAll("#wm-ipp-base, #wm-ipp, #wm-ipp-print, #donato"))
    force(bar, { display: "none" });
  for (const link of selectAll("a[href^='/']:not([href^='//'], [href^='/web/'])")) {
    link.setAttribute("href", new URL(link.getAttribute("href"), original));
  }
}
