// Fills the list of what to move next, from the address that the page names while it shows the latest capture.

const list = document.getElementById("next");
const addressNow = () => document.getElementById("notes").dataset.next;
let shown = null;
let isLoading = false;

async function load() {
  const address = addressNow();
  list.hidden = !address;
  if (!address || isLoading) return;
  isLoading = true;
  const answer = await fetch(address).catch(() => null);
  const content = answer?.ok ? await answer.text().catch(() => null) : null;
  isLoading = false;
  if (address !== addressNow()) return load();
  if (content === shown && content) return;
  shown = content;
  list.innerHTML = content ?? "<h2>What to move next</h2><p class='small muted'>It could not be worked out just now.</p>";
  document.querySelector(".views [value=next] span").textContent = document.getElementById("next-count")?.textContent ?? "";
}

document.addEventListener("shown", load);
load();
