// Let the page's next seconds pass in a moment: put its clock forward, run its timers in their order, and end its
// animations. A clock or a carousel then costs no wait, and a story at the end of a countdown still comes.

const MOST_RUNS = 600; // of one timer: ten seconds of frames
const MOST_WORK_MS = 1000; // of real time; after that, each timer runs only once more
const MOST_ANIMATIONS_IN_A_ROW = 5;

let hasRunAhead = false; // since the page last showed something new

// Each timer has a task of its own, as it would have had. A timeout would delay that by 4 ms.
function inOwnTask(work) {
  const { port1, port2 } = new MessageChannel();
  return new Promise((done) => {
    port1.onmessage = () => {
      port1.onmessage = () => (port1.close(), done());
      port2.postMessage(null);
      work();
    };
    port2.postMessage(null);
  });
}

// Runs the timers that are due by `end`, each at most `mostRuns` times, for as long as `mayGoOn` says.
// One that sends a request joins `resting`, to spare the server. So do those that it sets: they may call the request off.
async function runTimers(end, resting, mostRuns, mayGoOn) {
  const counts = new Map();
  const mayRun = ({ name, due }) => due <= end && !resting.has(name) && (counts.get(name) ?? 0) < mostRuns;
  while (mayGoOn()) {
    const before = [...timers.values()];
    const [timer] = before.filter(mayRun).sort((a, b) => a.due - b.due);
    if (!timer) return;
    counts.set(timer.name, (counts.get(timer.name) ?? 0) + 1);
    const sentBefore = requestsSent;
    await inOwnTask(() => {
      putClockForwardTo(timer.due);
      if ([...timers.values()].includes(timer)) timer.runNow();
    });
    if (requestsSent === sentBefore) continue;
    const itsTimers = [...timers.values()].filter((each) => !before.includes(each));
    for (const each of [timer, ...itsTimers]) resting.add(each.name);
  }
}

function endingAnimations() {
  const endsSoon = (animation) => animation.effect.getComputedTiming().endTime <= SOON_MS;
  const isRunning = (animation) => animation.playState === "running" && animation.playbackRate;
  const all = [document, ...shadowRoots].flatMap((root) => root.getAnimations());
  return all.filter((each) => each.timeline instanceof DocumentTimeline && isRunning(each) && endsSoon(each));
}

// The page hears of an animation's end with the next frame, and may start another.
async function endAnimations() {
  for (let count = 0; count < MOST_ANIMATIONS_IN_A_ROW && endingAnimations().length; count++) {
    for (const animation of endingAnimations()) animation.finish();
    await new Promise((done) => {
      nativeFrame(() => nativeTimeout(done));
      nativeTimeout(done, 500); // a hidden frame is never drawn
    });
  }
}

async function runAhead(seconds) {
  startTrial();
  const [end, workEnd] = [pageNow() + 1000 * seconds, now() + MOST_WORK_MS];
  const resting = new Set();
  await runTimers(end, resting, MOST_RUNS, () => now() < workEnd);
  putClockForwardTo(end);
  await runTimers(end, resting, 1, () => true); // for those that watch the clock, or were not reached
  await endAnimations();
  hasRunAhead = true;
}

// Whether running ahead may bring something. A page that `isWorking` may be watching the clock.
function hasTimeToPass({ seconds, isWorking }) {
  if (hopefulTimers().some((timer) => timer.due <= pageNow() + 1000 * seconds)) return true;
  return !hasRunAhead && (Boolean(isWorking) || hasTimerWithin(1000 * seconds) || endingAnimations().length > 0);
}
