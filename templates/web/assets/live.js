// Keeps a page fresh: fetches it again, and swaps the parts marked data-live that have changed.

const REFRESH_MS = 30_000;
const WAITING_MS = 2000; // while something marked data-waiting is expected at any moment
const PATIENCE_MS = 15_000;
const parts = (page) => [...page.querySelectorAll("[data-live]")];
const served = new Map(parts(document).map((part) => [part.id, part.outerHTML]));
let wanted = null;
let working = null;

/** Show `url` in place. While one loads, only the last that was asked for is loaded next. */
export function show(url) {
  wanted = url;
  working ??= (async () => {
    while (wanted) {
      const next = wanted;
      wanted = null;
      document.getElementById("offline").hidden = await load(next).then(() => true, () => false);
    }
    working = null;
  })();
  return working;
}

async function load(url) {
  const answer = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (answer.status >= 500) throw new Error(answer.statusText);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (parts(page).map((part) => part.id).join() !== [...served.keys()].join()) {
    location.assign(url); // another kind of page: the first capture has come, say
    return;
  }
  await screenshotsReady(page);
  const focused = document.activeElement;
  for (const part of parts(page)) {
    if (served.get(part.id) !== part.outerHTML) swap(part);
  }
  if (!focused.isConnected) twinOf(focused)?.focus({ preventScroll: true });
  document.title = page.title;
  document.dispatchEvent(new CustomEvent("shown", { detail: { settled: !wanted } }));
}

function swap(part) {
  const old = document.getElementById(part.id);
  const { scrollTop } = old;
  served.set(part.id, part.outerHTML);
  for (const { id } of old.querySelectorAll("details[open]")) part.querySelector(`#${id}`)?.setAttribute("open", "");
  old.replaceWith(part);
  part.scrollTop = scrollTop;
}

function twinOf(element) {
  const twins = [...document.querySelectorAll("a, summary")];
  const same = (other) => other.href === element.href && other.classList[0] === element.classList[0];
  return twins.find(same) ?? document.getElementById(element.id) ?? document.getElementById("at");
}

/** Decodes the tiles that will be in view, so that the screenshot doesn't blink. */
function screenshotsReady(page) {
  const coming = page.querySelectorAll(".shot");
  const pending = [...document.querySelectorAll(".shot")].flatMap((shot, pane) =>
    [...shot.querySelectorAll("img")].map((tile, number) => {
      const { top, bottom } = tile.getBoundingClientRect();
      const next = coming[pane]?.querySelectorAll("img")[number];
      if (!next || bottom < 0 || top > innerHeight || document.hidden) return null;
      next.loading = "eager";
      return Object.assign(new Image(), { src: next.getAttribute("src") }).decode();
    }),
  );
  return Promise.allSettled(pending);
}

/** Show the page as it is now. */
export const showAgain = () => show(location.href.split("#")[0]);

function refresh() {
  const isInUse = getSelection().type === "Range" || document.querySelector("[data-live] form[data-edited], dialog[open]");
  if (served.size > 1 && !document.hidden && !working && !isInUse) showAgain();
}

setInterval(refresh, REFRESH_MS);
setInterval(() => document.querySelector("[data-waiting]") && refresh(), WAITING_MS);
document.addEventListener("visibilitychange", refresh);
