// A button with data-copies="ID" copies that field's text, and then says its data-done.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copies);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain HTTP has no clipboard API. Should this fail too, the text is left selected.
    if (!document.execCommand("copy")) return;
  }
  button.textContent = button.dataset.done;
});
