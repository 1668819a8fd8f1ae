// The labelling page: what the mouse, the keys and the form do.

import {keptOn, linkUnder, pulled, withField} from "/boxes.js";
import {Labels, isUrl} from "/labels.js";
import {drawn, inOrder, place, render} from "/showing.js";

const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
const DRAG_THRESHOLD = 4;  // screen pixels; less is a click
const TYPING_PAUSE_MS = 1000;  // keys that follow a letter this closely are text, not shortcuts

const byId = id => document.getElementById(id);
const view = byId("view"), sheet = byId("sheet"), editor = byId("editor"), fields = editor.elements;

const page = await (await fetch("/labels")).json();
const labels = new Labels(page, showStatus, show);
const statesBeforeTyping = new Map();  // id -> the state of a label that is a draft only while its URL is half typed
let selected = null;
let lastTyped = -Infinity;

function showStatus(sentence, failed) {
  byId("saved").textContent = sentence;
  byId("saved").classList.toggle("failed", failed);
}

function show() {
  render(labels, selected);
}

// Editing

function undo() {
  select(labels.undo() ?? selected);
}

function update(values, gesture) {
  if (labels.has(selected)) labels.edit([[selected, values]], `${gesture} ${selected}`);
}

function typeUrl(url) {
  const {state} = labels.get(selected);
  if (!isUrl(url) && state !== "draft") {
    statesBeforeTyping.set(selected, state);
    update({url, state: "draft"}, "url");
  } else if (isUrl(url) && state === "draft") update({url, state: statesBeforeTyping.get(selected) ?? state}, "url");
  else update({url}, "url");
}

// A box that the user drew round a link is theirs, and so confirmed. Any other waits for its URL, or for Enter.
function add(box, isDrawn) {
  const link = isDrawn && linkUnder(box, page.links);
  const id = 1 + Math.floor(Math.random() * (2 ** 31 - 2));
  labels.edit([[id, {url: link ? link.url : "", headline: link ? link.text : "", state: link ? "confirmed" : "draft", box, lead: false}]]);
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
  if (label.state !== "confirmed") labels.edit([[selected, {state: "confirmed"}]]);
  select(following(1).find(id => labels.get(id).state !== "confirmed") ?? selected);
}

function confirmVisible() {
  const frame = view.getBoundingClientRect();
  const visible = [...labels].filter(([id, label]) => {
    const {top, bottom} = drawn.get(id).box.getBoundingClientRect();
    return label.state === "proposed" && top >= frame.top && bottom <= frame.bottom;
  });
  if (visible.length) labels.edit(visible.map(([id]) => [id, {state: "confirmed"}]));
}

function toggleLead() {
  if (labels.has(selected)) labels.edit([[selected, {lead: !labels.get(selected).lead}]]);
}

function removeSelected() {
  if (!labels.has(selected)) return;
  const [next] = following(1);
  labels.edit([[selected, null]]);
  select(next);
}

// Selecting and showing

// The other labels, from the selected one onwards (direction 1) or backwards (-1), round the page.
function following(direction) {
  const ids = direction > 0 ? inOrder(labels) : inOrder(labels).reverse(), at = ids.indexOf(selected);
  return [...ids.slice(at + 1), ...ids.slice(0, Math.max(at, 0))];
}

function select(id, scroll = true) {
  selected = id;
  view.focus({preventScroll: true});
  show();
  drawn.get(id)?.item.scrollIntoView({block: "nearest"});
  if (scroll) drawn.get(id)?.box.scrollIntoView({block: "nearest"});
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
    if (!box || up.type === "pointercancel") show();
    else if (grabbed) update({box}, `drag ${down.timeStamp}`);
    else add(box, true);
  };
  addEventListener("pointerup", finish, until);
  addEventListener("pointercancel", finish, until);
});

byId("list").addEventListener("click", ({target}) => target.closest("li") && select(Number(target.closest("li").dataset.id)));

function addAndAskForUrl() {
  addInView();
  fields.url.focus();
}

const BUTTONS = [
  [byId("add"), addAndAskForUrl], [byId("confirm-visible"), confirmVisible], [byId("undo"), undo],
  [fields.confirm, confirmSelected], [fields.lead, toggleLead], [fields.remove, removeSelected],
];
for (const [button, action] of BUTTONS) {
  button.addEventListener("mousedown", event => event.preventDefault());  // the action says where the focus goes
  button.addEventListener("click", ({detail: clicks}) => {
    if (clicks > 1 && action !== undo) return;  // the second half of a double click would reach the next label
    view.focus({preventScroll: true});
    action();
  });
}

// The form and the keys

editor.addEventListener("input", ({target}) => {
  if (target === fields.url) typeUrl(target.value.trim());
  else if (Number.isFinite(target.valueAsNumber)) {
    update({box: withField(page, labels.get(selected).box, target.name, target.valueAsNumber)}, target.name);
  }
});
editor.addEventListener("focusout", () => setTimeout(show));  // a number that was too large shows as it was kept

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
    l: toggleLead,
    u: undo,
    delete: removeSelected,
    backspace: removeSelected,
  }[key.toLowerCase()];
}

// Whether a key is part of a text that is typed outside the form. A box that lacks its URL takes the text.
function isStrayText(event, action) {
  if (event.target.matches("input, textarea") || event.ctrlKey || event.metaKey) return false;
  const startsText = !action && /^\S$/.test(event.key);
  if (startsText && labels.get(selected)?.url === "") fields.url.focus();
  else if (startsText || event.timeStamp - lastTyped < TYPING_PAUSE_MS) lastTyped = event.timeStamp;
  return startsText || lastTyped === event.timeStamp;
}

addEventListener("keydown", event => {
  const action = actionFor(event);
  if (isStrayText(event, action) || !action) return;
  event.preventDefault();
  const needsALook = [confirmSelected, removeSelected, addInView].includes(action);
  if (!(event.repeat && needsALook)) action();  // a key held down must not confirm or delete the whole page
});

select(inOrder(labels).find(id => labels.get(id).state !== "confirmed") ?? null);
