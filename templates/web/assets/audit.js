// Answers an audit's question by keyboard: a key presses, or enters, the control that has it as its data-key.

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Escape") return target.blur();
  const isTyping = target.matches("input:not([type=checkbox])");
  const isOwnKey = key === "Enter" && target.matches("a, button");
  if (isTyping || isOwnKey || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input:not([type=checkbox])")) {
    control.focus();
    control.select();
  } else control.click();
});
