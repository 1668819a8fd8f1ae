// For each list of [element index, x, y]: at any of these points, is nothing opaque laid over the element?

const {elements} = window.locatorSurvey;

function isOpaque(element) {
  const style = getComputedStyle(element);
  const draws = element.matches("img, video, canvas, iframe") || style.backgroundImage.startsWith("url");
  return element.checkVisibility({opacityProperty: true}) && (draws || style.backgroundColor.startsWith("rgb("));
}

function isOnTop([index, x, y]) {
  const element = elements[index];
  const before = element.getBoundingClientRect().top, [start, ownStyle] = [scrollY, element.style.cssText];
  element.style.setProperty("pointer-events", "auto", "important");
  scrollBy({top: y - innerHeight / 2, behavior: "instant"});
  const stack = element.getRootNode().elementsFromPoint(x, y + element.getBoundingClientRect().top - before);
  scrollTo({top: start, behavior: "instant"});
  element.style.cssText = ownStyle;
  const depth = stack.findIndex(found => element.contains(found) || found.contains(element));
  return !stack.slice(0, Math.max(depth, 0)).some(isOpaque);
}

return argument.map(points => points.some(isOnTop));
