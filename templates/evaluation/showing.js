// Draws the labels: their boxes on the screenshot, the list, the form and the count.

import {area} from "/boxes.js";
import {isUrl} from "/labels.js";

const HANDLES = ["nw", "n", "ne", "e", "se", "s", "sw", "w"];
const STATES = {proposed: "Proposed", confirmed: "Confirmed", draft: "Needs an http(s) URL"};

const byId = id => document.getElementById(id);
const sheet = byId("sheet"), editor = byId("editor"), fields = editor.elements;
const page = {width: sheet.dataset.width, height: sheet.dataset.height};

export const drawn = new Map();  // id -> its box on the sheet and its item in the list

// The labels' ids, from the top of the page down.
export const inOrder = labels => [...labels].sort(([, a], [, b]) => a.box.y - b.box.y || a.box.x - b.box.x).map(([id]) => id);

function createElements(id) {
  const box = document.createElement("div"), item = document.createElement("li");
  box.dataset.id = item.dataset.id = id;
  for (const side of HANDLES) {
    const handle = box.appendChild(document.createElement("div"));
    handle.className = "handle";
    handle.dataset.side = side;
    handle.style.cursor = `${side}-resize`;
  }
  item.appendChild(document.createElement("span")).dir = "auto";
  sheet.append(box);
  drawn.set(id, {box, item});
}

export function place(element, box) {
  const share = (length, whole) => `${100 * length / whole}%`;
  Object.assign(element.style, {
    left: share(box.x, page.width), width: share(box.width, page.width),
    top: share(box.y, page.height), height: share(box.height, page.height),
    zIndex: Math.round(1e6 - 100 * Math.sqrt(area(box))),  // a box inside another stays within reach
  });
}

export function render(labels, selected) {
  for (const [id, {box, item}] of drawn) {
    if (labels.has(id)) continue;
    box.remove();
    item.remove();
    drawn.delete(id);
  }
  let previous = null;
  for (const id of inOrder(labels)) {
    if (!drawn.has(id)) createElements(id);
    const label = labels.get(id), {box, item} = drawn.get(id);
    item.className = label.state + (id === selected ? " selected" : "");
    box.className = `box ${item.className}`;
    box.title = item.title = label.url;
    item.firstChild.textContent = (label.lead ? "Lead: " : "") + (label.headline || label.url || "New box");
    place(box, label.box);
    if (!item.isConnected || item.previousSibling !== previous) previous ? previous.after(item) : byId("list").prepend(item);
    previous = item;
  }
  renderEditor(labels.get(selected));
  const confirmed = [...labels.values()].filter(label => label.state === "confirmed").length;
  byId("count").textContent = `${confirmed} of ${labels.size} confirmed`;
  Object.assign(byId("progress"), {max: labels.size || 1, value: confirmed});
  byId("undo").disabled = !labels.undoSteps.length;
}

function renderEditor(label) {
  editor.querySelector("fieldset").disabled = !label;
  editor.className = label?.state ?? "";
  fields.state.value = label?.state === "draft" && isUrl(label.url) ? "Not confirmed" : STATES[label?.state] ?? "";
  for (const name of ["url", "x", "y", "width", "height"]) {
    if (fields[name] !== document.activeElement) fields[name].value = (name === "url" ? label?.url : label?.box[name]) ?? "";
  }
}
