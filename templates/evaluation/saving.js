// Sends each change to the server. Until the server has it on disk it waits in the browser's storage, so that it
// outlives a stopped server or a closed tab. A change holds only the fields that were edited, or is null to delete the
// label, so two tabs do not undo each other's work.

const RETRY_MS = 1500;

// Two changes of one label as one.
const joined = (firstJson, second) => JSON.stringify(second && {...JSON.parse(firstJson ?? "null"), ...second});

export class Outbox {
  // `page` identifies the screenshot. `onStatus` gets a sentence, and whether it tells of a failure.
  // `onSaved` gets the labels as they are on disk, with what other tabs have done.
  constructor(page, onStatus, onSaved) {
    Object.assign(this, {page, onStatus, onSaved});
    this.prefix = `locate-label ${page} `;
    this.sending = false;
    this.waiting = new Map();  // id -> its change as JSON
    for (const [key, json] of Object.entries(localStorage)) {
      if (key.startsWith(this.prefix)) this.waiting.set(Number(key.slice(this.prefix.length)), json);
    }
    addEventListener("beforeunload", event => this.waiting.size && event.preventDefault());
  }

  // The [id, change] that the server does not have yet.
  get changes() {
    return [...this.waiting].map(([id, json]) => [id, JSON.parse(json)]);
  }

  put(id, change) {
    this.waiting.set(id, joined(this.waiting.get(id), change));
    localStorage.setItem(this.prefix + id, joined(localStorage.getItem(this.prefix + id), change));
    this.onStatus("Saving…", false);
    queueMicrotask(() => this.send());
  }

  // Deliver what waits. With nothing waiting, it only fetches the labels.
  async send() {
    if (this.sending) return;
    this.sending = true;
    do {
      const batch = [...this.waiting];
      const {labels, problem} = await this.post(this.changes);
      if (labels) {
        this.forget(batch);
        this.onSaved(labels);
      } else if (this.waiting.size) {
        this.onStatus(`Not saved yet: ${problem}. This browser keeps your edits, and keeps trying.`, true);
        await new Promise(resolve => setTimeout(resolve, RETRY_MS));
      }
    } while (this.waiting.size);
    this.sending = false;
    this.onStatus("All changes saved", false);
  }

  forget(delivered) {
    for (const [id, json] of delivered) {
      if (this.waiting.get(id) === json) this.waiting.delete(id);
      if (localStorage.getItem(this.prefix + id) === json) localStorage.removeItem(this.prefix + id);
    }
  }

  // Resolves to {labels}, or to {problem}.
  async post(changes) {
    try {
      const response = await fetch("/labels", {
        method: "PATCH",
        headers: {"Content-Type": "application/json"},
        body: JSON.stringify({page: this.page, changes: Object.fromEntries(changes)}),
      });
      const {labels, detail} = await response.json().catch(() => ({}));
      return {labels, problem: typeof detail === "string" ? detail : `the server answered ${response.status}`};
    } catch {
      return {problem: "locate label is not running; start it again"};
    }
  }
}
