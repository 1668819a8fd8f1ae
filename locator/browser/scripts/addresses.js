// Where an element leads: by its href or, for a card that a script makes clickable, by its handler or a data attribute.

const ADDRESS_ATTRIBUTES = ["data-href", "data-url", "data-link", "data-permalink", "data-article-url", "data-story-url", "data-target-url", "data-uri"];
const MAY_BE_LINK = ["a", "area", "[onclick]", "[role=link]", ...ADDRESS_ATTRIBUTES.map(name => `[${name}]`)].join();
const MEDIA_FILE = /\.(jpe?g|png|gif|webp|avif|svg|mp[34]|m3u8|json|js|css|xml)($|\?)/i;
const LOOKS_LIKE_ADDRESS = /^(https?:\/\/|\.{0,2}\/)\S+$|^[\w/-]+\.(s?html?|php|aspx?)\b\S*$/i;
const LINKS_IN_A_CARD = 5;  // a block with more is a section, or the page's frame
const base = document.baseURI;

function resolved(href) {
  const isAnchor = href.startsWith("#") && !/^#[!/]/.test(href);
  const url = isAnchor ? null : URL.parse(href, base);
  return url && /^(https?|file):$/.test(url.protocol) ? url.href : null;
}

// The first address that a data attribute gives, or that a handler quotes: onclick="location = '/story'".
function scriptedAddress(element, href) {
  const script = `${element.getAttribute("onclick") ?? ""} ${href ?? ""}`;
  const quoted = [...script.matchAll(/(["'`])(.*?)\1/g)].map(match => match[2]);
  const candidates = [...ADDRESS_ATTRIBUTES.map(name => element.getAttribute(name) ?? ""), ...quoted];
  const found = candidates.find(each => LOOKS_LIKE_ADDRESS.test(each) && !MEDIA_FILE.test(each));
  return found ? resolved(found) : null;
}

// A block with links of its own often carries an address for statistics or sharing. It is a link only if it acts as one.
function actsAsLink(element, url) {
  if (element.matches("html, body, main, img, video, iframe") || element.parentElement?.closest("a[href]")) return false;
  const inner = [...element.querySelectorAll("a[href]")];
  if (inner.length === 0) return true;
  const isClickable = element.hasAttribute("onclick") || getComputedStyle(element).cursor === "pointer";
  return isClickable && inner.length <= LINKS_IN_A_CARD && !inner.some(link => link.href === url);
}

function addressOf(element) {
  const href = element.matches("a, area, [role=link]") ? element.getAttribute("href") : null;
  const plain = href === null ? null : resolved(href);
  if (plain) return plain;
  const scripted = scriptedAddress(element, href);
  return scripted && actsAsLink(element, scripted) ? scripted : null;
}

// Each area of an image's map, with the rectangle round it.
function areasOf(image) {
  const name = CSS.escape(image.useMap.replace(/^.*#/, ""));
  const map = name && image.getRootNode().querySelector(`map[name="${name}"], map[id="${name}"]`);
  const [left, top, right, bottom] = edges(image.getBoundingClientRect());
  return [...map?.areas ?? []].map(area => {
    let numbers = area.coords.match(/-?[\d.]+/g)?.map(Number) ?? [];
    if (/^default/i.test(area.shape)) return [area, [left, top, right, bottom]];
    if (/^circ/i.test(area.shape)) {
      const [x, y, radius] = numbers;
      numbers = [x - radius, y - radius, x + radius, y + radius];
    }
    const [xs, ys] = [0, 1].map(axis => numbers.filter((_, at) => at % 2 === axis));
    return [area, [left + Math.min(...xs), top + Math.min(...ys), left + Math.max(...xs), top + Math.max(...ys)]];
  });
}
