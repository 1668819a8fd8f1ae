// The labelling page. A label is {url, headline, state, box}, and is replaced whole by each edit.

import {area, keptOn, linkUnder, pulled} from "/boxes.js";
import {Outbox} from "/saving.js";

const HANDLES = ["nw", "n", "ne", "e", "se", "s", "sw", "w"];
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
const STATES = {proposed: "Proposed", confirmed: "Confirmed", draft: "Needs an http(s) URL"};
const DRAG_THRESHOLD = 4;  // screen pixels; less is a click

const byId = id => document.getElementById(id);
const view = byId("view"), sheet = byId("sheet"), editor = byId("editor"), fields = editor.elements;

const page = await (await fetch("/labels")).json();
const labels = new Map(page.labels.map(({id, ...label}) => [id, label]));
const drawn = new Map();  // id -> its box on the sheet and its item in the list
const undoSteps = [];  // each a list of [id, the label as it was]
let selected = null;

const outbox = new Outbox(page.id, (sentence, failed) => {
  byId("saved").textContent = sentence;
  byId("saved").classList.toggle("failed", failed);
});

// Editing

const isUrl = text => /^https?:\/\/[^\s/]\S*$/i.test(text) && URL.canParse(text);
const store = (id, label) => label ? labels.set(id, label) : labels.delete(id);

// `changes` is a list of [id, label or null]. A run of edits of the same `gesture` is undone as one.
function edit(changes, gesture = null) {
  if (!gesture || undoSteps.at(-1)?.gesture !== gesture) {
    undoSteps.push({gesture, before: changes.map(([id]) => [id, labels.get(id) ?? null])});
  }
  commit(changes);
}

function commit(changes) {
  for (const [id, label] of changes) {
    store(id, label);
    outbox.put(id, label);
  }
  render();
}

function undo() {
  const step = undoSteps.pop();
  if (!step) return;
  commit(step.before);
  select(step.before[0][0]);
}

function update(values, gesture) {
  if (labels.has(selected)) edit([[selected, {...labels.get(selected), ...values}]], `${gesture} ${selected}`);
}

// A box that the user drew round a link is theirs, and so confirmed. Any other waits for its URL, or for Enter.
function add(box, isDrawn) {
  const link = isDrawn && linkUnder(box, page.links);
  const id = 1 + Math.floor(Math.random() * (2 ** 31 - 2));
  edit([[id, {url: link ? link.url : "", headline: link ? link.text : "", state: link ? "confirmed" : "draft", box}]]);
  select(id, false);
  if (isDrawn && !link) fields.url.focus();
}

function addInView() {
  const frame = view.getBoundingClientRect(), [x, y] = onPage(frame.left + frame.width / 2, frame.top + frame.height / 2);
  add(keptOn(page, {x: x - 120, y: y - 30, width: 240, height: 60}), false);
}

function confirmSelected() {
  const label = labels.get(selected);
  if (!label) return;
  if (!isUrl(label.url)) {
    const link = !label.url && linkUnder(label.box, page.links);
    if (link) update({url: link.url, headline: link.text}, "url");
    return fields.url.focus();
  }
  if (label.state !== "confirmed") edit([[selected, {...label, state: "confirmed"}]]);
  select(following(1).find(id => labels.get(id).state !== "confirmed") ?? selected);
}

function confirmVisible() {
  const frame = view.getBoundingClientRect();
  const visible = [...labels].filter(([id, label]) => {
    const {top, bottom} = drawn.get(id).box.getBoundingClientRect();
    return label.state === "proposed" && top >= frame.top && bottom <= frame.bottom;
  });
  if (visible.length) edit(visible.map(([id, label]) => [id, {...label, state: "confirmed"}]));
}

function removeSelected() {
  if (!labels.has(selected)) return;
  const [next] = following(1);
  edit([[selected, null]]);
  select(next);
}

// Selecting and showing

const inOrder = () => [...labels].sort(([, a], [, b]) => a.box.y - b.box.y || a.box.x - b.box.x).map(([id]) => id);

// The other labels, from the selected one onwards (direction 1) or backwards (-1), round the page.
function following(direction) {
  const ids = direction > 0 ? inOrder() : inOrder().reverse(), at = ids.indexOf(selected);
  return [...ids.slice(at + 1), ...ids.slice(0, Math.max(at, 0))];
}

function select(id, scroll = true) {
  selected = id;
  view.focus({preventScroll: true});
  render();
  drawn.get(id)?.item.scrollIntoView({block: "nearest"});
  if (scroll) drawn.get(id)?.box.scrollIntoView({block: "nearest"});
}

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

function place(element, box) {
  const share = (length, whole) => `${100 * length / whole}%`;
  Object.assign(element.style, {
    left: share(box.x, page.width), width: share(box.width, page.width),
    top: share(box.y, page.height), height: share(box.height, page.height),
    zIndex: Math.round(1e6 - 100 * Math.sqrt(area(box))),  // a box inside another stays within reach
  });
}

