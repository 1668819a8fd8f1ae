// Arithmetic on boxes: {x, y, width, height} in the screenshot's pixels.

const SMALLEST = 4;
const MOSTLY = 0.6;  // of the smaller of a box and a link, must lie in the other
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

// `box` with one of x, y, width and height set. The other three stay, so that a slip of the finger can be taken back.
export function withField(page, box, name, value) {
  const most = {x: page.width - box.width, y: page.height - box.height, width: page.width - box.x, height: page.height - box.y};
  return keptOn(page, {...box, [name]: Math.min(value, most[name])});
}

function shared(a, b) {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

const iou = (a, b) => shared(a, b) / (area(a) + area(b) - shared(a, b));

// The link that `box` was drawn round, or inside. One that it only grazes does not count.
export function linkUnder(box, links) {
  const covered = links.filter(link => shared(box, link.box) > MOSTLY * Math.min(area(box), area(link.box)));
  return covered.sort((a, b) => iou(box, b.box) - iou(box, a.box))[0];
}
