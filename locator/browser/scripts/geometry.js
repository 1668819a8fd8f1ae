// What a reader sees of a node. A rectangle is [left, top, right, bottom] in the frame's viewport, or null if unseen.

const SLIVER = 3;  // text kept for screen readers is squeezed into a pixel or two

const edges = rect => [rect.left, rect.top, rect.right, rect.bottom];

function clipTo([left, top, right, bottom], clip) {
  const seen = [Math.max(left, clip[0]), Math.max(top, clip[1]), Math.min(right, clip[2]), Math.min(bottom, clip[3])];
  return seen[2] - seen[0] > SLIVER && seen[3] - seen[1] > SLIVER ? seen : null;
}

function around(a, b) {
  return a && b ? [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])] : a || b;
}

const textRange = document.createRange();

// The seen part of each line of a text.
function lineRects(node, clip) {
  textRange.selectNodeContents(node);
  return [...textRange.getClientRects()].map(rect => clipTo(edges(rect), clip)).filter(Boolean);
}

const textRect = (node, clip) => lineRects(node, clip).reduce(around, null);

// Overflow clips a child in the flow, but not one that is positioned against an outer ancestor. So each element
// hands down three clips, one for each kind of child.
function pageClips() {
  const page = [0, 0, innerWidth, Infinity];
  return {flow: page, absolute: page, fixed: page};
}

// Returns [the clip of the element's own box, the clips that it hands down].
function clipsOf(element, style, inherited) {
  const position = style.position, display = style.display;
  if (display === "contents") return [inherited.flow, inherited];
  let own = inherited[position] ?? inherited.flow;
  if (position !== "static" && (style.clip.startsWith("rect(0px, 0px") || style.clipPath === "inset(50%)")) own = [0, 0, 0, 0];
  let flow = own;
  if (display !== "inline" && style.overflow !== "visible" && element !== document.body && element !== document.documentElement) {
    const rect = element.getBoundingClientRect();
    flow = [...own];
    if (style.overflowX !== "visible") [flow[0], flow[2]] = [Math.max(own[0], rect.left), Math.min(own[2], rect.right)];
    if (style.overflowY !== "visible") [flow[1], flow[3]] = [Math.max(own[1], rect.top), Math.min(own[3], rect.bottom)];
  }
  if (flow === inherited.absolute && flow === inherited.fixed) return [own, inherited];
  const holdsAll = style.transform !== "none";
  const absolute = holdsAll || position !== "static" ? flow : inherited.absolute;
  return [own, {flow, absolute, fixed: holdsAll ? flow : inherited.fixed}];
}

const drawnParent = element => element.assignedSlot ?? element.parentElement ?? element.parentNode.host;

// The children as they are drawn: a shadow tree in place of the light one, and a slot's assigned nodes.
function drawnChildren(element) {
  if (element.shadowRoot) return element.shadowRoot.childNodes;
  const assigned = element.localName === "slot" ? element.assignedNodes?.() : null;
  return assigned?.length ? assigned : element.childNodes;
}
