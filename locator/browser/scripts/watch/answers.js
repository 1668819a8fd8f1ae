// A server in trouble may send nothing, half a file or an error page with the status 200. This is what the page
// itself notices of that; bodies.py reads the rest.

const garbled = new Set();
const notRun = new Set();

wrap(Response.prototype, "json", {
  apply(original, response) {
    return original.call(response).catch((error) => {
      if (response.status === 200 && error instanceof SyntaxError) garbled.add(response.url);
      throw error;
    });
  },
});

// The browser keeps from a page why another site's script failed.
function noteScriptError({ target, error, filename, message }) {
  const source = document.currentScript?.src;
  if (target instanceof HTMLScriptElement) garbled.add(target.src);
  else if (error instanceof SyntaxError && !/JSON|selector/.test(message)) garbled.add(filename);
  else if (source && !error) notRun.add(source);
}
addEventListener("error", noteScriptError, true);

// Their addresses, by `Cause` (see model/faults.py).
function uselessAnswers() {
  const isEmptyScript = (entry) => entry.initiatorType === "script" && entry.responseStatus === 200 && !entry.decodedBodySize;
  const empty = performance.getEntriesByType("resource").filter(isEmptyScript);
  return { garbled: [...garbled], not_run: [...notRun], empty: empty.map((entry) => entry.name) };
}
