// The scripts in this folder run before the page's own, in their world, joined into one (see watcher.py).
// This one follows the document: when it last changed, and which links it has had.

const now = performance.now.bind(performance);
const wrap = (owner, name, handler) => (owner[name] = new Proxy(owner[name], handler));

const CHANGES = { subtree: true, childList: true, attributes: true, characterData: true };
const HEADLINE_LETTERS = 20;
const addresses = new Map(); // of every link that the page has had -> whether it came with scrolling
const heights = new Set();
const shadowRoots = [];
let [lastMutation, hasScripts, watchesScroll, hasScrolled] = [-1e6, false, false, false];
let requestsSent = 0; // for scripts and data, and to report on the reader
let census = null; // of the links; null when the document has changed since it was taken

const selectAll = (selector) => [document, ...shadowRoots].flatMap((root) => [...root.querySelectorAll(selector)]);
const isScript = (node) => node.localName === "script" && !/json|plain/.test(node.type);
const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

const mutations = new MutationObserver((records) => {
  if (document.readyState !== "loading") lastMutation = now();
  for (const record of records) {
    if (record.type !== "attributes" || record.attributeName === "href") census = null;
    for (const script of [...record.addedNodes].filter(isScript)) {
      hasScripts = true;
      if (script.src) requestsSent += 1;
    }
  }
});
mutations.observe(document, CHANGES);
addEventListener("DOMContentLoaded", () => {
  hasScripts ||= Boolean(document.querySelector("[onanimationend], [ontransitionend]"));
});
addEventListener("scroll", () => (hasScrolled = true), true);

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

function countLinks() {
  const links = selectAll("a[href]");
  for (const address of links.map((link) => link.getAttribute("href"))) {
    if (!addresses.has(address)) addresses.set(address, hasScrolled);
  }
  const headlines = links.filter((link) => link.textContent.trim().length >= HEADLINE_LETTERS);
  return { links: links.length, headlines: headlines.length };
}

// How many links came with scrolling, and how many of those the page has removed again.
function recycled() {
  const present = new Set(selectAll("a[href]").map((link) => link.getAttribute("href")));
  const came = [...addresses].filter(([, byScrolling]) => byScrolling);
  return { came: came.length, gone: came.filter(([address]) => !present.has(address)).length };
}
