// Lists the frame's drawn elements, texts and pictures in document order, and all of its links. Needs geometry.js.
// `kept` has the nodes at the same positions as their rows, for the hit tests and for drawing templates.

const SMALLEST_PICTURE = 24;
const PICTURE_TAGS = new Set(["img", "video", "canvas", "svg", "iframe", "object", "embed"]);
const kept = {elements: [], texts: [], pictures: []};
const elements = [], texts = [], pictures = [], links = new Map();

function noteLink(element) {
  const href = element.getAttribute("href") ?? element.getAttribute("data-href");
  const url = href === null || href.startsWith("#") && !/^#[!/]/.test(href) ? null : URL.parse(href, base);
  if (url && /^(https?|file):$/.test(url.protocol)) links.set(element, url.href);
  return links.get(element) ?? null;
}

const isLink = element => element.matches("a[href], area[href], [role=link][data-href]");

function noteHiddenLinks(root) {
  for (const element of [root, ...root.querySelectorAll("*")]) {
    if (element.matches?.("[href], [data-href]") && isLink(element)) noteLink(element);
    if (element.shadowRoot) noteHiddenLinks(element.shadowRoot);
  }
}

function pictureAddress(element, style) {
  const tag = element.localName;
  if (tag === "img") return element.currentSrc || element.src;
  if (tag === "video") return element.poster;
  return PICTURE_TAGS.has(tag) ? "" : style.backgroundRepeat === "repeat-x" ? null : /url\("(.*?)"\)/.exec(style.backgroundImage)?.[1] ?? null;
}

const isInked = style => !/, 0\)$/.test(style.color) || !style.color.startsWith("rgba") || style.backgroundClip === "text";

// An empty link whose ::before or ::after is stretched over its card.
function stretchedRect(link, clip) {
  const isStretched = pseudo => getComputedStyle(link, pseudo).position === "absolute";
  const card = link.checkVisibility({visibilityProperty: true}) && ["::before", "::after"].some(isStretched) && link.offsetParent;
  return card ? clipTo(edges(card.getBoundingClientRect()), clip) : null;
}

function visit(element, parent, inherited) {
  const style = getComputedStyle(element), display = style.display, tag = element.localName;
  if (display === "none" || style.opacity === "0") return noteHiddenLinks(element);
  const [clip, clips] = clipsOf(element, style, inherited);
  const index = elements.length;
  const isShown = () => style.visibility === "visible" && (display === "contents" || element.checkVisibility());
  const seenRect = () => isShown() ? clipTo(edges(element.getBoundingClientRect()), clip) : null;
  const href = (tag === "a" || element.hasAttribute("data-href")) && isLink(element) ? noteLink(element) : null;
  const hints = [element.getAttribute("class"), element.getAttribute("id"), element.getAttribute("data-testid"), href && element.getAttribute("rel")];
  const label = href ? element.getAttribute("aria-label") || element.getAttribute("title") : null;
  const isInline = display === "inline" || display === "contents";
  const row = [parent, tag, element.getAttribute("role"), hints.join(" "), isInline, href, href && (seenRect() ?? stretchedRect(element, clip)), label, texts.length];
  elements.push(row);
  kept.elements.push(element);
  if (tag === "map") noteHiddenLinks(element);

  const address = PICTURE_TAGS.has(tag) || style.backgroundImage !== "none" ? pictureAddress(element, style) : null;
  const slot = address === null ? null : seenRect();
  const whole = slot && element.getBoundingClientRect();
  if (slot && Math.min(whole.width, whole.height) >= SMALLEST_PICTURE) {
    const isBackdrop = !PICTURE_TAGS.has(tag);
    const fills = !isBackdrop || style.backgroundSize !== "auto";
    pictures.push([index, slot, address.slice(0, 2000), element.getAttribute("alt") ?? "", isBackdrop, fills, [whole.width, whole.height]]);
    kept.pictures.push({element, rect: slot, address});
  }

  let font;
  if (PICTURE_TAGS.has(tag)) noteHiddenLinks(element);
  else for (const child of drawnChildren(element)) {
    if (child.nodeType === Node.ELEMENT_NODE) visit(child, index, clips);
    else if (child.nodeType === Node.TEXT_NODE && /\S/.test(child.data)) {
      font ??= isShown() && isInked(style) && [parseFloat(style.fontSize), +style.fontWeight, style.color];
      const rect = font && textRect(child, clips.flow);
      if (!rect) continue;
      texts.push([index, rect, child.data.replace(/\s+/g, " "), ...font]);
      kept.texts.push({node: child, element, rect, clip: clips.flow});
    }
  }
  if (element.shadowRoot) for (const child of element.children) if (!child.assignedSlot) noteHiddenLinks(child);
  row.push(texts.length, elements.length);
}

const base = document.baseURI;

function surveyFrame() {
  visit(document.documentElement, -1, pageClips());
  const rightToLeft = getComputedStyle(document.body ?? document.documentElement).direction === "rtl";
  return {found: {elements, texts, pictures, links: [...links.values()], rightToLeft}, nodes: kept};
}
