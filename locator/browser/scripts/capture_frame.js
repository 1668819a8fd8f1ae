// All that a Capture holds of one frame. Needs geometry.js, survey.js and hit_tests.js.

// The markup, with each surveyed element's position in an attribute. The page is left as it was.
function numberedHtml(elements, attribute) {
  elements.forEach((element, index) => element.setAttribute(attribute, index));
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
  const html = doctype + document.documentElement.outerHTML;
  elements.forEach(element => element.removeAttribute(attribute));
  return html.toWellFormed();
}

const {found, nodes} = surveyFrame();
// The only state that stays in the page: describe.js looks up here the nodes whose templates are to be drawn.
window.locatorNodes = {texts: nodes.texts, pictures: nodes.pictures};
return {
  found,
  covered: hitTests(nodes),
  html: argument.numberAttribute && numberedHtml(nodes.elements, argument.numberAttribute),
};
