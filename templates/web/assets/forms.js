// Sends a form to the HTTP API, and shows what came of it.
//
//   data-api      the method and the path, such as "POST /api/sites"
//   data-confirm  a question to ask first
//   data-done     what to say afterwards, unless the answer has a `message`
//   data-then     the page to go to; {id} stands for that of the answer, or of its first item
//
// The fields go as JSON. A name such as ids[] makes a list, and a checkbox without a value is true or false. An empty
// field is left out, unless it had a value that was deleted. A file is the body, and the other fields then the query.

import { showAgain } from "./live.js";

const TOAST_MS = 5000;
let toastTimer;

function valuesOf(form, submitter) {
  const values = {};
  for (const field of form.elements) {
    const { name, type, value } = field;
    if (!name || field.disabled || type === "file" || (type === "submit" && field !== submitter)) continue;
    const isChosen = field.checked || !["checkbox", "radio"].includes(type);
    if (name.endsWith("[]")) (values[name.slice(0, -2)] ??= []).push(...(isChosen && value ? [value] : []));
    else if (type === "checkbox" && !field.hasAttribute("value")) values[name] = field.checked;
    else if (isChosen && (value || field.defaultValue)) values[name] = value;
  }
  return values;
}

async function send(form, submitter) {
  const [method, path] = form.dataset.api.split(" ");
  const values = valuesOf(form, submitter);
  const file = form.querySelector("[type=file]")?.files[0];
  const request = file
    ? fetch(`${path}?${new URLSearchParams({ ...values, name: file.name })}`, { method, body: file })
    : fetch(path, { method, body: JSON.stringify(values), headers: { "Content-Type": "application/json" } });
  const answer = await request.catch(() => Promise.reject(new Error("the dashboard isn’t answering")));
  const content = await answer.json().catch(() => ({}));
  if (answer.status === 401) throw new Error("you are signed out; reload the page to sign in again");
  if (!answer.ok) throw new Error(content.detail ?? `the dashboard answered ${answer.status}`);
  return content;
}

function showProblem(form, cause) {
  const textContent = cause[0].toUpperCase() + cause.slice(1);
  form.append(Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent }));
}

function toast(text = "") {
  document.getElementById("toast").textContent = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, TOAST_MS);
}

async function finish(form, answer) {
  if (form.dataset.then) return location.assign(form.dataset.then.replace("{id}", (answer[0] ?? answer).id));
  form.closest("dialog")?.close();
  await showAgain();
  delete form.dataset.edited;
  form.reset();
  if (!form.dispatchEvent(new CustomEvent("sent", { bubbles: true, cancelable: true, detail: answer }))) return;
  toast(answer.message ?? form.dataset.done);
}

document.addEventListener("input", ({ target }) => target.form?.dataset.api && (target.form.dataset.edited = ""));

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.api) return;
  event.preventDefault();
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  form.querySelector(".problem")?.remove();
  form.ariaBusy = "true";
  try {
    await finish(form, await send(form, submitter));
  } catch (error) {
    showProblem(form, error.message);
  } finally {
    form.ariaBusy = null;
  }
});
