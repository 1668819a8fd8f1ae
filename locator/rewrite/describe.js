// How some of the survey's texts and pictures are drawn: argument.texts and argument.pictures are their indices.

const TEXT_STYLES = [
  "font-family", "font-size", "font-weight", "font-style", "font-stretch", "font-variant", "font-kerning",
  "font-feature-settings", "font-variation-settings", "font-optical-sizing", "font-size-adjust", "text-rendering",
  "letter-spacing", "word-spacing", "text-transform", "text-shadow", "-webkit-text-stroke-width", "direction",
];
const UNDERLINE_STYLES = ["text-decoration", "text-underline-offset"];
const PICTURE_STYLES = ["object-fit", "object-position", "border-radius", "filter", "padding", "border"];
const BACKDROP_STYLES = ["background", "border-radius", "filter"];
const UNSET = new Set(["normal", "none", "auto", "0px", "ltr", ""]);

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

function rectsOf(node, start, end) {
  textRange.setStart(node, start);
  textRange.setEnd(node, end);
  return [...textRange.getClientRects()].filter(rect => rect.width);
}

// The offset at which the line that starts at `start` ends, by bisection.
function lineEnd(node, start) {
  const isOneLine = rects => rects.every(rect => Math.abs(rect.top - rects[0].top) < 2);
  let [fits, tooFar] = [start + 1, node.length];
  if (isOneLine(rectsOf(node, start, tooFar))) return tooFar;
  while (tooFar - fits > 1) {
    const middle = (fits + tooFar) >> 1;
    if (isOneLine(rectsOf(node, start, middle))) fits = middle; else tooFar = middle;
  }
  return fits;
}

function linesOf(node, clip) {
  const lines = [];
  for (let start = 0, end; start < node.length; start = end) {
    start += /^[ \t\r\n\xad]*/.exec(node.data.slice(start))[0].length;
    if (start === node.length) break;
    end = lineEnd(node, start);
    const text = node.data.slice(start, end).trimEnd();
    const rect = rectsOf(node, start, start + text.length).map(edges).reduce(around, null);
    const seen = rect && clipTo(rect, clip);
    if (seen) lines.push({text: text.replace(/[ \t\r\n]+/g, " ").replace(/\xad$/, "-").toWellFormed(), rect, seen});
  }
  return lines;
}

function describeText({node, element, clip}) {
  const style = getComputedStyle(element);
  const fill = channels(style.webkitTextFillColor);
  return {
    lines: linesOf(node, clip),
    css: css(style, TEXT_STYLES) + underline(element) + (style.textAlign === "justify" ? "text-align-last:justify;" : ""),
    colour: fill[3] ? fill : channels(style.color),
    behind: colourBehind(element),
    language: element.closest("[lang]")?.getAttribute("lang") ?? "",
  };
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
