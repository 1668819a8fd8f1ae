// Where the content of `frame` starts, and the part of it that a reader sees (or null), in its parent's viewport.
// Needs geometry.js.

function clipsAt(element) {
  const nothingClipped = [-Infinity, -Infinity, Infinity, Infinity], parent = drawnParent(element);
  const inherited = parent ? clipsAt(parent)[1] : {flow: nothingClipped, absolute: nothingClipped, fixed: nothingClipped};
  return clipsOf(element, getComputedStyle(element), inherited);
}

const rect = frame.getBoundingClientRect(), style = getComputedStyle(frame);
const [innerLeft, innerTop] = [rect.left + frame.clientLeft, rect.top + frame.clientTop];
const content = [
  innerLeft + parseFloat(style.paddingLeft),
  innerTop + parseFloat(style.paddingTop),
  innerLeft + frame.clientWidth - parseFloat(style.paddingRight),
  innerTop + frame.clientHeight - parseFloat(style.paddingBottom),
];
const isShown = frame.checkVisibility({opacityProperty: true, visibilityProperty: true});
return {origin: [content[0] || 0, content[1] || 0], edges: isShown ? clipTo(content, clipsAt(frame)[0]) : null};
