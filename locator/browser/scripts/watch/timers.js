// The page's timers, with its requests for a frame or an idle moment: which are still to run, and which only repeat.

// Loading waits for these. Later work is not waited for, but brought forward (see ahead.js).
const LOADING_MS = { once: 3000, repeating: 500 };
const LONGEST_MS = 60000; // no later timer is ever run ahead
const SOON_MS = 20000; // a later one is meant for a reader who lingers, as a rule
const DEBOUNCE_MS = 500; // a page may look at what is on screen only once scrolling has paused
const FRAME_MS = 16;
const IDLE_MS = 50;

const timers = new Map(); // a key -> {name, due, isLoading, isDebounce, hasRun, runNow}
const runs = new Map(); // a timer's name -> how often it ran since the page last showed something new
let runningName = null; // of the timer whose callback is running

const nativeTimeout = setTimeout.bind(window);
const nativeClear = clearTimeout.bind(window);
const nativeFrame = requestAnimationFrame.bind(window);
const nativeIdle = requestIdleCallback.bind(window);

const nameOf = (callback, wait) => `${wait} ${String(callback).slice(0, 80)}`;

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
  const callOff = wrap(window, clear, { apply: (original, _, [id]) => (timers.delete(id), original(id)) });
  wrap(window, set, {
    apply(original, _, [callback, delay, ...values]) {
      const wait = Math.max(0, Number(delay) || 0);
      hasScripts = true;
      if (wait > LONGEST_MS) return original(callback, delay, ...values);
      const name = nameOf(callback, wait);
      const setsItself = name === runningName;
      const timer = {
        name,
        due: pageNow() + wait,
        isLoading: wait <= (repeats || setsItself ? LOADING_MS.repeating : LOADING_MS.once),
        isDebounce: wait <= DEBOUNCE_MS && window.event?.type === "scroll",
        runNow() {
          if (repeats) timer.due = pageNow() + wait;
          else callOff(id);
          runCounted(timer, callback, values);
        },
      };
      const id = original(timer.runNow, delay);
      timers.set(id, timer);
      return id;
    },
  });
}

// `argument` makes what the callback is given, from what the browser gave, if it did.
function watchCallbacks(request, cancel, wait, argument) {
  const key = (id) => `${request} ${id}`;
  const callOff = wrap(window, cancel, { apply: (original, _, [id]) => (timers.delete(key(id)), original(id)) });
  wrap(window, request, {
    apply(original, _, [callback, ...options]) {
      if (typeof callback !== "function") return original(callback, ...options);
      const timer = {
        name: nameOf(callback, request),
        due: pageNow() + wait,
        runNow(given) {
          callOff(id);
          runCounted(timer, callback, [argument(given)]);
        },
      };
      const id = original(timer.runNow, ...options);
      timers.set(key(id), timer);
      return id;
    },
  });
}

const frameTime = (given) => (given ?? now()) + skew;

function idleDeadline(given) {
  const end = now() + FRAME_MS;
  return given ?? { didTimeout: false, timeRemaining: () => Math.max(0, end - now()) };
}

watchTimers("setTimeout", "clearTimeout", { repeats: false });
watchTimers("setInterval", "clearInterval", { repeats: true });
watchCallbacks("requestAnimationFrame", "cancelAnimationFrame", FRAME_MS, frameTime);
watchCallbacks("requestIdleCallback", "cancelIdleCallback", IDLE_MS, idleDeadline);

// A delayed task waits on a timer, so that it is watched like one.
wrap(Scheduler.prototype, "postTask", {
  apply(original, scheduler, [task, options]) {
    if (!options?.delay) return original.call(scheduler, task, options);
    const post = () => original.call(scheduler, task, { ...options, delay: 0 });
    return new Promise((done) => setTimeout(done, options.delay)).then(post);
  },
});

const waitingTimers = () => [...timers.values()].filter((timer) => !timer.hasRun);
// A timer that has run twice and brought nothing new only repeats itself.
const hopefulTimers = () => waitingTimers().filter((timer) => (runs.get(timer.name) ?? 0) < 2);
const hasLoadingTimer = () => hopefulTimers().some((timer) => timer.isLoading);
const hasTimerWithin = (ms) => [...timers.values()].some((timer) => timer.due <= pageNow() + ms);
const isDebouncing = () => waitingTimers().some((timer) => timer.isDebounce);
