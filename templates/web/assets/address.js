// The whole view is in the address, so that any view can be shared.

import { show } from "./live.js";

export const address = new URL(location.href.split("#")[0]);

/** Set parameters of the address. One with no value is dropped. */
export function remember(parameters) {
  for (const [name, value] of Object.entries(parameters)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  try {
    history.replaceState(null, "", address);
  } catch {
    setTimeout(remember, 1000, {}); // Safari limits how often, and a long drag can pass that
  }
}

/** Set parameters, and show the page that they mean. */
export function go(parameters) {
  remember(parameters);
  return show(address.href);
}
