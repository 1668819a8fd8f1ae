// The controls round a front page: the sliders, the replay, the day, the view and the search.

import { address, go, remember } from "./address.js";
import { Slider } from "./slider.js";
import "./tags.js";

const REPLAY_MS = 700;
const PHONE = matchMedia("(max-width: 760px)");
const byId = (id) => document.getElementById(id);
const sliders = [...document.querySelectorAll(".slider input")].map((input) => new Slider(input));
const [time] = sliders;
const viewButtons = [...document.querySelectorAll(".views button")];
let replay = null;

function stop() {
  replay = null;
  byId("play").ariaPressed = "false";
}

async function start() {
  const { stops } = time;
  const mine = (replay = {});
  byId("play").ariaPressed = "true";
  for (const moment of stops.slice((stops.indexOf(time.shown) + 1) % stops.length)) {
    await Promise.all([time.goTo(moment), new Promise((resolve) => setTimeout(resolve, REPLAY_MS))]);
    if (replay !== mine) return;
  }
  stop();
}

function matchControls(settled) {
  // "Today" and "three hours earlier" mean another capture later on, so the address names those that are shown.
  if (settled && "pinned" in byId("moment").dataset) {
    for (const slider of sliders) remember({ [slider.input.id]: slider.shown });
    remember({ beside_at: byId("moment").dataset.beside });
  }
  for (const slider of sliders) slider.update(settled);
  if (document.activeElement !== byId("day")) byId("day").value = byId("moment").dataset.day;
}

/** Show the screenshot, the list of stories or, on a phone, a part of the side column. Phones start with the list. */
function matchView() {
  const offered = viewButtons.filter((button) => button.checkVisibility()).map((button) => button.value);
  const usual = offered.length && (PHONE.matches || !offered.includes("page")) ? "stories" : "page";
  const view = offered.find((each) => each === address.searchParams.get("view")) ?? usual;
  byId("main").dataset.view = view;
  for (const button of viewButtons) button.ariaPressed = button.value === view;
}

function chooseView(view) {
  remember({ view });
  matchView();
}

function jumpTo(link) {
  if (link && ["changes", "next"].includes(byId("main").dataset.view)) chooseView(document.querySelector(".shot") ? "page" : "stories");
  const story = link && ["", "-listed"].map((end) => byId(link.hash.slice(1) + end)).find((each) => each?.checkVisibility());
  story?.focus({ preventScroll: true });
  (story ?? byId("found"))?.scrollIntoView({ block: "center" });
}

const jumpToFound = () => jumpTo(document.querySelector("#found a[href^='#']"));

document.addEventListener("shown", ({ detail }) => {
  matchControls(detail.settled);
  matchView();
});
PHONE.addEventListener("change", matchView);
for (const button of viewButtons) button.addEventListener("click", () => chooseView(button.value));
for (const slider of sliders) slider.input.addEventListener("input", stop);

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#box'], a[href^='#other']");
  if (link) {
    event.preventDefault();
    jumpTo(link);
  }
  if (event.target.id === "correct") go({ correct: event.target.ariaPressed !== "true" });
  const button = event.target.closest(".player button")?.id;
  if (button === "play" && !replay) return start();
  if (button) stop();
  if (button === "back") time.step(-1);
  if (button === "forward") time.step(1);
  if (button === "follow") time.goTo(null);
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || target.matches("select, input:not([type=range]), dialog *")) return;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    stop();
    (sliders.find((slider) => slider.input === target) ?? time).step(key === "ArrowLeft" ? -1 : 1);
  } else if (key === "/" && byId("q")) byId("q").select();
  else return;
  event.preventDefault();
});

byId("day").addEventListener("change", ({ target }) => {
  stop();
  if (target.value && target.checkValidity()) go({ at: null, beside_at: null, day: target.value });
});

document.querySelector(".tools select")?.addEventListener("change", ({ target }) => {
  if (target.name !== "beside") return go({ [target.name]: target.value });
  const compared = new URL(address);
  compared.searchParams.set("beside", target.value);
  for (const name of ["against", "beside_at"]) compared.searchParams.delete(name);
  location.assign(compared); // a comparison may add a pane and a slider, so the page loads anew
});

byId("search")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  await go({ q: byId("q").value.trim() });
  jumpToFound();
});
byId("q")?.addEventListener("input", ({ target }) => target.value || go({ q: null }));

const { hash } = location; // an alert's link names a box
matchControls(true);
matchView();
if (hash.startsWith("#box-")) jumpTo({ hash });
else jumpToFound();
