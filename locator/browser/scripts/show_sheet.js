// Shows argument.html at the height argument.top, out of reach of the page's styles. With no html, takes it away again.
// The page itself must look the same meanwhile, since its screenshot may be under way.

window.locatorRemoveSheet?.();
window.locatorRemoveSheet = null;
if (!argument.html) return;

const sheet = document.createElement("div");
sheet.popover = "manual";  // the top layer escapes the page's transforms, filters and stacking
sheet.style.cssText = `all:initial; display:block; position:absolute; left:0; top:${argument.top}px;
  text-size-adjust:100%; zoom:${1 / (document.documentElement.currentCSSZoom ?? 1)}`;
sheet.innerHTML = argument.html;
const host = document.createElement("div");
host.style.cssText = "all:initial !important; display:contents !important";
host.attachShadow({mode: "open"}).append(sheet);

// In the head, a new element changes nothing for selectors such as body:last-child.
const parent = document.head ?? document.documentElement;
const ownStyle = parent.getAttribute("style");
if (parent === document.head) parent.style.setProperty("display", "contents", "important");
parent.append(host);
sheet.showPopover();

window.locatorRemoveSheet = () => {
  host.remove();
  parent.setAttribute("style", ownStyle ?? "");
  if (ownStyle === null) parent.removeAttribute("style");
};
await Promise.allSettled([...sheet.querySelectorAll("img")].map(image => image.decode()));
