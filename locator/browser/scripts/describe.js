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

// The offset at which the line that starts at `start` ends, by bisection.
function lineEnd(node, start, isVertical) {
  const across = isVertical ? 0 : 1;
  const isOneLine = rects => rects.every(rect => Math.abs(rect[across] - rects[0][across]) < 2);
  let [fits, tooFar] = [start + 1, node.length];
  if (isOneLine(rectsOf(node, start, tooFar))) return tooFar;
  while (tooFar - fits > 1) {
    const middle = (fits + tooFar) >> 1;
    if (isOneLine(rectsOf(node, start, middle))) fits = middle; else tooFar = middle;
  }
  return fits;
}

function linesOf(node, clip, isVertical) {
  const lines = [];
  for (let start = 0, end; start < node.length; start = end) {
    start += /^[ \t\r\n\xad]*/.exec(node.data.slice(start))[0].length;
    if (start === node.length) break;
    end = lineEnd(node, start, isVertical);
    const text = node.data.slice(start, end).trimEnd();
    const rect = rectsOf(node, start, start + text.length).reduce(around, null);
    const seen = rect && clipTo(rect, clip);
    if (seen) lines.push({text: text.replace(/[ \t\r\n]+/g, " ").replace(/\xad$/, "-").toWellFormed(), rect, seen});
  }
  return lines;
}

// Whether the element, or one round it, cuts its text short with an ellipsis.
const isCut = remembered(element => {
  if (!element) return false;
  const style = getComputedStyle(element), mayCut = style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";
  return mayCut && (element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + 4)
    || isCut(drawnParent(element));
});

const textLook = remembered(element => {
  const style = getComputedStyle(element), fill = channels(style.webkitTextFillColor);
  return {
    css: css(style, TEXT_STYLES) + underline(element) + (style.textAlign === "justify" ? "text-align-last:justify;" : ""),
    font: style.fontFamily,
    size: parseFloat(style.fontSize),
    colour: fill[3] ? fill : channels(style.color),
    behind: colourBehind(element),
    plates: plates(element),
    language: element.closest("[lang]")?.getAttribute("lang") ?? "",
    isCut: isCut(element),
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
  const look = textLook(element), lines = linesOf(node, clip, look.isVertical);
  return {...look, lines, isFollowed: lines.length > 0 && isFollowed(node, lines.at(-1).rect)};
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

const {texts, pictures} = window.locatorNodes;
return {
  texts: argument.texts.map(index => describeText(texts[index])),
  pictures: argument.pictures.map(index => describePicture(pictures[index])),
};