function render() {
  for (const [id, {box, item}] of drawn) {
    if (labels.has(id)) continue;
    box.remove();
    item.remove();
    drawn.delete(id);
  }
  let previous = null;
  for (const id of inOrder()) {
    if (!drawn.has(id)) createElements(id);
    const label = labels.get(id), {box, item} = drawn.get(id);
    item.className = label.state + (id === selected ? " selected" : "");
    box.className = `box ${item.className}`;
    box.title = item.title = label.url;
    item.firstChild.textContent = label.headline || label.url || "New box";
    place(box, label.box);
    if (!item.isConnected || item.previousSibling !== previous) previous ? previous.after(item) : byId("list").prepend(item);
    previous = item;
  }
  renderEditor(labels.get(selected));
  const confirmed = [...labels.values()].filter(label => label.state === "confirmed").length;
  byId("count").textContent = `${confirmed} of ${labels.size} confirmed`;
  Object.assign(byId("progress"), {max: labels.size || 1, value: confirmed});
  byId("undo").disabled = !undoSteps.length;
}

function renderEditor(label) {
  editor.querySelector("fieldset").disabled = !label;
  editor.className = label?.state ?? "";
  fields.state.value = label?.state === "draft" && isUrl(label.url) ? "Not confirmed" : STATES[label?.state] ?? "";
  for (const name of ["url", "x", "y", "width", "height"]) {
    if (fields[name] !== document.activeElement) fields[name].value = (name === "url" ? label?.url : label?.box[name]) ?? "";
  }
}

// The mouse

function onPage(clientX, clientY) {
  const frame = sheet.getBoundingClientRect(), scale = page.width / frame.width;
  return [(clientX - frame.left) * scale, (clientY - frame.top) * scale];
}

sheet.addEventListener("pointerdown", down => {
  if (down.button !== 0) return;
  const grabbed = down.shiftKey ? null : down.target.closest(".box");
  const [x, y] = onPage(down.clientX, down.clientY);
  select(grabbed ? Number(grabbed.dataset.id) : null, false);
  const start = grabbed ? labels.get(selected).box : {x, y, width: 0, height: 0};
  const sides = grabbed ? down.target.dataset.side : "se";
  const outline = grabbed ?? Object.assign(document.createElement("div"), {className: "box selected"});
  const dragging = new AbortController(), until = {signal: dragging.signal};
  let box = null;

  addEventListener("pointermove", move => {
    if (!box && Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) < DRAG_THRESHOLD) return;
    const [toX, toY] = onPage(move.clientX, move.clientY);
    box = pulled(page, start, sides, toX - x, toY - y);
    place(outline, box);
    if (!outline.isConnected) sheet.append(outline);
  }, until);

  const finish = up => {
    dragging.abort();
    if (!grabbed) outline.remove();
    if (!box || up.type === "pointercancel") render();
    else if (grabbed) update({box}, `drag ${down.timeStamp}`);
    else add(box, true);
  };
  addEventListener("pointerup", finish, until);
  addEventListener("pointercancel", finish, until);
});

byId("list").addEventListener("click", ({target}) => target.closest("li") && select(Number(target.closest("li").dataset.id)));
for (const [button, action] of [[byId("add"), addInView], [byId("confirm-visible"), confirmVisible], [byId("undo"), undo], [fields.remove, removeSelected]]) {
  button.addEventListener("click", () => {
    action();
    view.focus({preventScroll: true});
  });
}

// The form and the keys

editor.addEventListener("input", ({target}) => {
  const label = labels.get(selected);
  if (target === fields.url) {
    const url = target.value.trim();
    update({url, headline: "", state: isUrl(url) ? label.state : "draft"}, "url");
  } else if (Number.isFinite(target.valueAsNumber)) {
    update({box: keptOn(page, {...label.box, [target.name]: target.valueAsNumber})}, target.name);
  }
});
editor.addEventListener("submit", event => {
  event.preventDefault();
  confirmSelected();
});

function actionFor({key, shiftKey, altKey, ctrlKey, metaKey, target}) {
  if (key === "Escape") return () => select(target.closest("form") ? selected : null, false);
  if (key === "Enter" && !target.matches("button, summary")) return shiftKey ? confirmVisible : confirmSelected;
  if (target.matches("input, textarea")) return null;
  if (ctrlKey || metaKey) return key === "z" ? undo : null;
  if (key in ARROWS && labels.has(selected)) {
    const [dx, dy] = ARROWS[key].map(step => step * (altKey ? 10 : 1));
    return () => update({box: pulled(page, labels.get(selected).box, shiftKey ? "se" : "", dx, dy)}, "arrows");
  }
  return altKey ? null : {
    n: () => select(following(1)[0] ?? selected),
    p: () => select(following(-1)[0] ?? selected),
    a: addInView,
    e: () => fields.url.focus(),
    u: undo,
    delete: removeSelected,
    backspace: removeSelected,
  }[key.toLowerCase()];
}

addEventListener("keydown", event => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  const needsALook = [confirmSelected, removeSelected, addInView].includes(action);
  if (!(event.repeat && needsALook)) action();  // a key held down must not confirm or delete the whole page
});

for (const [id, json] of outbox.waiting) store(id, JSON.parse(json));
outbox.send();
select(inOrder().find(id => labels.get(id).state !== "confirmed") ?? null);
