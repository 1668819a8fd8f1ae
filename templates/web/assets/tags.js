// Puts each box's tag where it hides no text, at whatever size the screenshot is shown.
// A tag that finds no such place shows only while its box has the pointer or the focus.

const SAMPLING = 0.5; // the screenshot is read at half its size, where small print still has sharp edges
const SHARP_EDGE = 48; // of 255, between neighbouring pixels. Letters have many such edges; photos and ground have few
const MAX_INK = 0.03; // the share of a tag's pixels that may be sharp edges: a rule passes, but no word does
const MAX_PHOTO_INK = 0.1; // the same in the corner of a teaser that has a picture
const MARGIN = 2; // screen pixels from a box to its outline

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const within = (a, b) => a.x >= b.left && a.y >= b.top && a.x + a.width <= b.right && a.y + a.height <= b.bottom;

/** A function that gives the share of sharp edges in a rectangle of the shown screenshot. */
function inkMeter(shot, frame) {
  const scale = (SAMPLING * shot.dataset.width) / frame.width;
  const canvas = new OffscreenCanvas(Math.ceil(frame.width * scale), Math.ceil(frame.height * scale));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  for (const tile of shot.querySelectorAll("img")) {
    if (tile.naturalWidth) context.drawImage(tile, 0, tile.offsetTop * scale, canvas.width, tile.offsetHeight * scale);
  }
  return ({ x, y, width, height }) => {
    const area = [x - frame.x, y - frame.y, width, height].map((length) => Math.ceil(length * scale));
    const pixels = context.getImageData(...area);
    let edges = 0;
    for (let green = 5; green < pixels.data.length; green += 4) {
      const startsRow = green % (4 * pixels.width) === 1;
      if (!startsRow && Math.abs(pixels.data[green] - pixels.data[green - 4]) > SHARP_EDGE) edges++;
    }
    return edges / (pixels.width * pixels.height);
  };
}

/** The places where a tag of this size touches its box, the clearest first, each with the ink that it may cover. */
function placesFor(box, { width, height }, hasPicture) {
  const [left, right, top, bottom] = [box.left, box.right - width, box.top, box.bottom - height];
  const [before, after] = [box.left - width - MARGIN, box.right + MARGIN];
  const [above, below] = [box.top - height - MARGIN, box.bottom + MARGIN];
  const outside = [[before, top], [left, above], [after, top], [right, above], [before, bottom], [after, bottom], [right, below], [left, below]];
  const inside = [[left, top], [right, top], [right, bottom], [left, bottom]];
  const places = (corners, maxInk) => corners.map(([x, y]) => ({ x, y, width, height, maxInk }));
  if (hasPicture) return [...places(inside.slice(0, 2), MAX_PHOTO_INK), ...places(outside, MAX_INK), ...places(inside, MAX_PHOTO_INK)];
  return [...places(outside, MAX_INK), ...places(inside, 0)];
}

function placeTags(shot) {
  const frame = shot.getBoundingClientRect();
  const tags = [...shot.querySelectorAll(".tags")];
  if (!frame.width || !frame.height) return;
  const sizesAs = (form) => {
    for (const tag of tags) tag.dataset.form = form;
    return tags.map((tag) => tag.getBoundingClientRect());
  };
  const sizes = { full: sizesAs("full"), short: sizesAs("short") };
  const boxes = tags.map((tag) => tag.parentElement.getBoundingClientRect());
  const ink = inkMeter(shot, frame);
  const taken = [...boxes];
  tags.forEach((tag, number) => {
    const box = boxes[number];
    const isFree = (place) => within(place, frame) && !taken.some((other) => other !== box && overlap(place, other));
    const hasPicture = tag.parentElement.matches(".pictured");
    const placesAs = (form) => placesFor(box, sizes[form][number], hasPicture).map((place) => ({ ...place, form }));
    const places = [...placesAs("full"), ...placesAs("short")];
    const free = places.filter(isFree);
    // Failing a blank place, one outside all boxes may hide a byline or a summary, but never a headline.
    const place = free.find((each) => ink(each) <= each.maxInk) ?? free.findLast((each) => !overlap(each, box));
    tag.dataset.form = place?.form ?? "crowded";
    if (place) taken.push(place);
    tag.style.translate = place ? `${place.x - box.x}px ${place.y - box.y}px` : "";
  });
}

const waiting = new Set();

function placeSoon(shot) {
  if (!waiting.size) {
    requestAnimationFrame(() => {
      waiting.forEach(placeTags);
      waiting.clear();
    });
  }
  waiting.add(shot);
}

const sizeWatch = new ResizeObserver((entries) => entries.forEach(({ target }) => placeSoon(target)));

function watchScreenshots() {
  sizeWatch.disconnect();
  for (const shot of document.querySelectorAll(".panes .shot")) sizeWatch.observe(shot);
}

document.addEventListener("load", ({ target }) => target.matches(".panes .shot img") && placeSoon(target.parentElement), true);
document.addEventListener("shown", watchScreenshots);
watchScreenshots();
