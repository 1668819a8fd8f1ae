// Puts each box's tag where it hides no text, at whatever size the screenshot is shown.
// A tag that finds no such place shows only while its box has the pointer or the focus.

const SAMPLING = 0.5; // the screenshot is read at half its size, where small print still has sharp edges
// Two neighbouring pixels that differ by this much, of 255, are taken for the edge of a letter.
const EDGE_ON_GROUND = 48;
const EDGE_ON_PHOTO = 96; // a photo has weaker edges of its own
const MARGIN = 2; // screen pixels from a box to its outline

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const within = (a, b) => a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;

function rectangleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

const canvases = new WeakMap(); // by screenshot

/** The canvas that a screenshot's tiles are drawn on as they load. */
function canvasOf(shot) {
  if (!canvases.has(shot)) {
    const canvas = new OffscreenCanvas(Math.ceil(SAMPLING * shot.dataset.width), Math.ceil(SAMPLING * shot.dataset.height));
    canvases.set(shot, canvas.getContext("2d", { willReadFrequently: true }));
  }
  return canvases.get(shot);
}

/** How many edges of letters there are at a place. `frame` is where the canvas's screenshot is shown. */
function inkAt({ x, y, width, height, edge }, context, frame) {
  const scale = context.canvas.width / frame.width;
  const area = [x - frame.x, y - frame.y, width, height].map((length) => Math.ceil(length * scale));
  const { data, width: columns } = context.getImageData(...area);
  let edges = 0;
  for (let green = 5; green < data.length; green += 4) {
    const startsRow = green % (4 * columns) === 1;
    if (!startsRow && Math.abs(data[green] - data[green - 4]) > edge) edges++;
  }
  return edges;
}

/** The places where a tag of this size touches its box, the clearest first, each with what counts as an edge there. */
function placesFor(box, { width, height }, hasPicture) {
  const [left, right, top, bottom] = [box.x, box.x + box.width - width, box.y, box.y + box.height - height];
  const [before, after, above] = [left - width - MARGIN, right + width + MARGIN, top - height - MARGIN];
  const outside = [[before, top], [left, above], [after, top], [right, above], [before, bottom], [after, bottom]];
  const inside = [[left, top], [right, top], [right, bottom], [left, bottom]];
  const places = (corners, edge) => corners.map(([x, y]) => ({ x, y, width, height, edge }));
  if (!hasPicture) return places([...outside, ...inside], EDGE_ON_GROUND);
  const [topLeft, ...otherCorners] = places(inside, EDGE_ON_PHOTO);
  const [beside, over, ...further] = places(outside, EDGE_ON_GROUND);
  return [topLeft, beside, over, ...otherCorners, ...further];
}

/** The last resort: below its box, a tag may seem to belong to the next one. */
const placeBelow = (box, { width, height }) => ({ x: box.x + box.width - width, y: box.y + box.height + MARGIN, width, height, edge: EDGE_ON_GROUND });

/** Place the tags of a screenshot, or only those of the boxes on one of its tiles. */
function placeTags(shot, part = shot) {
  const [frame, area] = [rectangleOf(shot), rectangleOf(part)];
  if (!frame.width || !frame.height) return;
  const all = [...shot.querySelectorAll(".tags")];
  const tags = all.filter((tag) => overlap(rectangleOf(tag.parentElement), area));
  const others = all.filter((tag) => !tags.includes(tag)).flatMap((tag) => [tag, tag.parentElement].map(rectangleOf));
  const sizesAs = (form) => {
    for (const tag of tags) tag.dataset.form = form;
    return tags.map(rectangleOf);
  };
  const [full, short, rank] = ["full", "short", "rank"].map(sizesAs);
  const boxes = tags.map((tag) => rectangleOf(tag.parentElement));
  const context = canvasOf(shot);
  const ink = (place) => inkAt(place, context, frame);
  const taken = [...boxes, ...others, ...[...shot.querySelectorAll(".fold span")].map(rectangleOf)];
  tags.forEach((tag, number) => {
    const box = boxes[number];
    const hasPicture = tag.parentElement.matches(".pictured");
    const inForm = (form, places) => places.map((place) => ({ ...place, form }));
    const places = [
      ...inForm("full", placesFor(box, full[number], hasPicture)),
      ...inForm("short", [...placesFor(box, short[number], hasPicture), placeBelow(box, short[number])]),
      ...inForm("rank", [...placesFor(box, rank[number], hasPicture), placeBelow(box, rank[number])]),
    ];
    const isFree = (place) => within(place, frame) && !taken.some((other) => other !== box && overlap(place, other));
    // Failing a blank place, one outside all boxes may hide a byline or a summary, but never a headline.
    const leastInked = () => places.filter((each) => isFree(each) && !overlap(each, box)).sort((a, b) => ink(a) - ink(b))[0];
    const place = places.find((each) => isFree(each) && !ink(each)) ?? leastInked();
    tag.dataset.form = place?.form ?? "crowded";
    tag.style.translate = place ? `${place.x - box.x}px ${place.y - box.y}px` : "";
    if (place) taken.push(place);
  });
}

const tilesRead = new WeakSet();

/** Draw a tile on its canvas, and move the tags off its text. From a blob it decodes without holding up the page. */
async function readTile(tile) {
  if (!tile.complete || !tile.naturalWidth || tilesRead.has(tile)) return;
  tilesRead.add(tile);
  const shot = tile.parentElement;
  const context = canvasOf(shot);
  const size = { resizeWidth: context.canvas.width, resizeHeight: Math.ceil(SAMPLING * tile.dataset.height), resizeQuality: "medium" };
  const cached = await fetch(tile.src).catch(() => null);
  if (!cached?.ok) return;
  context.drawImage(await createImageBitmap(await cached.blob(), size), 0, SAMPLING * tile.dataset.top);
  placeTags(shot, tile);
  shot.classList.remove("unread");
}

const sizeWatch = new ResizeObserver((entries) => entries.forEach(({ target }) => placeTags(target)));

function watchScreenshots() {
  sizeWatch.disconnect();
  for (const shot of document.querySelectorAll(".panes .shot")) sizeWatch.observe(shot);
  document.querySelectorAll(".panes .shot img").forEach(readTile);
}

document.addEventListener("load", ({ target }) => target.matches(".panes .shot img") && readTile(target), true);
document.addEventListener("error", ({ target }) => target.closest(".shot")?.classList.remove("unread"), true);
document.addEventListener("shown", watchScreenshots);
watchScreenshots();
