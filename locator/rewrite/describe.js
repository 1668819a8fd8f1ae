// How some of the survey's texts and pictures are drawn: argument.texts and argument.pictures are their indices.

const TEXT_STYLES = [
  "font-family", "font-size", "font-weight", "font-style", "font-stretch", "font-variant", "font-kerning",
  "font-feature-settings", "font-variation-settings", "font-optical-sizing", "font-size-adjust", "text-rendering",
  "letter-spacing", "word-spacing", "text-transform", "text-shadow", "-webkit-text-stroke-width", "direction",
  "writing-mode",
];
const UNDERLINE_STYLES = ["text-decoration", "text-underline-offset"];
const PICTURE_STYLES = ["object-fit", "object-position", "border-radius", "filter", "padding", "border"];
const BACKDROP_STYLES = ["background", "border-radius", "filter"];
const UNSET = new Set(["normal", "none", "auto", "0px", "ltr", "horizontal-tb", ""]);
const ELLIPSIS = 1.3;  // em: the most that one takes from the end of a line

function css(style, names) {
  let text = "";
  for (const name of names) {
    const value = style.getPropertyValue(name);
    if (!UNSET.has(value)) text += `${name}:${value};`;
  }
  return text;
}

function remembered(compute) {
  const known = new Map();
  return key => known.get(key) ?? known.set(key, compute(key)).get(key);
}

// [red, green, blue, alpha] of any CSS colour. A canvas converts those that are not written as rgb().
const channels = remembered(colour => {
  if (colour.startsWith("rgb")) return [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4);
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.fillStyle = colour;
  pen.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
});

const drawnParent = element => element.assignedSlot ?? element.parentElement ?? element.parentNode.host;

const colourBehind = remembered(element => {
  if (!element) return [255, 255, 255];
  const [red, green, blue, alpha] = channels(getComputedStyle(element).backgroundColor);
  const below = alpha < 1 ? colourBehind(drawnParent(element)) : [0, 0, 0];
  return [red, green, blue].map((value, at) => Math.round(alpha * value + (1 - alpha) * below[at]));
});

// An underline is not inherited: it is drawn across the text of the element that sets it.
const underline = remembered(element => {
  if (!element) return "";
  const style = getComputedStyle(element);
  if (style.textDecorationLine !== "none") return css(style, UNDERLINE_STYLES);
  const standsApart = style.position === "absolute" || style.float !== "none" || style.display.startsWith("inline-");
  return standsApart ? "" : underline(drawnParent(element));
});

// The rectangles of the nearest element that paints a colour behind this one: a badge, a highlight, the card.
const plates = remembered(element => {
  if (!element) return [];
  const paints = channels(getComputedStyle(element).backgroundColor)[3] > 0;
  return paints ? [...element.getClientRects()].map(edges) : plates(drawnParent(element));
});

function rectsOf(node, start, end) {
  textRange.setStart(node, start);
  textRange.setEnd(node, end);
  return [...textRange.getClientRects()].filter(rect => rect.width).map(edges);
}

// The furthest end, up to `limit`, of a stretch from `start` whose rectangles pass `fits`. By bisection.
function furthest(node, start, limit, fits) {
  if (fits(rectsOf(node, start, limit))) return limit;
  let end = start + 1;
  while (limit - end > 1) {
    const middle = (end + limit) >> 1;
    if (fits(rectsOf(node, start, middle))) end = middle; else limit = middle;
  }
  return end;
}

function lineOf(node, start, end, clip) {
  const text = node.data.slice(start, end).trimEnd();
  const rect = rectsOf(node, start, start + text.length).reduce(around, null);
  const words = text.replace(/[ \t\r\n]+/g, " ").replace(/\xad$/, "-").toWellFormed();
  return {start, end, text: words, rect, seen: rect && clipTo(rect, clip)};
}

