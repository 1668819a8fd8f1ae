// Some lists keep only the rows that are on screen, and use their elements again for the next ones.
// A reader has seen them all, so each is noted as it passes, and put back once the page's scripts are stopped.

const SAME_PLACE = 3; // px

// Where an element stands while nothing is scrolled.
function placeOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const scrolled = [...ancestry(parentOf(element))].reduce((sum, each) => sum + each.scrollTop, 0);
  return { x, y: y + scrolled, width, height };
}

// The largest element round a link that is no list of rows.
function rowOf(link) {
  const isList = (element) => !element || element === document.body || element.offsetHeight > 0.9 * innerHeight;
  return [...ancestry(link)].find((element) => isList(element.parentElement));
}

// After each step of scrolling.
function noteRows() {
  const rows = (window.locatorRows ??= new Map()); // by their links
  const isOnScreen = ({ top, bottom }) => bottom > 0 && top < innerHeight;
  const links = selectAll("a[href]").filter((link) => isOnScreen(link.getBoundingClientRect()) && isShown(link));
  for (const [row, own] of Map.groupBy(links.filter(isHeadline), rowOf)) {
    if (isFloating(row)) continue;
    const lists = [row.parentNode, ...ancestry(parentOf(row))]; // the nearest may be gone by the end
    rows.set(own[0].href, { element: row, html: row.outerHTML, lists, place: placeOf(row) });
  }
}

// Returns how many rows are gone for good, because other headlines have moved into their room.
async function restoreRows() {
  const links = selectAll("a[href]").filter(isShown);
  const present = new Set(links.map((link) => link.href));
  const shownRows = new Set(links.filter((link) => isHeadline(link) && !isFloating(link)).map(rowOf));
  const taken = [...shownRows].map((element) => ({ element, place: placeOf(element) }));
  const restored = [];
  let lost = 0;
  for (const [address, row] of window.locatorRows ?? []) {
    if (present.has(address)) continue;
    const rivals = taken.filter((each) => overlap(each.place, row.place));
    if (!rivals.length) {
      restored.push(putBack(row));
      taken.push(row);
    } else if (!rivals.some((rival) => takeTurns(rival, row))) lost += 1;
  }
  await Promise.allSettled(restored.flatMap((row) => [...row.querySelectorAll("img")].map((image) => image.decode())));
  return lost;
}

// Whether a small list, which we do not scroll, has much room below its last row: that is for rows yet to be drawn.
function hasUndrawnRows() {
  const holders = new Set([...document.links].filter(isHeadline).flatMap((link) => [...ancestry(link)]));
  const main = [pageScroller(), document.body, ...mainScrollers(true)];
  const lists = [...holders].filter((each) => each.clientHeight && each.scrollHeight > 3 * each.clientHeight && !main.includes(each));
  return lists.some((list) => {
    const bottoms = [...list.querySelectorAll("a, p, img")].map((each) => each.getBoundingClientRect().bottom);
    const filled = Math.max(...bottoms) - list.getBoundingClientRect().top + list.scrollTop;
    return /auto|scroll/.test(getComputedStyle(list).overflowY) && list.scrollHeight - filled > list.clientHeight;
  });
}

function overlap(a, b) {
  const shared = (start, length) => Math.min(a[start] + a[length], b[start] + b[length]) - Math.max(a[start], b[start]);
  return shared("x", "width") > Math.min(a.width, b.width) / 2 && shared("y", "height") > Math.min(a.height, b.height) / 2;
}

// As the items of a ticker or a slide show do.
function takeTurns(a, b) {
  const isSame = (side) => Math.abs(a.place[side] - b.place[side]) <= SAME_PLACE;
  return isSame("y") && (isSame("height") || a.element === b.element);
}

function putBack({ html, lists, place }) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const row = template.content.firstElementChild;
  for (const image of row.querySelectorAll("img")) image.loading = "eager";
  const size = { "box-sizing": "border-box", width: `${place.width}px`, height: `${place.height}px` };
  force(row, { ...size, position: "absolute", inset: "0 auto auto 0", margin: "0", transform: "none", translate: "none" });
  lists.find((list) => list.isConnected).append(row);
  const start = placeOf(row);
  force(row, { left: `${place.x - start.x}px`, top: `${place.y - start.y}px` });
  return row;
}
