// Runs before the page's own scripts, in their world, and tells settle.py whether they still have work to do.
(() => {
  const KEY = Symbol.for("locator.watch");
  const LONGEST_TIMEOUT_MS = 3000; // later work belongs to a reader who lingers, not to loading
  const LONGEST_INTERVAL_MS = 500;
  const LONGEST_DEBOUNCE_MS = 500; // a page may look at what is on screen only once scrolling has paused
  const now = performance.now.bind(performance);
  const timers = new Map(); // id -> {name, onScroll}
  const runs = new Map(); // a timer's name -> how often it ran since the page last showed something new
  const seen = new Set(); // every link and height that the page has had
  const shadowRoots = [];
  const fonts = [];
  let [lastMutation, hasScripts, watchesScroll] = [-1e6, false, false];

  const wrap = (owner, name, handler) => (owner[name] = new Proxy(owner[name], handler));
  const mutations = new MutationObserver((records) => {
    if (document.readyState !== "loading") lastMutation = now();
    hasScripts ||= records.some((record) => [...record.addedNodes].some((node) => node.localName === "script" && !/json|plain/.test(node.type)));
  });
  const observe = (root) => mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  observe(document);

  for (const [set, longest] of [["setTimeout", LONGEST_TIMEOUT_MS], ["setInterval", LONGEST_INTERVAL_MS]]) {
    wrap(window, set, {
      apply(original, _, [callback, delay, ...rest]) {
        const wait = Number(delay) || 0;
        if (typeof callback !== "function" || wait > longest) return original(callback, delay, ...rest);
        const name = `${wait} ${Function.prototype.toString.call(callback).slice(0, 80)}`;
        const id = original(function (...values) {
          if (timers.delete(id)) runs.set(name, (runs.get(name) ?? 0) + 1);
          return callback.apply(this, values);
        }, delay, ...rest);
        timers.set(id, { name, onScroll: wait <= LONGEST_DEBOUNCE_MS && window.event?.type === "scroll" });
        return id;
      },
    });
  }
  for (const clear of ["clearTimeout", "clearInterval"]) {
    wrap(window, clear, { apply: (original, _, [id]) => (timers.delete(id), original(id)) });
  }

  wrap(EventTarget.prototype, "addEventListener", {
    apply(original, target, values) {
      watchesScroll ||= values[0] === "scroll";
      return Reflect.apply(original, target, values);
    },
  });

  // A closed shadow root shows a reader just what an open one does.
  wrap(Element.prototype, "attachShadow", {
    apply(original, host, [options]) {
      const root = original.call(host, { ...options, mode: "open" });
      shadowRoots.push(root);
      observe(root);
      return root;
    },
  });

  // What has come into view stays in view, so that the page does not take it down again as we scroll on.
  wrap(window, "IntersectionObserver", {
    construct(original, [callback, ...rest], target) {
      const arrived = new WeakSet();
      const isNews = (entry) => (entry.isIntersecting ? arrived.add(entry.target) : !arrived.has(entry.target));
      const filtered = function (entries, observer) {
        const kept = entries.filter(isNews);
        if (kept.length) callback.call(this, kept, observer);
      };
      return Reflect.construct(original, [filtered, ...rest], target);
    },
  });

  // Fonts that scripts add stand in no style sheet, so a saved page would lose them.
  wrap(window, "FontFace", {
    construct(original, values, target) {
      const face = Reflect.construct(original, values, target);
      fonts.push({ face, source: values[1] });
      return face;
    },
  });

  function fontRules() {
    const asUrl = (data) => {
      const bytes = ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);
      return `url(data:font/woff2;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))})`;
    };
    return fonts
      .filter(({ face }) => face.status === "loaded" && document.fonts.has(face))
      .map(({ face, source }) => `@font-face { font-family: "${face.family.replaceAll('"', "")}"; font-style: ${face.style};
        font-weight: ${face.weight}; font-stretch: ${face.stretch}; unicode-range: ${face.unicodeRange};
        src: ${typeof source === "string" ? source : asUrl(source)} }`)
      .join("\n");
  }

  function state() {
    const before = seen.size;
    for (const root of [document, ...shadowRoots]) {
      for (const link of root.querySelectorAll("a[href]")) seen.add(link.getAttribute("href"));
    }
    const hasLinks = document.links.length + shadowRoots.length + window.length > 0;
    seen.add(document.documentElement?.scrollHeight);
    if (seen.size > before) runs.clear();
    // A timer that has run twice and brought nothing new is polling.
    const awaited = [...timers.values()].filter((timer) => (runs.get(timer.name) ?? 0) < 2);
    const refresh = document.querySelector("meta[http-equiv=refresh i]")?.content ?? "";
    return {
      parsed: document.readyState !== "loading",
      novelty: seen.size,
      hasLinks,
      hasScripts,
      watchesScroll: watchesScroll || Boolean(window.onscroll || document.onscroll),
      stillFor: (now() - lastMutation) / 1000,
      timers: awaited.length,
      debouncing: [...timers.values()].some((timer) => timer.onScroll),
      redirects: parseFloat(refresh) <= 5 && /url\s*=/i.test(refresh),
    };
  }

  Object.defineProperty(window, KEY, { value: { state, fontRules } });
})();
