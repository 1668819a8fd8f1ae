// What Python asks about a page. None of these changes it.

function invalidSelectors(selectors) {
  return selectors.filter((selector) => {
    try {
      document.querySelector(selector);
      return false;
    } catch {
      return true;
    }
  });
}

// A phone lays a page out as wide as its viewport tag asks, and at 980 pixels if it has none. Null: the screen's width.
function phoneWidth() {
  const tag = document.querySelector("meta[name=viewport i]");
  return tag ? Number(tag.content.match(/(?:^|[\s,;])width\s*=\s*(\d+)/)?.[1]) || null : 980;
}

function documentHtml() {
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
  return (doctype + document.documentElement.outerHTML).toWellFormed();
}

// The address and rectangle of each link that is shown, to compare a saved page with the live one.
function linkBoxes() {
  return selectAll("a[href]")
    .filter(isShown)
    .map((link) => {
      const { x, y, width, height } = link.getBoundingClientRect();
      return [link.getAttribute("href"), x, y, width, height];
    });
}