function linesOf(node, clip, isVertical) {
  const across = isVertical ? 0 : 1, lines = [];
  const isOneLine = rects => rects.every(rect => Math.abs(rect[across] - rects[0][across]) < 2);
  for (let start = 0; ; start = lines.at(-1).end) {
    start += /^[ \t\r\n\xad]*/.exec(node.data.slice(start))[0].length;
    if (start === node.length) return lines.filter(line => line.rect);
    lines.push(lineOf(node, start, furthest(node, start, node.length, isOneLine), clip));
  }
}

// Where a text is cut short, the page may show an ellipsis in place of its last letters. Those are left out.
function seenLines(node, clip, style, isVertical) {
  const all = linesOf(node, clip, isVertical), lines = all.filter(line => line.seen), last = lines.at(-1);
  const overhang = rect => style.direction === "rtl" ? clip[0] - rect[0] : rect[2] - clip[2];
  const isCut = Boolean(last) && (last !== all.at(-1) || overhang(last.rect) > 0.5);
  if (isCut && !isVertical) {
    const leavesRoom = rects => rects.every(rect => overhang(rect) < -ELLIPSIS * parseFloat(style.fontSize));
    lines[lines.length - 1] = lineOf(node, last.start, furthest(node, last.start, last.end, leavesRoom), clip);
  }
  return {lines: lines.filter(line => line.seen), isCut};
}

const textLook = remembered(element => {
  const style = getComputedStyle(element), fill = channels(style.webkitTextFillColor);
  return {
    css: css(style, TEXT_STYLES) + underline(element) + (style.textAlign === "justify" ? "text-align-last:justify;" : ""),
    font: style.fontFamily,
    colour: fill[3] ? fill : channels(style.color),
    behind: colourBehind(element),
    plates: plates(element),
    language: element.closest("[lang]")?.getAttribute("lang") ?? "",
    isVertical: style.writingMode !== "horizontal-tb",
    isRightToLeft: style.direction === "rtl",
  };
});

// An icon drawn by CSS, as opposed to the empty box that stretches a link over its card.
const isDecorated = remembered(element => {
  const after = getComputedStyle(element, "::after");
  const isBlank = after.content === '""' && (after.position === "absolute" || after.clear === "both");
  return getComputedStyle(element).backgroundImage !== "none" || after.content !== "none" && !isBlank;
});

// Whether a time, a count or an icon may follow the line that ends a text.
function isFollowed(node, [left, top, right, bottom]) {
  const reach = bottom - top, beside = [left - reach, top + reach / 4, right + reach, bottom - reach / 4];
  const rectOf = each => each.nodeType === Node.ELEMENT_NODE ? edges(each.getBoundingClientRect()) : textRect(each, beside);
  for (let depth = 0; depth < 4 && node.parentElement; depth++, node = node.parentElement) {
    if (isDecorated(node.parentElement)) return true;
    for (let next = node.nextSibling, count = 0; next && count < 4; next = next.nextSibling, count++) {
      const rect = rectOf(next);
      if (rect && clipTo(rect, beside)) return true;
    }
  }
  return false;
}

function describeText({node, element, clip}) {
  const look = textLook(element), {lines, isCut} = seenLines(node, clip, getComputedStyle(element), look.isVertical);
  return {...look, lines, isCut, isFollowed: lines.length > 0 && isFollowed(node, lines.at(-1).rect)};
}

function describePicture({element, address}) {
  const style = getComputedStyle(element), tag = element.localName;
  const isImage = tag === "img" ? element.naturalWidth > 0 : tag === "video";
  const isBackdrop = tag !== "img" && tag !== "video" && address;
  return {
    rect: edges(element.getBoundingClientRect()),
    address: isImage ? address : "",
    css: isBackdrop ? css(style, BACKDROP_STYLES) : isImage ? css(style, PICTURE_STYLES) : "",
    backdrop: isBackdrop ? address : "",
    behind: colourBehind(element),
  };
}

const {texts, pictures} = window.locatorSurvey;
return JSON.stringify({
  texts: argument.texts.map(index => describeText(texts[index])),
  pictures: argument.pictures.map(index => describePicture(pictures[index])),
});
