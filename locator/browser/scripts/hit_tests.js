// Which of a survey's texts and pictures lie under something opaque. Needs geometry.js.
// A hit test must scroll, which is slow. So it is made only where the rectangles say that a cover may be.

const SAMPLE_POINTS = [[0.5, 0.5], [0.2, 0.25], [0.8, 0.75]];  // as shares of a rectangle's width and height
const COVER_TAGS = new Set(["img", "video", "canvas", "iframe"]);
const BAND_HEIGHT = 256;  // px; opaque rectangles are filed under each band of the page that they cross

function isOpaque(element) {
  const style = getComputedStyle(element);
  const paints = COVER_TAGS.has(element.localName) || style.backgroundColor.startsWith("rgb(") || style.backgroundImage.startsWith("url");
  return paints && element.checkVisibility({opacityProperty: true});
}

const areKin = (one, other) => one.contains(other) || other.contains(one);

function opaqueByBand(elements) {
  const bands = [], pageBottom = document.documentElement.scrollHeight;
  for (const element of elements.filter(isOpaque)) {
    const rect = edges(element.getBoundingClientRect());
    const last = Math.min(rect[3], pageBottom) / BAND_HEIGHT;
    for (let band = Math.max(0, Math.floor(rect[1] / BAND_HEIGHT)); band <= last; band++) (bands[band] ??= []).push({element, rect});
  }
  return bands;
}

function mayBeCovered(element, [x, y], bands) {
  const holdsPoint = ([left, top, right, bottom]) => left <= x && x <= right && top <= y && y <= bottom;
  return bands[Math.floor(y / BAND_HEIGHT)]?.some(cover => holdsPoint(cover.rect) && !areKin(cover.element, element));
}

function isCovered(element, [x, y]) {
  const before = element.getBoundingClientRect().top, start = scrollY;
  const ownStyle = element.getAttribute("style"), ignoresPointer = getComputedStyle(element).pointerEvents === "none";
  if (ignoresPointer) element.style.setProperty("pointer-events", "auto", "important");
  scrollBy({top: y - innerHeight / 2, behavior: "instant"});
  const stack = element.getRootNode().elementsFromPoint(x, y + element.getBoundingClientRect().top - before);
  scrollTo({top: start, behavior: "instant"});
  if (ignoresPointer) element.style.cssText = ownStyle ?? "";
  const depth = stack.findIndex(found => areKin(element, found));
  return stack.slice(0, Math.max(depth, 0)).some(isOpaque);
}

// The positions of the texts, and of the pictures, that are covered at every sample point.
function hitTests({elements, texts, pictures}) {
  const bands = opaqueByBand(elements);
  const coveredAmong = parts => parts.flatMap(({element, rect: [left, top, right, bottom]}, position) => {
    const points = SAMPLE_POINTS.map(([across, down]) => [left + across * (right - left), top + down * (bottom - top)]);
    const isUnder = points.every(point => mayBeCovered(element, point, bands)) && points.every(point => isCovered(element, point));
    return isUnder ? [position] : [];
  });
  return {texts: coveredAmong(texts), pictures: coveredAmong(pictures)};
}
