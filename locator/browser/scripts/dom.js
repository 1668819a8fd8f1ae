// Helpers for the other scripts in this folder. Several form one library, which each of our worlds loads (see devtools.py).

const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? element.getRootNode().host;

function* ancestry(element) {
  for (; element; element = parentOf(element)) yield element;
}

function holds(ancestor, element) {
  for (const each of ancestry(element)) if (each === ancestor) return true;
  return false;
}

// The document and every shadow root in it.
function allRoots() {
  const roots = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) if (walker.currentNode.shadowRoot) roots.push(walker.currentNode.shadowRoot);
  }
  return roots;
}

const selectAll = (selector, roots = allRoots()) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);

function force(element, styles) {
  for (const [name, value] of Object.entries(styles)) element.style.setProperty(name, value, "important");
}

function isShown(element) {
  while (!element.checkVisibility() && parentOf(element) && getComputedStyle(element).display === "contents") {
    element = parentOf(element);
  }
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

const isFloating = (element) => [...ancestry(element)].some((each) => /fixed|sticky/.test(getComputedStyle(each).position));

const pageScroller = () => document.scrollingElement ?? document.documentElement;

// The window itself has little or nothing to scroll to.
const isOneScreen = () => pageScroller().scrollHeight < 1.5 * innerHeight;

// A link that reads like news, unlike a menu entry or the small print of a wall.
function isHeadline(link) {
  if (/privacy|cookie|consent|terms|policy|captcha|cloudflare/i.test(link.href) && !/\d{4}/.test(link.pathname))
    return false;
  const text = link.textContent.replace(/\s+/g, " ").trim();
  const wideLetters = text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0;
  return text.length + 2 * wideLetters >= 20 || (link.querySelector("img")?.width >= 200 && link.pathname?.length > 1);
}

// A short name for the record, such as `div#consent "We use cookies"`.
function describe(element) {
  const [id, firstClass] = [element.getAttribute("id"), element.classList[0]];
  const name = element.localName + (id ? `#${id}` : firstClass ? `.${firstClass}` : "");
  const text = (element.innerText ?? "").replace(/\s+/g, " ").trim();
  return (name.slice(0, 60) + (text ? ` "${text.slice(0, 60)}"` : "")).toWellFormed();
}
