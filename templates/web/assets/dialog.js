// A link or a form marked data-dialog opens its address in the page's dialog.

const dialog = document.getElementById("dialog");
const content = document.getElementById("dialog-content");

async function open(address) {
  const answer = await fetch(address).catch(() => null);
  if (answer?.ok) content.innerHTML = await answer.text();
  else content.innerHTML = "<header>This can’t be opened just now. Reload the page, and try again.</header>";
  if (!dialog.open) dialog.showModal();
  content.querySelector("[autofocus]")?.focus();
}

document.addEventListener("click", (event) => {
  if (event.target === dialog) dialog.close(); // only the backdrop is the dialog itself
  const link = event.target.closest("a[data-dialog]");
  if (!link) return;
  event.preventDefault();
  open(link.href);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-dialog]")) return;
  event.preventDefault();
  open(`${form.action}?${new URLSearchParams(new FormData(form))}`);
});
