// The page's timers, with its requests for a frame or an idle moment: which are still to run, and which only repeat.

const LOADING_MS = { once: 3000, repeating: 500 }; // loading waits for these, whatever they are for
const LONGEST_MS = 60000; // a later timer brings no part of the page
const SOON_MS = 20000; // a later one is meant for a reader who lingers, as a rule
const DEBOUNCE_MS = 500; // a page may look at what is on screen only once scrolling has paused
const NAVIGATES = /location(\.href)?\s*=[^=]|location\.(replace|assign)\(/;
const ADVERT = /(\b|_)(ads?|adv(ert\w*)?|gpt|dfp|banner)(\b|_)/i;
const REPORTS = /^(?!.*(then|await|load)).*(sendBeacon|new Image|fetch\()/s; // it sends, and reads no answer

const timers = new Map(); // a key -> {name, code, work, setBy, due, isLoading, isDebounce, hasRun}
const runs = new Map(); // a timer's name -> how often it ran since the page last showed something new
let runningName = null; // of the timer whose callback is running

const nativeTimeout = setTimeout.bind(window);
const nativeClear = clearTimeout.bind(window);
const nativeFrame = requestAnimationFrame.bind(window);
const nativeIdle = requestIdleCallback.bind(window);

function newTimer(callback, wait) {
  const code = String(callback);
  // A promise's `resolve` or a bare call does not show what it does, but its script may.
  const work = code.includes(".") ? code : document.currentScript?.text || code;
  return { name: `${wait} ${code.slice(0, 80)}`, code, work, setBy: callingScript(), due: now() + wait };
}

function runCounted(timer, callback, values) {
  timer.hasRun = true;
  runs.set(timer.name, (runs.get(timer.name) ?? 0) + 1);
  runningName = timer.name;
  try {
    return typeof callback === "function" ? callback.apply(window, values) : window.eval(String(callback));
  } finally {
    runningName = null;
  }
}

function watchTimers(set, clear, { repeats }) {
  wrap(window, clear, { apply: (original, _, [id]) => (timers.delete(id), original(id)) });
  wrap(window, set, {
    apply(original, _, [callback, delay, ...values]) {
      const wait = Math.max(0, Number(delay) || 0);
      hasScripts = true;
      if (wait > LONGEST_MS) return original(callback, delay, ...values);
      const timer = newTimer(callback, wait);
      timer.isLoading = wait <= (repeats || timer.name === runningName ? LOADING_MS.repeating : LOADING_MS.once);
      timer.isDebounce = wait <= DEBOUNCE_MS && window.event?.type === "scroll";
      const id = original(() => {
        if (repeats) timer.due = now() + wait;
        else timers.delete(id);
        runCounted(timer, callback, values);
      }, delay);
      timers.set(id, timer);
      return id;
    },
  });
}

function watchCallbacks(request, cancel) {
  const key = (id) => `${request} ${id}`;
  wrap(window, cancel, { apply: (original, _, [id]) => (timers.delete(key(id)), original(id)) });
  wrap(window, request, {
    apply(original, _, [callback, ...options]) {
      if (typeof callback !== "function") return original(callback, ...options);
      const timer = newTimer(callback, 0);
      const id = original((...values) => (timers.delete(key(id)), runCounted(timer, callback, values)), ...options);
      timers.set(key(id), timer);
      return id;
    },
  });
}

watchTimers("setTimeout", "clearTimeout", { repeats: false });
watchTimers("setInterval", "clearInterval", { repeats: true });
watchCallbacks("requestAnimationFrame", "cancelAnimationFrame");
watchCallbacks("requestIdleCallback", "cancelIdleCallback");

// A delayed task waits on a timer, so that it is watched like one.
wrap(Scheduler.prototype, "postTask", {
  apply(original, scheduler, [task, options]) {
    if (!options?.delay) return original.call(scheduler, task, options);
    const post = () => original.call(scheduler, task, { ...options, delay: 0 });
    return new Promise((done) => setTimeout(done, options.delay)).then(post);
  },
});

// A timer that has run twice and brought nothing new only repeats itself.
const onlyRepeats = (timer) => (runs.get(timer.name) ?? 0) >= 2;
const waitingTimers = () => [...timers.values()].filter((timer) => !timer.hasRun);
const hasLoadingTimer = () => waitingTimers().some((timer) => timer.isLoading && !onlyRepeats(timer));
const hasTimerWithin = (ms) => [...timers.values()].some((timer) => timer.due <= now() + ms);
const hasTimerToLeave = () => [...timers.values()].some((timer) => NAVIGATES.test(timer.code) && timer.due <= now() + SOON_MS);
const isDebouncing = () => waitingTimers().some((timer) => timer.isDebounce);

// The timers, and the animations for whose end the page may be waiting. See `pending` in state.js.
function pendingTimers() {
  const isAside = ({ code }) => ADVERT.test(code) || (REPORTS.test(code) && !INSERTS.test(code));
  const set = [...timers.values()].filter((timer) => !isAside(timer));
  const ends = document.getAnimations().filter((each) => each.playState === "running" && each.timeline === document.timeline);
  const endsIn = ends.map((each) => each.effect.getComputedTiming().endTime - each.currentTime);
  return [
    ...set.map((timer) => ({ ...sender(timer.setBy), dueMs: timer.due - now(), inserts: INSERTS.test(timer.work) && !onlyRepeats(timer) })),
    ...endsIn.filter((ms) => ms <= LONGEST_MS).map((dueMs) => ({ ...sender(location.href), dueMs })),
  ];
}
