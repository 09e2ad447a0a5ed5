// The solver's keypads write into their fields, so tapping and typing can be mixed.

const form = document.getElementById("position");
const LAST_CARD = /(10|[大小][王鬼]|\b[BR]J|\S)\s*$/i;

form.addEventListener("click", ({ target }) => {
  const key = target.closest(".keypad button");
  if (!key) return;
  const field = document.getElementById(key.parentElement.dataset.for);
  const text = key.value ? `${field.value.trim()} ${key.value}` : field.value.replace(LAST_CARD, "");
  field.value = text.trim();
  forget();
  field.scrollLeft = field.scrollWidth;
});

// What was read is true only of the text that was sent.
const forget = () => form.querySelectorAll(".understood").forEach((line) => (line.style.visibility = "hidden"));
form.addEventListener("input", forget);

// A hard position takes seconds, and a second press would only find the solver busy.
form.addEventListener("submit", () => {
  const button = document.getElementById("solve");
  button.textContent = form.dataset.waiting;
  button.disabled = true;
});
