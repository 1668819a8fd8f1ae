// Fonts that scripts add stand in no style sheet, so a saved page would lose them.

const fonts = [];

wrap(window, "FontFace", {
  construct(original, values, target) {
    const face = Reflect.construct(original, values, target);
    fonts.push({ face, source: values[1] });
    return face;
  },
});

function fontRules() {
  const asUrl = (data) => {
    const bytes = new Uint8Array(data.buffer ?? data, data.byteOffset ?? 0, data.byteLength);
    return `url(data:font/woff2;base64,${btoa([...bytes].map((byte) => String.fromCharCode(byte)).join(""))})`;
  };
  const rule = ({ face, source }) => `@font-face {
    font-family: "${face.family.replaceAll('"', "")}"; font-style: ${face.style}; font-weight: ${face.weight};
    font-stretch: ${face.stretch}; unicode-range: ${face.unicodeRange};
    src: ${typeof source === "string" ? source : asUrl(source)} }`;
  return fonts
    .filter(({ face }) => face.status === "loaded" && document.fonts.has(face))
    .map(rule)
    .join("\n");
}
