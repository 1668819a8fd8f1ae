// Lists the frame's drawn elements, texts and pictures in document order, and all of its links.
// `kept` has the nodes at the same positions as their rows, for the hit tests and for drawing templates.
// Needs geometry.js and addresses.js. teasers/survey.py names the columns of each row.

const SMALLEST_PICTURE = 24;
const PICTURE_TAGS = new Set(["img", "video", "canvas", "svg", "iframe", "object", "embed"]);
const LAZY_PICTURE = "img, picture, [data-bg], [data-background], [data-background-image], [data-bgset], [data-src]";
const SMALLEST_CARD = 60;  // px high; a lower transparent link is an item of a ticker that waits its turn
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

// The place of a picture that a script has yet to load.
const isEmptySlot = element => !element.firstElementChild && element.matches(LAZY_PICTURE) && !(element.naturalWidth > 1)
  && !element.textContent.trim();

// A transparent link that is laid over a whole card, as opposed to a slide that is faded out.
function isClearOverlay(element, style) {
  if (!element.matches("a[href]") || style.position !== "absolute" || style.pointerEvents === "none") return false;
  const card = element.offsetParent, height = element.offsetHeight;
  const fillsCard = card && height >= 0.9 * card.offsetHeight && element.offsetWidth >= 0.9 * card.offsetWidth;
  return fillsCard && height >= SMALLEST_CARD && !element.querySelector(":not(span)");
}

function pictureAddress(element, style) {
  const tag = element.localName;
  if (tag === "img") return element.currentSrc || element.src;
  if (tag === "video") return element.poster;
  if (PICTURE_TAGS.has(tag)) return "";
  if (style.backgroundImage === "none") return isEmptySlot(element) ? "" : null;
  if (style.backgroundRepeat === "repeat-x") return null;
  return /url\("(.*?)"\)/.exec(style.backgroundImage)?.[1] ?? null;
}

const isClear = colour => colour.startsWith("rgba") && colour.endsWith(", 0)");
const isInked = style => !isClear(style.color) || style.backgroundClip === "text";

// The rectangle of a link whose ::before, ::after or empty child is stretched over its card.
function stretchedRect(link, clip) {
  if (!link.checkVisibility({visibilityProperty: true})) return null;
  const isLifted = (element, pseudo) => getComputedStyle(element, pseudo).position === "absolute";
  const child = [...link.children].find(each => !each.firstChild && isLifted(each));
  const cover = isLifted(link, "::before") || isLifted(link, "::after") ? link.offsetParent : child;
  return cover ? clipTo(edges(cover.getBoundingClientRect()), clip) : null;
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
  const isTransparent = style.opacity === "0";
  const isHidden = display === "none" || isTransparent && !isEmptySlot(element) && !isClearOverlay(element, style);
  if (isHidden) return noteHiddenLinks(element);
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
  if (PICTURE_TAGS.has(tag) || isTransparent) noteHiddenLinks(element);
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
