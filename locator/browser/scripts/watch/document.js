// The scripts in this folder run before the page's own, in their world, joined into one (see watcher.py).
// This one follows the document: when it last changed, and which links it has had.

const now = performance.now.bind(performance);
const wrap = (owner, name, handler) => (owner[name] = new Proxy(owner[name], handler));

const CHANGES = { subtree: true, childList: true, attributes: true, characterData: true };
const HEADLINE_BYTES = 20;
const SAME_MOMENT_MS = 200;
const EMPTIED_SHARE = 0.3;
const COLUMN = 3; // headlines
const encoder = new TextEncoder();
const addresses = new Set(); // of every link that the page has had
const sent = new Set(); // of the headlines that the server sent
const passed = new Map(); // and of those that the page has had since it was first scrolled, each with its top
const removedFrom = new Map(); // a headline's address -> the element that it was last taken out of
const heights = new Set();
const shadowRoots = [];
let [lastMutation, hasScripts, watchesScroll, hasScrolled, isParsed] = [-1e6, false, false, false, false];
let [lastThrow, lastRemoval, threwAtRemoval] = [-1e6, -1e6, false];
let census = null; // of the links; null when the document has changed since it was taken

const selectAll = (selector) => [document, ...shadowRoots].flatMap((root) => [...root.querySelectorAll(selector)]);
const isScript = (node) => node.localName === "script" && !/json|plain/.test(node.type);
const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
const addressOf = (link) => link.getAttribute("href");
// In bytes, which gives a headline about the same length in any script.
const isHeadline = (link) => encoder.encode(link.textContent.trim()).length >= HEADLINE_BYTES;

function headlinesIn(node) {
  const links = [node, ...(node.querySelectorAll?.("a[href]") ?? [])].filter((each) => each.matches?.("a[href]"));
  return links.filter(isHeadline).map(addressOf);
}

const presentHeadlines = () => new Set([document, ...shadowRoots].flatMap(headlinesIn));

function noteRemoval(node, parent) {
  for (const address of headlinesIn(node)) {
    if (!isParsed) sent.add(address);
    removedFrom.set(address, parent);
    lastRemoval = now();
    threwAtRemoval ||= now() - lastThrow < SAME_MOMENT_MS;
  }
}

function noteThrow() {
  lastThrow = now();
  threwAtRemoval ||= now() - lastRemoval < SAME_MOMENT_MS;
}

const mutations = new MutationObserver((records) => {
  if (document.readyState !== "loading") lastMutation = now();
  for (const record of records) {
    if (record.type !== "attributes" || record.attributeName === "href") census = null;
    hasScripts ||= [...record.addedNodes].some(isScript);
    for (const node of record.removedNodes) noteRemoval(node, record.target);
  }
});
mutations.observe(document, CHANGES);
addEventListener("DOMContentLoaded", () => {
  for (const address of presentHeadlines()) sent.add(address);
  isParsed = true;
  hasScripts ||= Boolean(document.querySelector("[onanimationend], [ontransitionend]"));
});
addEventListener("scroll", () => ([hasScrolled, census] = [true, null]), { capture: true, once: true });
addEventListener("error", noteThrow);
addEventListener("unhandledrejection", noteThrow);
// A framework that catches an error, and shows an apology in place of a column, reports it here.
wrap(console, "error", { apply: (original, target, values) => (noteThrow(), Reflect.apply(original, target, values)) });

wrap(EventTarget.prototype, "addEventListener", {
  apply(original, target, values) {
    watchesScroll ||= values[0] === "scroll";
    return Reflect.apply(original, target, values);
  },
});

// A closed shadow root shows a reader just what an open one does.
wrap(Element.prototype, "attachShadow", {
  apply(original, host, [options]) {
    const root = original.call(host, { ...options, mode: "open" });
    shadowRoots.push(root);
    mutations.observe(root, CHANGES);
    return root;
  },
});

// What has come into view stays in view, so that the page does not take it down again as we scroll on.
wrap(window, "IntersectionObserver", {
  construct(original, [callback, ...rest], target) {
    const arrived = new WeakSet();
    const isNews = (entry) => (entry.isIntersecting ? arrived.add(entry.target) : !arrived.has(entry.target));
    function filtered(entries, observer) {
      const kept = entries.filter(isNews);
      if (kept.length) callback.call(this, kept, observer);
    }
    return Reflect.construct(original, [filtered, ...rest], target);
  },
});

const topOf = (element) => (element ? element.offsetTop + topOf(element.offsetParent) : 0);

function countLinks() {
  const links = selectAll("a[href]");
  for (const link of links) addresses.add(addressOf(link));
  const headlines = links.filter(isHeadline);
  for (const link of hasScrolled ? headlines : []) if (!passed.has(addressOf(link))) passed.set(addressOf(link), topOf(link));
  return { links: links.length, headlines: headlines.length };
}

// At how many heights the page had headlines, while it was scrolled, that are gone again. A ticker's are at one.
function droppedRows() {
  const gone = new Set(passed.keys()).difference(presentHeadlines());
  return new Set([...gone].map((address) => passed.get(address))).size;
}

// Whether scripts have taken down the server's headlines and put no others in their place.
// Healthy pages drop a few, so it takes a large share, a whole column, or a script that threw.
function wasEmptied() {
  const present = presentHeadlines();
  const fewer = sent.size - present.size;
  const leftBlank = (address) => removedFrom.get(address)?.isConnected && !headlinesIn(removedFrom.get(address)).length;
  const blanks = [...sent.difference(present)].filter(leftBlank).length;
  return blanks >= (lastThrow > 0 ? 1 : COLUMN) || (fewer > 0 && (threwAtRemoval || fewer >= EMPTIED_SHARE * sent.size));
}
