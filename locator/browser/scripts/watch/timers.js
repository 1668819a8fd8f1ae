// The page's timers: which are still to run, and which only poll.

// Loading waits for these. Later work is not waited for, but brought forward (see late.js).
const LOADING_MS = { setTimeout: 3000, setInterval: 500 };
const LONGEST_MS = 20000; // a later timer is meant for a reader who lingers
const DEBOUNCE_MS = 500; // a page may look at what is on screen only once scrolling has paused

const timers = new Map(); // id -> {name, due, isLoading, isDebounce, hasRun, runNow}
const runs = new Map(); // a timer's name -> how often it ran since the page last showed something new
const [nativeTimeout, nativeClear] = [setTimeout.bind(window), clearTimeout.bind(window)];

for (const set of ["setTimeout", "setInterval"]) {
  wrap(window, set, {
    apply(original, _, [callback, delay, ...rest]) {
      const wait = Number(delay) || 0;
      hasScripts = true;
      if (wait > LONGEST_MS) return original(callback, delay, ...rest);
      const timer = {
        name: `${wait} ${String(callback).slice(0, 80)}`,
        due: now() + wait,
        isLoading: wait <= LOADING_MS[set],
        isDebounce: wait <= DEBOUNCE_MS && window.event?.type === "scroll",
        runNow() {
          if (set === "setTimeout") nativeClear(id);
          counted.apply(window, rest);
        },
      };
      function counted(...values) {
        if (set === "setTimeout") timers.delete(id);
        timer.hasRun = true;
        runs.set(timer.name, (runs.get(timer.name) ?? 0) + 1);
        return typeof callback === "function" ? Reflect.apply(callback, this, values) : window.eval(String(callback));
      }
      const id = original(counted, delay, ...rest);
      timers.set(id, timer);
      return id;
    },
  });
}
for (const clear of ["clearTimeout", "clearInterval"]) {
  wrap(window, clear, { apply: (original, _, [id]) => (timers.delete(id), original(id)) });
}

const waitingTimers = () => [...timers.values()].filter((timer) => !timer.hasRun);
// A timer that has run twice and brought nothing new is polling.
const hopefulTimers = () => waitingTimers().filter((timer) => (runs.get(timer.name) ?? 0) < 2);
const hasLoadingTimer = () => hopefulTimers().some((timer) => timer.isLoading);
const hasHopefulTimer = () => hopefulTimers().length > 0;
const hasAnyTimer = () => timers.size > 0;
const isDebouncing = () => waitingTimers().some((timer) => timer.isDebounce);
