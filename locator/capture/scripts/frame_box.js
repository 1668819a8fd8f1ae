// Where a frame's content starts, and the part of it that a reader sees (or null), in its parent's viewport.
(frame) => {
  const rect = frame.getBoundingClientRect();
  const own = getComputedStyle(frame);
  const x = rect.left + frame.clientLeft + parseFloat(own.paddingLeft);
  const y = rect.top + frame.clientTop + parseFloat(own.paddingTop);
  let [left, top] = [x, y];
  let right = rect.left + frame.clientLeft + frame.clientWidth - parseFloat(own.paddingRight);
  let bottom = rect.top + frame.clientTop + frame.clientHeight - parseFloat(own.paddingBottom);
  const parentOf = (element) => element.assignedSlot ?? element.parentElement ?? element.getRootNode().host;
  let position = own.position;
  for (let element = parentOf(frame); element && element !== document.body; element = parentOf(element)) {
    const style = getComputedStyle(element);
    const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
    if ((escapes && style.transform === "none") || ["inline", "contents"].includes(style.display)) continue;
    position = style.position;
    const edge = element.getBoundingClientRect();
    if (style.overflowX !== "visible") [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
    if (style.overflowY !== "visible") [top, bottom] = [Math.max(top, edge.top), Math.min(bottom, edge.bottom)];
  }
  const seen = frame.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return { origin: [x, y], edges: seen && right - left > 3 && bottom - top > 3 ? [left, top, right, bottom] : null };
}
