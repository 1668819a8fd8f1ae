// Runs before the page's own scripts, in their world, and tells settle.py whether they still have work to do.
(() => {
  // Later work belongs to a reader who lingers, not to loading, unless the page looks unfinished.
  const LOADING_MS = { setTimeout: 3000, setInterval: 500 };
  const LONGEST_MS = 10000;
  const DEBOUNCE_MS = 500; // a page may look at what is on screen only once scrolling has paused
  const PLACEHOLDERS =
    "[aria-busy=true], [class*=skeleton i], [class*=spinner i], [class*=shimmer i], .loading, #loading";

  const now = performance.now.bind(performance);
  const timers = new Map(); // id -> {name, isLoading, isDebounce, hasRun}
  const runs = new Map(); // a timer's name -> how often it ran since the page last showed something new
  const addresses = new Map(); // of every link that the page has had -> whether it came with scrolling
  const heights = new Set();
  const shadowRoots = [];
  const fonts = [];
  let [lastMutation, hasScripts, watchesScroll, hasScrolled] = [-1e6, false, false, false];

  const wrap = (owner, name, handler) => (owner[name] = new Proxy(owner[name], handler));
  const isScript = (node) => node.localName === "script" && !/json|plain/.test(node.type);
  const mutations = new MutationObserver((records) => {
    if (document.readyState !== "loading") lastMutation = now();
    for (const record of records) for (const node of record.addedNodes) hasScripts ||= isScript(node);
  });
  const changes = { subtree: true, childList: true, attributes: true, characterData: true };
  mutations.observe(document, changes);
  addEventListener("scroll", () => (hasScrolled = true), true);

  for (const set of ["setTimeout", "setInterval"]) {
    wrap(window, set, {
      apply(original, _, [callback, delay, ...rest]) {
        const wait = Number(delay) || 0;
        hasScripts = true;
        if (wait > LONGEST_MS) return original(callback, delay, ...rest);
        const timer = {
          name: `${wait} ${String(callback).slice(0, 80)}`,
          isLoading: wait <= LOADING_MS[set],
          isDebounce: wait <= DEBOUNCE_MS && window.event?.type === "scroll",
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
      mutations.observe(root, changes);
      return root;
    },
  });

  // What has come into view stays in view, so that the page does not take it down again as we scroll on.
  wrap(window, "IntersectionObserver", {
    construct(original, [callback, ...rest], target) {
      const arrived = new WeakSet();
      const isNews = (entry) => (entry.isIntersecting ? arrived.add(entry.target) : !arrived.has(entry.target));
      function filtered(entries, observer) {
        const kept = entries.filter(isNews);
        if (kept.length) callback.call(this, kept, observer);
      }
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
      const bytes = new Uint8Array(data.buffer ?? data, data.byteOffset ?? 0, data.byteLength);
      return `url(data:font/woff2;base64,${btoa([...bytes].map((byte) => String.fromCharCode(byte)).join(""))})`;
    };
    const rule = ({ face, source }) => `@font-face {
      font-family: "${face.family.replaceAll('"', "")}"; font-style: ${face.style}; font-weight: ${face.weight};
      font-stretch: ${face.stretch}; unicode-range: ${face.unicodeRange};
      src: ${typeof source === "string" ? source : asUrl(source)} }`;
    return fonts
      .filter(({ face }) => face.status === "loaded" && document.fonts.has(face))
      .map(rule)
      .join("\n");
  }

  const selectAll = (selector) => [document, ...shadowRoots].flatMap((root) => [...root.querySelectorAll(selector)]);

  // How many links came with scrolling, and how many of those the page has removed again.
  function recycled() {
    const present = new Set(selectAll("a[href]").map((link) => link.getAttribute("href")));
    const came = [...addresses].filter(([, byScrolling]) => byScrolling);
    return { came: came.length, gone: came.filter(([address]) => !present.has(address)).length };
  }

  function state() {
    const links = selectAll("a[href]");
    const before = addresses.size + heights.size;
    for (const address of links.map((link) => link.getAttribute("href"))) {
      if (!addresses.has(address)) addresses.set(address, hasScrolled);
    }
    heights.add(document.documentElement?.scrollHeight);
    if (addresses.size + heights.size > before) runs.clear();
    const waiting = [...timers.values()].filter((timer) => !timer.hasRun);
    const refresh = document.querySelector("meta[http-equiv=refresh i]")?.content ?? "";
    return {
      parsed: document.readyState !== "loading",
      novelty: addresses.size + heights.size,
      hasLinks: links.length + window.length > 0,
      hasHeadlines: links.some((link) => link.textContent.trim().length >= 20),
      hasPlaceholders: timers.size > 0 && selectAll(PLACEHOLDERS).some((element) => element.checkVisibility()),
      hasScripts: hasScripts || window.length > 0,
      watchesScroll: watchesScroll || Boolean(window.onscroll || document.onscroll),
      stillFor: (now() - lastMutation) / 1000,
      hasAnyTimer: timers.size > 0,
      // A timer that has run twice and brought nothing new is polling.
      timers: waiting.some((timer) => timer.isLoading && (runs.get(timer.name) ?? 0) < 2),
      debouncing: waiting.some((timer) => timer.isDebounce),
      redirects: parseFloat(refresh) <= 5 && /url\s*=/i.test(refresh),
    };
  }

  Object.defineProperty(window, Symbol.for("locator.watch"), { value: { state, recycled, fontRules } });
})();
