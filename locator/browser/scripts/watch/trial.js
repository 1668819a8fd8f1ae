// A timer that is run ahead of its time (see ahead.js) may bring a part of the page. More often it turns a carousel,
// opens a pop-up or reloads the page: unless stories came of it, what it did is taken back.

let trial = null; // see startTrial; it is on while changes may still be taken back

function shownLinks() {
  return selectAll("a[href]").filter((link) => [link, ...link.children].some(isShown));
}

function floats(element) {
  return Boolean(element) && (getComputedStyle(element).position === "fixed" || floats(element.parentElement));
}

function shownStories() {
  const isStory = (link) => link.textContent.trim().length >= HEADLINE_LETTERS / 2 || link.querySelector("img");
  const stories = shownLinks().filter((link) => isStory(link) && !floats(link));
  return new Set(stories.map((link) => link.getAttribute("href")));
}

function startTrial() {
  if (trial) return;
  const records = [];
  const observer = new MutationObserver((more) => more.forEach((record) => records.push(record)));
  for (const root of [document, ...shadowRoots]) {
    observer.observe(root, { ...CHANGES, attributeOldValue: true, characterDataOldValue: true });
  }
  const mayBeAnAdvert = countLinks().headlines <= 1; // it is let go to where it leads
  if (!mayBeAnAdvert) window.navigation?.addEventListener("navigate", (event) => event.preventDefault());
  const places = new Map(shownLinks().map((link) => [link, placeOf(link)]));
  trial = { observer, records, places, shown: shownStories().size, known: new Set(addresses.keys()) };
}

function placeOf(link) {
  const { x, y } = link.getBoundingClientRect();
  return `${Math.round(x + scrollX)} ${Math.round(y + scrollY)} ${link.getAttribute("href")}`;
}

// Returns whether the late timers brought stories. A ticker swaps one link for another, which is not that.
function keepIfStoriesCame(wantedCame) {
  if (!trial) return false;
  const shown = shownStories();
  const fresh = [...shown].filter((address) => !trial.known.has(address));
  if (!wantedCame && shown.size <= trial.shown && fresh.length < 2) return false;
  trial.observer.disconnect();
  trial = null;
  return true;
}

// Once the page's scripts are stopped. Styles stay: a page may load them late on purpose.
function takeBack() {
  if (!trial) return;
  const shown = new Set(shownLinks());
  const moving = document.getAnimations().filter((animation) => animation instanceof CSSTransition);
  const isUndisturbed = ([link, place]) =>
    shown.has(link) && placeOf(link) === place && !moving.some(({ effect }) => effect.target.contains(link));
  if ([...trial.places].every(isUndisturbed)) return;
  const isStyle = (node) => ["link", "style"].includes(node.localName);
  for (const record of [...trial.records, ...trial.observer.takeRecords()].reverse()) {
    const { type, target, oldValue, attributeName, attributeNamespace, addedNodes, removedNodes } = record;
    if (isStyle(target) || [...addedNodes, ...removedNodes].some(isStyle)) continue;
    if (type === "characterData") {
      target.data = oldValue;
    } else if (type === "childList") {
      for (const node of addedNodes) node.remove();
      const next = record.nextSibling?.parentNode === target ? record.nextSibling : null;
      for (const node of removedNodes) target.insertBefore(node, next);
    } else if (oldValue === null) {
      target.removeAttributeNS(attributeNamespace, attributeName);
    } else if (!attributeNamespace) {
      target.setAttribute(attributeName, oldValue);
    }
  }
  trial.observer.disconnect();
}
