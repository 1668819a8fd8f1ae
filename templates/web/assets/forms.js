// Sends a form to the HTTP API, and shows what came of it.
//
//   data-api      the method and the path, such as "POST /api/sites"
//   data-confirm  a question to ask first
//   data-done     what to say afterwards; a form with an <output> shows the answer's `message` there
//   data-then     the page to go to; {id} stands for that of the answer, or of its first item
//   data-undo     the path that a DELETE undoes it at; {id} stands for that of each item of the answer
//
// The fields go as JSON. A name such as ids[] makes a list, a.b an object, and a checkbox without a value is true or
// false. A field marked data-commas is a list too. An empty field is left out, unless its value was deleted.
// A file is the body, and the fields then the query.

import { showAgain } from "./live.js";

const TOAST_MS = 5000;
const UNDO_MS = 15_000;
let toastTimer;

function valuesOf(form, submitter) {
  const values = {};
  for (const field of form.elements) {
    const { name, type, value } = field;
    if (!name || field.disabled || type === "file" || (type === "submit" && field !== submitter)) continue;
    const isChosen = field.checked || !["checkbox", "radio"].includes(type);
    if ("commas" in field.dataset) values[name] = value.split(",");
    else if (name.endsWith("[]")) (values[name.slice(0, -2)] ??= []).push(...(isChosen && value ? [value] : []));
    else if (type === "checkbox" && !field.hasAttribute("value")) values[name] = field.checked;
    else if (name.includes(".")) (values[name.split(".")[0]] ??= {})[name.split(".")[1]] = value;
    else if (isChosen && (value || field.defaultValue)) values[name] = value;
  }
  return values;
}

async function send(form, submitter) {
  const [method, path] = form.dataset.api.split(" ");
  const values = valuesOf(form, submitter);
  const file = form.querySelector("[type=file]")?.files[0];
  if (file) return call(`${path}?${new URLSearchParams({ ...values, name: file.name })}`, { method, body: file });
  return call(path, { method, body: JSON.stringify(values), headers: { "Content-Type": "application/json" } });
}

async function call(path, request) {
  const answer = await fetch(path, request).catch(() => Promise.reject(new Error("the dashboard isn’t answering")));
  const content = await answer.json().catch(() => ({}));
  if (answer.status === 401) throw new Error("you are signed out; reload the page to sign in again");
  if (!answer.ok) throw new Error(content.detail ?? `the dashboard answered ${answer.status}`);
  return content;
}

function showProblem(form, cause) {
  const textContent = cause[0].toUpperCase() + cause.slice(1);
  form.append(Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent }));
}

function toast(text = "", undoPaths = []) {
  const button = Object.assign(document.createElement("button"), { textContent: "Undo" });
  button.addEventListener("click", () => undo(undoPaths).catch((error) => toast(`Not undone: ${error.message}`)));
  document.getElementById("toast").replaceChildren(...(undoPaths.length ? [text, button] : text ? [text] : []));
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, undoPaths.length ? UNDO_MS : TOAST_MS);
}

async function undo(paths) {
  toast("Undoing…");
  for (const path of paths) await call(path, { method: "DELETE" });
  await showAgain();
  toast("Undone");
}

async function finish(form, answer) {
  if (form.dataset.then) return location.assign(form.dataset.then.replace("{id}", (answer[0] ?? answer).id));
  if (form.querySelector("output")) return (form.querySelector("output").value = answer.message);
  form.closest("dialog")?.close();
  await showAgain();
  delete form.dataset.edited;
  form.reset();
  toast(form.dataset.done, form.dataset.undo && answer.map(({ id }) => form.dataset.undo.replace("{id}", id)));
}

// live.js leaves a page alone while one of its forms is half filled in.
document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.dataset.api) return;
  form.dataset.edited = "";
  form.querySelector(".problem")?.remove();
});

// An option marked data-typed turns its list into a field to type in.
document.addEventListener("change", ({ target }) => {
  const placeholder = target.selectedOptions?.[0].dataset.typed;
  if (!placeholder) return;
  const field = Object.assign(document.createElement("input"), { name: target.name, placeholder, required: true });
  target.replaceWith(field);
  field.focus();
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.api) return;
  event.preventDefault();
  if (form.ariaBusy || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  form.querySelector(".problem")?.remove();
  form.querySelector("output")?.replaceChildren();
  form.ariaBusy = "true";
  try {
    await finish(form, await send(form, submitter));
  } catch (error) {
    showProblem(form, error.message);
  } finally {
    form.ariaBusy = null;
  }
});
