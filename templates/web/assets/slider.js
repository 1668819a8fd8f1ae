// A time slider. Its input's id names its parameter in the address, and the server lists its stops on the scale.

import { go } from "./address.js";

const LABEL_GAP = 8;

export class Slider {
  #asked; // the capture last asked for, which may still be loading
  #owed = 0; // steps that wait for the next day's stops to arrive
  #dragged = null; // the stops as they were when a drag began: they change at midnight

  constructor(input) {
    this.input = input;
    input.addEventListener("pointerdown", () => (this.#dragged = this.stops));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (this.#dragged = null));
    input.addEventListener("input", () => {
      this.#owed = 0;
      this.goTo((this.#dragged ?? this.stops)[input.value]);
    });
    new ResizeObserver(() => this.#thinLabels()).observe(input);
  }

  get #scale() {
    return document.getElementById(`${this.input.id}-scale`);
  }

  get stops() {
    return this.#scale.dataset.stops.split(" ");
  }

  get shown() {
    return this.#scale.dataset.shown;
  }

  goTo(moment) {
    this.#asked = moment;
    return go({ [this.input.id]: moment, day: null, beside_at: null });
  }

  /** Go this many captures on or back, past the slider's ends too. */
  step(count) {
    const { earlier, later } = this.#scale.dataset;
    const known = [earlier, ...this.stops, later].filter(Boolean);
    const from = known.indexOf(this.#asked);
    this.#owed += count;
    if (from < 0) return;
    const to = Math.max(0, Math.min(known.length - 1, from + this.#owed));
    this.#owed -= to - from;
    if (!(this.#owed < 0 ? earlier : later)) this.#owed = 0; // the record ends here
    if (to === from) return;
    this.input.value = earlier ? to - 1 : to;
    this.goTo(known[to]);
  }

  /** Match the page that has arrived. It is `settled` when no other is on its way. */
  update(settled) {
    this.#thinLabels();
    if (!settled) return;
    this.#asked = this.shown;
    this.input.ariaValueText = this.#scale.dataset.label;
    if (this.#dragged) return;
    this.input.max = this.stops.length - 1;
    this.input.value = this.stops.indexOf(this.shown);
    this.step(0);
  }

  /** Hide the labels that would run into another. Those at the ends come first. */
  #thinLabels() {
    const labels = [...this.#scale.querySelectorAll("span")];
    const kept = [];
    for (const label of [labels.pop(), ...labels]) {
      const place = label.getBoundingClientRect();
      const fits = kept.every((other) => place.right + LABEL_GAP <= other.left || other.right + LABEL_GAP <= place.left);
      label.style.visibility = fits ? "" : "hidden";
      if (fits) kept.push(place);
    }
  }
}
