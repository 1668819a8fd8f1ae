// Arithmetic on boxes: {x, y, width, height} in the screenshot's pixels.

const SMALLEST = 4;
const clamp = (value, low, high) => Math.round(Math.max(low, Math.min(high, value)));

export const area = box => box.width * box.height;

// The nearest box of whole pixels that lies on the page.
export function keptOn(page, box) {
  const width = clamp(box.width, SMALLEST, page.width), height = clamp(box.height, SMALLEST, page.height);
  return {x: clamp(box.x, 0, page.width - width), y: clamp(box.y, 0, page.height - height), width, height};
}

// `box` with the named sides (of "nesw") pulled by dx and dy, or moved whole when none is named.
export function pulled(page, box, sides, dx, dy) {
  if (!sides) return keptOn(page, {...box, x: box.x + dx, y: box.y + dy});
  const edge = (side, at, shift, limit) => clamp(at + (sides.includes(side) ? shift : 0), 0, limit);
  const xs = [edge("w", box.x, dx, page.width), edge("e", box.x + box.width, dx, page.width)];
  const ys = [edge("n", box.y, dy, page.height), edge("s", box.y + box.height, dy, page.height)];
  return keptOn(page, {x: Math.min(...xs), y: Math.min(...ys), width: Math.abs(xs[1] - xs[0]), height: Math.abs(ys[1] - ys[0])});
}

function iou(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  const shared = Math.max(0, width) * Math.max(0, height);
  return shared / (area(a) + area(b) - shared);
}

// The link that `box` covers best, if it touches any.
export function linkUnder(box, links) {
  const touched = links.filter(link => iou(box, link.box) > 0);
  return touched.sort((a, b) => iou(box, b.box) - iou(box, a.box))[0];
}
