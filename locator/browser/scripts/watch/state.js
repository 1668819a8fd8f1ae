// What Python asks of the other scripts in this folder. Waiting is done here, which spares it round trips.

const STILL_MS = 100; // without a change to the document, before scripts are taken to be done
const DWELL_MS = 60; // at each screen, on a page that listens to scrolling: its handlers may be throttled
const TICK_MS = 20;
const NUDGE_MS = 50;
const IDLE_WAIT_MS = 300;

let novelty = 0; // grows with each new link and each new height

async function waitWhile(isBusy, longestMs) {
  const end = now() + longestMs;
  while (isBusy() && now() < end) await new Promise((done) => nativeTimeout(done, TICK_MS));
}

// A late `document.write` opens the document again, and never closes it.
const isLoading = () => document.readyState === "loading" && !isParsed;
const isChanging = () => hasScripts && now() - lastMutation < STILL_MS;

// Chromium now and then grants no idle time, however idle the page is, until another frame is drawn.
async function becomesIdle() {
  const nudge = nativeTimeout(() => nativeFrame(() => {}), NUDGE_MS);
  const { didTimeout } = await new Promise((done) => nativeIdle(done, { timeout: IDLE_WAIT_MS }));
  nativeClear(nudge);
  return !didTimeout;
}

// The page's state, as soon as it is calm or after `longestMs`. A page that is starved of processor time is
// still without being done, so it must also have been idle.
async function look(longestMs) {
  const start = now();
  await waitWhile(() => isLoading() || hasLoadingTimer() || isChanging(), longestMs);
  const isWorking = hasScripts && !(await becomesIdle());
  return { ...state(), isWorking, waited: (now() - start) / 1000 };
}

// Give the page time to notice the screen that it was scrolled to.
async function dwell(longestMs) {
  const start = now();
  await waitWhile(() => isDebouncing() || (watchesScroll && now() - start < DWELL_MS), longestMs);
  return { ...state(), waited: (now() - start) / 1000 };
}

function state() {
  census ??= countLinks();
  heights.add(document.documentElement?.scrollHeight);
  if (addresses.size + heights.size > novelty) runs.clear();
  novelty = addresses.size + heights.size;
  const refresh = document.querySelector("meta[http-equiv=refresh i]")?.content ?? "";
  return {
    parsed: !isLoading(),
    novelty,
    hasLinks: census.links + window.length > 0,
    hadHeadlines: sent.size > 0,
    headlines: census.headlines,
    hasScripts: hasScripts || window.length > 0,
    isChanging: isChanging(),
    hasAnyTimer: hasTimerWithin(SOON_MS),
    hasTimerToLeave: hasTimerToLeave(),
    hasLoadingTimer: hasLoadingTimer(),
    redirectsIn: /url\s*=/i.test(refresh) ? parseFloat(refresh) + 0.1 || 0 : 0, // seconds; 0 when it does not
  };
}

function shownAddresses() {
  return selectAll("a[href]")
    .filter((link) => [link, ...link.children].some(isShown))
    .map((link) => String(link.href));
}

// What the page is waiting for. Each has its sender, and says whether its code inserts markup.
function pending() {
  const all = [...pendingTimers(), ...pendingChannels()];
  return all.map(({ dueMs = 0, ...rest }) => ({ url: "", inserts: false, isSilent: false, ...rest, dueIn: dueMs / 1000 }));
}

Object.defineProperty(window, Symbol.for("locator.watch"), {
  value: {
    look,
    dwell,
    hasLoadingTimer,
    pending,
    failedChannels: () => [...failedChannels],
    droppedRows,
    wasEmptied,
    fontRules,
    describeRequests,
    uselessAnswers,
    shownAddresses,
  },
});
