// The links that a reader sees, so that a box drawn round one can take its address.

return [...document.querySelectorAll("a[href]")].flatMap(link => {
  if (!/^https?:/.test(link.href) || !link.checkVisibility({visibilityProperty: true})) return [];
  textRange.selectNodeContents(link);
  const seen = part => clipTo(edges(part.getBoundingClientRect()), pageClips().flow);
  const rect = around(seen(link), seen(textRange));
  const text = (link.innerText || link.ariaLabel || "").trim().split("\n")[0].slice(0, 200);
  return rect ? [{url: link.href, text, rect}] : [];
});
