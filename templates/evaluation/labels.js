// The labels of the page, and the way to change them. A label is {url, headline, state, box, lead}.
// A change is [id, the fields to set], or [id, null] to delete. Only one with all the FIELDS makes a new label.

import {Outbox} from "/saving.js";

const FIELDS = ["url", "headline", "state", "box"];

export const isUrl = text => /^https?:\/\/[^\s/]\S*$/i.test(text) && URL.canParse(text);

export class Labels extends Map {
  undoSteps = [];  // each {gesture, changes that undo it}

  // `onChange` is called after each change, be it this tab's or another's.
  constructor(page, onStatus, onChange) {
    super();
    this.onChange = onChange;
    this.outbox = new Outbox(page.id, onStatus, saved => {
      this.adopt(saved);
      onChange();
    });
    this.adopt(page.labels);
    this.outbox.send();
    addEventListener("focus", () => this.outbox.send());
  }

  // A run of edits of the same `gesture` is undone as one.
  edit(changes, gesture = null) {
    const undoing = changes.map(([id, change]) => [id, this.inverse(id, change)]);
    if (gesture && this.undoSteps.at(-1)?.gesture === gesture) this.undoSteps.at(-1).changes.unshift(...undoing);
    else this.undoSteps.push({gesture, changes: undoing});
    this.commit(changes);
  }

  // Returns the id of a label that it changed.
  undo() {
    const changes = this.undoSteps.pop()?.changes ?? [];
    this.commit(changes);
    return changes[0]?.[0];
  }

  inverse(id, change) {
    const label = this.get(id);
    return label ? Object.fromEntries(Object.keys(change ?? label).map(name => [name, label[name]])) : null;
  }

  commit(changes) {
    for (const [id, change] of changes) {
      if (this.apply(id, change)) this.outbox.put(id, change);
    }
    this.onChange();
  }

  // False when there is no such label: another tab has deleted it.
  apply(id, change) {
    if (!change) return this.delete(id);
    const label = {...this.get(id), ...change}, isWhole = FIELDS.every(name => name in label);
    if (isWhole) this.set(id, label);
    return isWhole;
  }

  adopt(saved) {
    this.clear();
    for (const {id, ...label} of saved) this.set(id, label);
    for (const [id, change] of this.outbox.changes) this.apply(id, change);
  }
}
