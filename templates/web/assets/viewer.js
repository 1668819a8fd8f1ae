// The time slider, the replay and the search. The whole state is in the address, so any view can be shared.

import { show } from "./live.js";

const REPLAY_MS = 700;
const byId = (id) => document.getElementById(id);
const scaleOf = (slider) => byId(`${slider.id}-scale`).dataset;
const stopsOf = (slider) => scaleOf(slider).stops.split(" ");
const time = byId("at");
const play = byId("play");
const address = new URL(location.href.split("#")[0]);
let replay = null;
let dragged = null; // the stops as they were when a drag began: they change at midnight

function go(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (changes.at !== undefined && !changes.day) address.searchParams.delete("day");
  remember();
  return show(address.href);
}

function remember() {
  try {
    history.replaceState(null, "", address);
  } catch {
    setTimeout(remember, 1000); // Safari limits how often, and a long drag can pass that
  }
}

/** One capture on or back, past the slider's ends too. */
function step(slider, by) {
  const index = slider.valueAsNumber + by;
  const at = stopsOf(slider)[index] ?? scaleOf(slider)[by < 0 ? "earlier" : "later"];
  slider.value = index;
  return at && go({ [slider.id]: at });
}

function stop() {
  replay = null;
  play.ariaPressed = "false";
}

async function start() {
  const stops = stopsOf(time);
  const mine = (replay = {});
  play.ariaPressed = "true";
  for (const at of stops.slice((time.valueAsNumber + 1) % stops.length)) {
    await Promise.all([go({ at }), new Promise((resolve) => setTimeout(resolve, REPLAY_MS))]);
    if (replay !== mine) return;
  }
  stop();
}

function jumpTo(link) {
  const box = link && byId(link.hash.slice(1));
  box?.focus({ preventScroll: true });
  (box ?? byId("found"))?.scrollIntoView({ block: "center" });
}

const jumpToFound = () => jumpTo(document.querySelector("#found a[href^='#']"));

function matchControls() {
  for (const slider of document.querySelectorAll(".slider input")) {
    slider.ariaValueText = scaleOf(slider).label;
    if (dragged) continue;
    slider.max = stopsOf(slider).length - 1;
    slider.value = scaleOf(slider).index;
  }
  if (document.activeElement !== byId("day")) byId("day").value = byId("moment").dataset.day;
}

for (const slider of document.querySelectorAll(".slider input")) {
  slider.addEventListener("pointerdown", () => (dragged = stopsOf(slider)));
  slider.addEventListener("input", () => {
    stop();
    go({ [slider.id]: (dragged ?? stopsOf(slider))[slider.value] });
  });
}
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (dragged = null));

document.addEventListener("shown", ({ detail }) => detail.settled && matchControls());

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#box']");
  if (link) {
    event.preventDefault();
    jumpTo(link);
  }
  const button = event.target.closest(".player button")?.id;
  if (button === "play" && !replay) return start();
  if (button) stop();
  if (button === "back" || button === "forward") step(time, button === "back" ? -1 : 1);
  if (button === "follow") go({ at: null });
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || target.matches("select, input:not([type=range])")) return;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    stop();
    step(target.matches("input") ? target : time, key === "ArrowLeft" ? -1 : 1);
  } else if (key === "/" && byId("q")) byId("q").select();
  else return;
  event.preventDefault();
});

byId("day").addEventListener("change", ({ target }) => {
  stop();
  if (target.value && target.checkValidity()) go({ at: null, day: target.value });
});

// A choice may add a pane and a slider, so it loads the page anew.
document.querySelector(".tools select").addEventListener("change", ({ target }) => {
  const url = new URL(location);
  url.searchParams.set(target.name, target.value);
  url.searchParams.delete("against");
  if (target.name === "beside") location.assign(url);
  else go({ [target.name]: target.value });
});

byId("search")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  await go({ q: byId("q").value.trim() });
  jumpToFound();
});
byId("q")?.addEventListener("input", ({ target }) => target.value || go({ q: null }));

jumpToFound();
