// Save a document as it stands, node by node, and build it again.
//
// Markup cannot do that: a parser undoes nesting that scripts have made, and knows nothing of rules that they added,
// of scroll offsets or of canvases. A saved page is therefore `rebuild` and its argument.

const FRAME_SOURCE = Symbol.for("locator.frameSource");

function markFrame(element, url) {
  element[FRAME_SOURCE] = url;
}

// The page that rebuilds this frame. It holds none of the frame's own scripts.
function snapshotPage(fontRules) {
  const roots = allRoots();
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    const { target, pseudoElement } = animation.effect;
    if (pseudoElement || !target.checkVisibility()) continue;
    animation.commitStyles();
    target.style.animationName = "none";
  }
  if (fontRules) document.head.append(Object.assign(document.createElement("style"), { textContent: fontRules }));
  const page = {
    url: location.protocol.startsWith("http") ? location.href : document.baseURI,
    root: document.documentElement && saveElement(document.documentElement),
    sheets: document.adoptedStyleSheets.map(rulesOf),
  };
  const doctype =
    document.compatMode === "CSS1Compat" ? new XMLSerializer().serializeToString(document.doctype ?? new Text()) : "";
  return `${doctype}<script>(${rebuild})(${JSON.stringify(page).replaceAll("<", "\\u003c")})</script>`;
}

const rulesOf = (sheet) => Array.from(sheet.cssRules, (rule) => rule.cssText).join("\n");

function saveChildren(parent) {
  return [...parent.childNodes]
    .filter((node) => node.nodeType === Node.ELEMENT_NODE || node.nodeType === Node.TEXT_NODE)
    .map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : saveElement(node)));
}

function saveElement(element) {
  const tag = element.localName;
  if (tag === "script" || tag === "noscript") return { tag };
  const saved = { tag, attributes: saveAttributes(element), children: saveChildren(element) };
  if (!(element instanceof HTMLElement)) saved.namespace = element.namespaceURI;
  if (tag === "style" && element.sheet) saved.children = [styleText(element)];
  if (tag.includes("-") && element.matches(":defined")) saved.isDefined = true;
  if (element.scrollLeft || element.scrollTop) saved.scroll = [element.scrollLeft, element.scrollTop];
  if (element.shadowRoot) {
    saved.shadow = {
      children: saveChildren(element.shadowRoot),
      sheets: element.shadowRoot.adoptedStyleSheets.map(rulesOf),
    };
  }
  return saved;
}

function saveAttributes(element) {
  const kept = [...element.attributes].filter(({ name }) => !/^(on|http-equiv$|integrity$|autofocus$)/.test(name));
  const attributes = Object.fromEntries(kept.map(({ name, value }) => [name, value]));
  const drop = (...names) => names.forEach((name) => delete attributes[name]);
  if (element.matches("iframe, frame")) {
    drop("src", "srcdoc", "sandbox", "loading");
    attributes.src = element[FRAME_SOURCE];
  } else if (element.matches("input")) {
    attributes.checked = element.checked ? "" : undefined;
    if (["hidden", "password"].includes(element.type)) drop("value");
  } else if (element.matches("meta[name*=token i], meta[name*=csrf i]")) {
    drop("content");
  } else if (element.matches("canvas, video, img[src^='blob:']") && element.checkVisibility()) {
    const { width, height } = getComputedStyle(element);
    attributes.style = `${attributes.style ?? ""}; width: ${width} !important; height: ${height} !important`;
    const pixels = pixelsOf(element);
    if (pixels && element.localName === "canvas") attributes.style += `; background: url(${pixels}) 0 0 / 100% 100%`;
    else if (pixels) attributes[element.localName === "video" ? "poster" : "src"] = pixels;
  }
  return attributes;
}

// As a data URL; null for a video that has not started, and for another site's pixels, which cannot be read.
function pixelsOf(element) {
  if (element.localName === "video" && !element.played.length) return null;
  const canvas = document.createElement("canvas");
  canvas.width = element.videoWidth ?? element.naturalWidth ?? element.width;
  canvas.height = element.videoHeight ?? element.naturalHeight ?? element.height;
  try {
    canvas.getContext("2d").drawImage(element, 0, 0);
    return canvas.toDataURL();
  } catch {
    return null;
  }
}

// The text as it was written, unless a script has changed the rules: written back, some shorthands lose their values.
function styleText(style) {
  const written = new CSSStyleSheet();
  written.replaceSync(style.textContent);
  const rules = [...style.sheet.cssRules].filter((rule) => !(rule instanceof CSSImportRule));
  const isUnchanged = rulesOf({ cssRules: rules }) === rulesOf(written);
  return style.disabled ? "" : isUnchanged ? style.textContent : rulesOf(style.sheet);
}

// Runs in the saved page, on its own: it may use nothing else of this file.
function rebuild(page) {
  const XLINK = "http://www.w3.org/1999/xlink";
  const scrolled = [];
  const attempt = (step) => {
    try {
      return step();
    } catch {
      // The parser takes names that the DOM's methods refuse.
    }
  };
  const adopt = (root, sheets) => {
    root.adoptedStyleSheets = sheets.map(() => new CSSStyleSheet());
    sheets.forEach((rules, index) => root.adoptedStyleSheets[index].replaceSync(rules));
  };
  function build(parent, node) {
    if (typeof node === "string") return parent.append(node);
    if (node.isDefined && !customElements.get(node.tag))
      attempt(() => customElements.define(node.tag, class extends HTMLElement {}));
    const create = () =>
      node.namespace ? document.createElementNS(node.namespace, node.tag) : document.createElement(node.tag);
    const element = attempt(create) ?? document.createElement("span");
    for (const [name, value] of Object.entries(node.attributes ?? {})) {
      attempt(() =>
        name.startsWith("xlink:") ? element.setAttributeNS(XLINK, name, value) : element.setAttribute(name, value),
      );
    }
    parent.append(element);
    if (node.shadow) {
      const root = element.attachShadow({ mode: "open" });
      adopt(root, node.shadow.sheets);
      for (const child of node.shadow.children) build(root, child);
    }
    for (const child of node.children ?? []) build(element, child);
    if (node.scroll) scrolled.push([element, ...node.scroll]);
  }
  attempt(() => history.replaceState(null, "", page.url));
  document.documentElement.remove();
  if (page.root) build(document, page.root);
  adopt(document, page.sheets);
  addEventListener("load", () =>
    scrolled.forEach(([element, left, top]) => element.scrollTo({ left, top, behavior: "instant" })),
  );
}
