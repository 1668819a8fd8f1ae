// What tells a homepage from a page that stands in its place (see stand_ins.py).

const MANY_HEADLINES = 12; // as in stand_ins.py
const MAX_LINKS = 80;
const FURNITURE = "nav, footer, [role=navigation], [role=contentinfo]";
const LINKS = "a[href], area[href], [onclick*=location], [data-href], [data-url], [role=link]";
const HEADINGS = "h1, h2, h3, h4, h5, h6";
const TEXT_FIELDS = "input:is(:not([type]), [type=text], [type=search], [type=email])";

const plainText = (node) => node.textContent.replace(/\s+/g, " ").trim();
const isBefore = (a, b) => a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING;

// A transparent link that lies over its card.
const isClearCover = (link) => link.checkVisibility({ visibilityProperty: true }) && isShown(parentOf(link));

// A consent form lists other firms' sites by the dozen. Their addresses have neither a slug nor a number.
function isPartner(link) {
  const isElsewhere = link.host && link.host !== new URL(document.baseURI).host;
  return Boolean(isElsewhere) && !/\d|%|[-_].*[-_]/.test(link.pathname + link.search);
}

function summary() {
  const shown = [];
  let headlines = 0;
  const count = (candidates) => {
    for (const link of candidates) {
      if (headlines >= MANY_HEADLINES) return;
      if (link.localName !== "area" && !isShown(link) && !isClearCover(link)) continue;
      shown.push(link);
      if (isHeadline(link) && !link.closest(FURNITURE) && !isPartner(link)) headlines += 1;
    }
  };
  count(document.querySelectorAll(LINKS));
  if (headlines < MANY_HEADLINES) count(selectAll(LINKS, allRoots().slice(1)));
  const height = document.documentElement ? pageScroller().scrollHeight : 0;
  const facts = { height, type: document.contentType, links: shown.length, headlines };
  return headlines >= MANY_HEADLINES ? facts : { ...facts, ...sparsePage(shown) };
}

// The details by which a page with few headlines is judged.
function sparsePage(shown) {
  const links = shown.filter((link) => !link.closest(FURNITURE));
  const first = links.find((link) => isHeadline(link) && plainText(link) && link.pathname !== "/" && !isInSentence(link));
  const texts = ownTexts();
  const precedes = (node) => !first || isBefore(node, first);
  const isHeading = (node) => node.parentElement.closest(HEADINGS);
  const joined = (nodes) => nodes.map(plainText).join(" ").slice(0, 5000).toWellFormed();
  const controls = selectAll("button, [role=button], input:is([type=submit], [type=checkbox], [type=password])");
  // A form with a field to type in is the site's search or its newsletter.
  const isOwnForm = (control) => control.type !== "password" && control.form?.querySelector(TEXT_FIELDS);
  const button = controls.find((each) => isShown(each) && !each.closest(`${FURNITURE}, header`) && !isOwnForm(each));
  return {
    title: joined(selectAll("head title")),
    heading: joined(texts.filter((node) => node.parentElement.closest("h1:not(header *)"))),
    text: joined(texts),
    opening: joined(texts.filter((node) => precedes(node) && !isHeading(node) && !node.parentElement.closest("header"))),
    hasHeader: selectAll("header h1, h1 a").some(isShown),
    hasCounter: texts.some((node) => /^\d\d?$/.test(plainText(node))),
    asks: Boolean(button),
    asksFirst: Boolean(button && links.length && isBefore(button, links.at(-1))),
    embeds: selectAll("iframe[src], script[src], form[action]").map((each) => each.src ?? each.getAttribute("action")).join(" "),
    candidates: links.slice(0, MAX_LINKS).map(linkFacts),
  };
}

// The text nodes that a reader sees outside links, menus and the footer.
function ownTexts() {
  if (!document.body) return [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (texts.length < 500 && walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (data.trim() && !parentElement.closest(`${LINKS}, ${FURNITURE}`) && isShown(parentElement)) {
      texts.push(walker.currentNode);
    }
  }
  return texts;
}

// Words stand before it in its paragraph. After a headline, they would be its summary.
function isInSentence(link) {
  const before = link.previousSibling;
  return link.parentElement?.localName === "p" && before instanceof Text && /\p{L}.*[\p{L},]$/u.test(plainText(before));
}

// A summary or a date stands next to the headline.
function hasSequel(headline) {
  const next = headline.nextElementSibling;
  return Boolean(next?.matches("p, time") && plainText(next) && !next.querySelector("a, button"));
}

// The link stands for an <article>, or is the only one of a card with a picture. A box with a heading of its own
// holds the page's message, unless it stands beside another.
function hasOwnBox(link) {
  const isCard = (each) => each.matches(":has(img:not(a *)):not(body, :has(h1))") && each.querySelectorAll("a").length === 1;
  const isBox = (each) => Boolean(each) && (each.localName === "article" || isCard(each));
  const box = link.closest("article") ?? link.parentElement?.closest(":has(img)");
  if (!isBox(box)) return false;
  if (isBox(box.previousElementSibling) || isBox(box.nextElementSibling)) return true;
  const heading = box.querySelector(HEADINGS);
  if (!heading) return box.localName === "article";
  return heading.matches("a *, :has(a)") || Boolean(box.querySelector("a img, time"));
}

function linkFacts(link) {
  const isBoxed = hasOwnBox(link);
  return {
    url: typeof link.href === "string" ? link.href : "",
    letters: plainText(link).length,
    isHeadline: isHeadline(link),
    hasPicture: link.localName === "area" || [...link.querySelectorAll("img")].some((image) => image.width >= 60),
    isTitle: Boolean(link.closest(HEADINGS) ?? link.querySelector(HEADINGS)) || isBoxed,
    hasOwnBox: isBoxed,
    isInSentence: isInSentence(link),
    hasSequel: hasSequel(link.closest(HEADINGS) ?? link),
  };
}
