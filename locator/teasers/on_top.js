// For each list of [element index, x, y]: at any of these points, is nothing opaque laid over the element?

const {elements} = window.locatorSurvey;

function isOpaque(element) {
  const style = getComputedStyle(element);
  const draws = element.matches("img, video, canvas, iframe") || style.backgroundImage.startsWith("url");
  return element.checkVisibility({opacityProperty: true}) && (draws || style.backgroundColor.startsWith("rgb("));
}

function isOnTop([index, x, y]) {
  const element = elements[index];
  scrollTo({top: y - innerHeight / 2, behavior: "instant"});
  for (const found of element.getRootNode().elementsFromPoint(x - scrollX, y - scrollY)) {
    if (element.contains(found) || found.contains(element)) return true;
    if (isOpaque(found)) return false;
  }
  return true;
}

const start = scrollY;
const seen = argument.map(points => points.some(isOnTop));
scrollTo({top: start, behavior: "instant"});
return seen;
