// The marks that a script, data or a style sheet leaves on a page when it does not come (see `Mark` in model/faults.py).

const ADVERT_SLOT = /(\b|_)(ads?|adv|gpt|dfp|banner|sponsor|spacer)/i;
const ADD_ON_SLOT = /widget|embed|weather|comment|consent|cookie|chat|social|newsletter|recs|recommend|clear/i;
const SLOT_LETTERS = 60; // room for "Loading" or for a short apology
const SPECK = 24; // px; a smaller picture that is no link is a counter or an icon
const MANY_CLASSES = 15;
const STYLED_SHARE = 0.6; // of the elements round the headlines; whole pages have rules for more

const namesOf = (element) => `${element.id} ${element.className}`;
const isWide = (element) => element.offsetWidth >= 200 && isShown(element);
const isLarge = (element) => element.offsetHeight >= 100 && isWide(element);

function signsOfLoss() {
  const mains = selectAll("main, [role=main]").filter((main) => main.checkVisibility());
  const isBare = (main) => !main.querySelector(`${LINKS}, iframe`) && !main.shadowRoot && main.children.length < 5;
  const isOffScreen = (link) => !matchMedia(link.media || "all").matches || link.relList.contains("alternate");
  const sheets = [...document.querySelectorAll("link[rel~=stylesheet i][href]")];
  const isSparse = summary().headlines < MANY_HEADLINES;
  const hasPlaceholders = selectAll("[aria-busy=true], [class*=skeleton i], [class*=shimmer i]").some(isLarge);
  const marks = {
    sparse: isSparse,
    hole: hasPlaceholders || selectAll("section:empty, :is(div, ul, ol)[id]:empty").some((each) => isHole(each, isSparse)),
    slot: selectAll("section, :is(div, ul, ol):is([id], [class])").some(isSlot),
    empty_main: mains.length > 0 && mains.every(isBare),
    unstyled: isUnstyled(),
  };
  return {
    marks: Object.keys(marks).filter((name) => marks[name]),
    framesShown: selectAll("iframe[src], frame[src]").filter(isLarge).map((frame) => frame.src),
    specks: selectAll("img:not(a *)").filter((image) => image.offsetHeight < SPECK).map((image) => image.src),
    sheetsOffScreen: sheets.filter(isOffScreen).map((link) => link.href),
  };
}

// Empty room that a reader sees. Among few headlines, even what has no height yet may be meant for most of the page.
function isHole(element, isSparse) {
  const isRoomy = isSparse ? isWide(element) : isLarge(element);
  return isRoomy && !ADVERT_SLOT.test(namesOf(element)) && getComputedStyle(element).backgroundImage === "none";
}

// A place, of any height, that a script may have been meant to fill. Many whole pages have one too.
function isSlot(element) {
  if (element.querySelector("a, img, iframe, input, button") || element.closest(`a, header, ${FURNITURE}`)) return false;
  const mostLetters = element.id ? SLOT_LETTERS : 0;
  const isForOthers = ADVERT_SLOT.test(namesOf(element)) || ADD_ON_SLOT.test(namesOf(element));
  return plainText(element).length <= mostLetters && !isForOthers && isWide(element);
}

// Whether the page's headlines are mostly as the markup alone draws them.
function isUnstyled() {
  const links = [...document.links].filter((link) => isHeadline(link) && isShown(link)).slice(0, 200);
  const holders = [...new Set(links.flatMap((link) => [...ancestry(link)]))];
  const selectors = selectorsInForce();
  const namesManyClasses = new Set(holders.flatMap((element) => [...element.classList])).size >= MANY_CLASSES;
  if (!links.length || (!namesManyClasses && selectors !== "")) return false;
  return isOneBlueColumn(links, holders) || (namesManyClasses && selectors !== null && lacksRules(holders, selectors));
}

// The headlines stand below each other, in the browser's own colour.
function isOneBlueColumn(links, holders) {
  const MOST = 0.8;
  const isBlue = (link) => getComputedStyle(link).color === "rgb(0, 0, 238)";
  const laysOut = (element) => {
    const { display, float, position } = getComputedStyle(element);
    return /flex|grid|table/.test(display) || float !== "none" || position === "absolute";
  };
  return links.filter(isBlue).length >= MOST * links.length && holders.filter(laysOut).length < (1 - MOST) * links.length;
}

// Many pages carry the rules for their first screen, and link to the rest.
function lacksRules(holders, selectors) {
  const known = new Set(selectors.replaceAll("\\", "").match(/(?<=\.)[^\s.,>+~()[#]+/g)?.flatMap((name) => [name, name.split(":")[0]]));
  const classed = holders.filter((element) => element.classList.length);
  const styled = classed.filter((element) => [...element.classList].some((name) => known.has(name)));
  return styled.length < STYLED_SHARE * classed.length;
}

// The selectors of all rules, as one text. Null if another site's sheet, which cannot be read, has some.
function selectorsInForce() {
  const within = (owner) => [...(owner.cssRules ?? [])].flatMap((rule) => [rule.selectorText ?? "", ...within(rule.styleSheet ?? rule)]);
  const hasArrived = (sheet) => !sheet.href || performance.getEntriesByName(sheet.href).every((entry) => entry.responseStatus === 200);
  try {
    return [...document.styleSheets].filter(hasArrived).flatMap(within).join(" ").trim();
  } catch {
    return null;
  }
}
