// Lists the frame's drawn elements, texts and pictures in document order, and all of its links.
// `kept` has the nodes at the same positions as their rows, for the hit tests and for drawing templates.
// Needs geometry.js and addresses.js. teasers/survey.py names the columns of each row.

const SMALLEST_PICTURE = 24;
const PICTURE_TAGS = new Set(["img", "video", "canvas", "svg", "iframe", "object", "embed"]);
const kept = {elements: [], texts: [], pictures: []};
const elements = [], texts = [], pictures = [], links = new Map();
let spaceIsPending = false;  // white space or a <br> has come since the last text

function noteLink(element) {
  const url = addressOf(element);
  if (url) links.set(element, url);
  return url;
}

function noteHiddenLinks(root) {
  for (const element of [root, ...root.querySelectorAll("*")]) {
    if (element.matches?.(MAY_BE_LINK)) noteLink(element);
    if (element.shadowRoot) noteHiddenLinks(element.shadowRoot);
  }
}

function pictureAddress(element, style) {
  const tag = element.localName;
  if (tag === "img") return element.currentSrc || element.src;
  if (tag === "video") return element.poster;
  if (PICTURE_TAGS.has(tag)) return "";
  if (style.backgroundImage === "none" || style.backgroundRepeat === "repeat-x") return null;
  return /url\("(.*?)"\)/.exec(style.backgroundImage)?.[1] ?? null;
}

const isClear = colour => colour.startsWith("rgba") && colour.endsWith(", 0)");
const isInked = style => !isClear(style.color) || style.backgroundClip === "text";

// A link whose ::before or ::after is stretched over its card.
function stretchedRect(link, clip) {
  const isStretched = pseudo => getComputedStyle(link, pseudo).position === "absolute";
  const card = link.checkVisibility({visibilityProperty: true}) && ["::before", "::after"].some(isStretched) && link.offsetParent;
  return card ? clipTo(edges(card.getBoundingClientRect()), clip) : null;
}

// [size, weight, colour, face], where the face is whatever else sets one text apart from another.
function fontOf(style) {
  const face = [style.fontFamily.split(",")[0], style.fontStyle, style.textTransform, style.writingMode];
  return [parseFloat(style.fontSize), +style.fontWeight, style.color, face.join("|")];
}

function noteText(node, element, index, clip, font) {
  const lines = lineRects(node, clip);
  if (!lines.length) return;
  const text = ((spaceIsPending ? " " : "") + node.data).replace(/\s+/g, " ");
  const outerLines = lines.length > 1 ? [lines[0], lines.at(-1)] : null;
  const rect = lines.reduce(around);
  texts.push([index, rect, text, ...font, outerLines]);
  kept.texts.push({node, element, rect, clip});
  spaceIsPending = false;
}

function notePicture(element, index, slot, whole, address, alt, style) {
  const isBackdrop = !PICTURE_TAGS.has(element.localName);
  const isFitted = !isBackdrop || style.backgroundSize !== "auto";
  pictures.push([index, slot, address.slice(0, 2000), alt ?? "", isBackdrop, isFitted, [whole[2] - whole[0], whole[3] - whole[1]]]);
  kept.pictures.push({element, rect: slot, address});
}

// Each area of an image map is listed as a link that holds its part of the picture. Returns whether there was any.
function noteAreas(image, parent, slot, address, style) {
  const before = elements.length;
  for (const [area, whole] of areasOf(image)) {
    const url = noteLink(area), rect = clipTo(whole, slot);
    if (!url || !rect) continue;
    const index = elements.length, label = area.alt || area.title;
    elements.push([parent, "area", null, "", false, url, rect, label, false, texts.length, texts.length, index + 1]);
    kept.elements.push(image);
    notePicture(image, index, rect, whole, address, label, style);
  }
  return elements.length > before;
}

function visit(element, parent, inherited) {
  const style = getComputedStyle(element), display = style.display, tag = element.localName;
  if (display === "none" || style.opacity === "0") return noteHiddenLinks(element);
  const [clip, clips] = clipsOf(element, style, inherited);
  const index = elements.length;
  const isInline = display === "inline" || display === "contents";
  const isShown = () => style.visibility === "visible" && (display === "contents" || element.checkVisibility());
  const url = element.matches(MAY_BE_LINK) ? noteLink(element) : null;
  const address = pictureAddress(element, style);
  const whole = (url || address !== null || !isInline) && isShown() ? edges(element.getBoundingClientRect()) : null;
  const seen = whole && clipTo(whole, clip);
  const rect = url ? seen ?? stretchedRect(element, clip) : seen?.map(Math.round);
  const hints = ["class", "id", "data-testid", "rel"].map(name => element.getAttribute(name)).join(" ");
  const label = element.getAttribute("aria-label") || element.getAttribute("title") || element.getAttribute("alt");
  const row = [parent, tag, element.getAttribute("role"), hints, isInline, url, rect, label, !isClear(style.backgroundColor), texts.length];
  elements.push(row);
  kept.elements.push(element);
  if (tag === "br") spaceIsPending = true;
  if (tag === "map") noteHiddenLinks(element);

  if (address !== null && seen && Math.min(whole[2] - whole[0], whole[3] - whole[1]) >= SMALLEST_PICTURE) {
    const isMapped = element.useMap && noteAreas(element, index, seen, address, style);
    if (!isMapped) notePicture(element, index, seen, whole, address, element.getAttribute("alt"), style);
  }

  let font;
  if (PICTURE_TAGS.has(tag)) noteHiddenLinks(element);
  else for (const child of drawnChildren(element)) {
    if (child.nodeType === Node.ELEMENT_NODE) visit(child, index, clips);
    else if (child.nodeType !== Node.TEXT_NODE) continue;
    else if (!/\S/.test(child.data)) spaceIsPending ||= child.length > 0;
    else if (font ??= isShown() && isInked(style) && fontOf(style)) noteText(child, element, index, clips.flow, font);
  }
  if (element.shadowRoot) for (const child of element.children) if (!child.assignedSlot) noteHiddenLinks(child);
  row.push(texts.length, elements.length);
}

function surveyFrame() {
  visit(document.documentElement, -1, pageClips());
  const rightToLeft = getComputedStyle(document.body ?? document.documentElement).direction === "rtl";
  return {found: {elements, texts, pictures, links: [...links.values()], rightToLeft}, nodes: kept};
}
