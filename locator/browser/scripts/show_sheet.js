// Lays argument.html over the page's top, out of reach of the page's styles; with no html, takes it away again.

window.locatorSheet?.remove();
if (!argument.html) return;

const host = window.locatorSheet = document.createElement("div");
host.popover = "manual";  // the top layer escapes the page's transforms, filters and stacking
host.style.cssText = `all:initial !important; display:block !important; position:absolute !important;
  left:0 !important; top:0 !important; text-size-adjust:100% !important`;
const root = host.attachShadow({mode: "open"});
root.innerHTML = argument.html;
document.documentElement.append(host);
host.showPopover();
// The page lies under the sheet, and a screenshot would lay it out and paint it again for nothing.
host.appendChild(document.createElement("style")).textContent = ":root > body { content-visibility: hidden !important }";
await Promise.allSettled([...root.querySelectorAll("img")].map(image => image.decode()));
