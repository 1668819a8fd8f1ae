// Sends each edit to the server. Until the server has it on disk it waits in the browser's storage, so that it
// outlives a stopped server or a closed tab. Edits go label by label, so two tabs do not undo each other's work.

const RETRY_MS = 1500;

export class Outbox {
  // `page` identifies the screenshot. `onStatus` gets a sentence, and whether it tells of a failure.
  constructor(page, onStatus) {
    this.page = page;
    this.onStatus = onStatus;
    this.prefix = `locate-label ${page} `;
    this.sending = false;
    this.waiting = new Map();  // id -> the label as JSON, or "null" to delete it
    for (const [key, json] of Object.entries(localStorage)) {
      if (key.startsWith(this.prefix)) this.waiting.set(Number(key.slice(this.prefix.length)), json);
    }
    addEventListener("beforeunload", event => this.waiting.size && event.preventDefault());
  }

  put(id, label) {
    const json = JSON.stringify(label);
    this.waiting.set(id, json);
    localStorage.setItem(this.prefix + id, json);
    queueMicrotask(() => this.send());
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    if (this.waiting.size) this.onStatus("Saving…", false);
    while (this.waiting.size) {
      const batch = [...this.waiting];
      const problem = await this.post(batch);
      if (problem) {
        this.onStatus(`Not saved yet: ${problem}. This browser keeps your edits, and keeps trying.`, true);
        await new Promise(resolve => setTimeout(resolve, RETRY_MS));
        continue;
      }
      for (const [id, json] of batch) {
        if (this.waiting.get(id) === json) this.waiting.delete(id);
        if (localStorage.getItem(this.prefix + id) === json) localStorage.removeItem(this.prefix + id);
      }
    }
    this.sending = false;
    this.onStatus("All changes saved", false);
  }

  // Resolves to what went wrong, if anything did.
  async post(batch) {
    const changes = Object.fromEntries(batch.map(([id, json]) => [id, JSON.parse(json)]));
    try {
      const response = await fetch("/labels", {
        method: "PATCH",
        headers: {"Content-Type": "application/json"},
        body: JSON.stringify({page: this.page, changes}),
      });
      if (response.ok) return null;
      const {detail} = await response.json().catch(() => ({}));
      return typeof detail === "string" ? detail : `the server answered ${response.status}`;
    } catch {
      return "locate label is not running; start it again";
    }
  }
}
