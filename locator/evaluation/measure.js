// The true boxes of labels that name elements. `argument` is a list of [headline's XPath, picture's XPath].
// It shares only the clipping of teasers/geometry.js with the search, and none of its choices.

const clips = new Map();

function clipsAt(element) {
  if (!clips.has(element)) {
    const inherited = element.parentElement ? clipsAt(element.parentElement)[1] : pageClips();
    clips.set(element, clipsOf(element, getComputedStyle(element), inherited));
  }
  return clips.get(element);
}

function isDrawn(element) {
  const hasNoBox = getComputedStyle(element).display === "contents";
  return hasNoBox ? isDrawn(element.parentElement) : element.checkVisibility({opacityProperty: true, visibilityProperty: true});
}

function find(xpath) {
  let found;
  try {
    found = document.evaluate(xpath, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
  } catch {
    throw `${xpath} is not an XPath to an element`;
  }
  if (found?.nodeType !== Node.ELEMENT_NODE) throw `no element of the page is at ${xpath}`;
  return found;
}

function measure([headlinePath, picturePath]) {
  const found = {text: null, picture: null, words: "", fontSize: 0};
  if (headlinePath) {
    const texts = document.createNodeIterator(find(headlinePath), NodeFilter.SHOW_TEXT);
    for (let node; (node = texts.nextNode()); ) {
      const holder = node.parentElement;
      const rect = node.data.trim() && isDrawn(holder) && textRect(node, clipsAt(holder)[1].flow);
      if (!rect) continue;
      found.text = around(found.text, rect);
      found.words += " " + node.data;
      found.fontSize = Math.max(found.fontSize, parseFloat(getComputedStyle(holder).fontSize));
    }
  }
  if (picturePath) {
    const picture = find(picturePath);
    if (isDrawn(picture)) found.picture = clipTo(edges(picture.getBoundingClientRect()), clipsAt(picture)[0]);
  }
  return found;
}

return argument.map(paths => {
  try {
    return measure(paths);
  } catch (problem) {
    return {problem: String(problem)};
  }
});
