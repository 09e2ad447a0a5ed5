// The board's one keypad writes into the field that it stands in, so tapping and typing can be
// mixed. Only the server reads cards: it draws those that it understood.

// Erasing takes all that was written as one, since a part of 对3, 王炸 or ♠3 cannot be read.
const LAST_WRITTEN = new RegExp(
  [
    /([带和=＝当-] ?)?/,
    /(([1-9一二两三四五] ?[个张]|一?[对两俩仨单双][子张]?) ?[大小]?)?/,
    /([♠♥♦♣♤♡♢♧]\ufe0f?|[黑红]桃|红心|[梅草]花|方[块片])?/,
    /([王鬼]炸|火箭|[大小] ?[王鬼]|[癞赖]子|花牌|(small|little|black|big|red)? ?joker|\b([BR]J|(10|\w)[SHDC]|[SHDC](10|\w))|10|１０|\S)/,
    /[\s,，、;；.。/|+"'\])♠♥♦♣♤♡♢♧\ufe0f]*$/,
  ].map(({ source }) => source).join(""),
  "i",
);
const form = document.getElementById("position");
const keypad = document.getElementById("keypad");

function activate(pile) {
  if (!pile || pile.contains(keypad)) return;
  keypad.parentElement.classList.remove("active");
  pile.classList.add("active");
  pile.querySelector("input").before(keypad);
  pile.scrollIntoView({ block: "nearest" });
}

function press(key) {
  const field = keypad.parentElement.querySelector("input");
  const kept = key.matches(".erase") ? field.value.replace(LAST_WRITTEN, "") : field.value;
  field.value = key.matches(".clear") ? "" : `${kept.trim()} ${key.value}`.trim();
  field.scrollLeft = field.scrollWidth;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

form?.addEventListener("click", ({ target }) => {
  const key = target.closest("#keypad button");
  const section = target.closest("details:not([open])");
  if (key) press(key);
  else if (section) setTimeout(() => activate([...section.querySelectorAll(".pile")].find((pile) => pile.offsetHeight)));
  else activate(target.closest(".pile"));
});

form?.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
const step = document.querySelector(".steps [aria-current]");
if (step) step.parentElement.scrollTop = step.offsetTop - step.parentElement.clientHeight / 2;

// A message is true only of the text that was sent.
form?.addEventListener("input", ({ target }) => {
  target.removeAttribute("aria-invalid");
  const error = target.closest(".field")?.querySelector(".errorlist");
  if (error) error.style.visibility = "hidden";
});

// The styles show the fields that these rules have.
form?.addEventListener("change", ({ target: { name, value } }) => {
  if (name === "mode" || name === "wild") form.dataset[name] = value;
  const roles = form.elements.namedItem("role");
  if (form.dataset.mode === "two" && roles.value === "before") roles.value = "after";
  if (!keypad.offsetHeight) activate(form.querySelector(".pile"));
});

// While one picks cards, the main button plays those instead of the top move.
document.getElementById("own-move")?.addEventListener("toggle", ({ target: { open } }) => {
  document.querySelector(".board-controls a.primary")?.toggleAttribute("hidden", open);
  document.querySelector(".board-controls button").hidden = !open;
  if (open) keypad.scrollIntoView({ block: "center" });
});

// The form goes into its own address before it is left, so that Back finds it filled in.
function keepForBack() {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}&edit=on`);
}

if (form?.closest(".board-entry")) {
  form.addEventListener("submit", keepForBack);
  for (const tab of document.querySelectorAll(".questions a:not(:last-child)")) {
    tab.addEventListener("click", () => {
      const query = new URLSearchParams(tab.search);
      for (const { name, value } of form.querySelectorAll(".pile input, [inputmode], select")) query.set(name, value);
      query.set("tab", "on");
      tab.search = query;
      keepForBack();
    });
  }
}

// A hard position takes seconds, and a second press would only find master busy.
form?.addEventListener("submit", () => {
  for (const button of [...form.elements].filter(({ type }) => type === "submit")) {
    button.textContent = form.dataset.waiting;
    button.disabled = true;
  }
});
document.querySelector("a[data-waiting]")?.addEventListener("click", ({ target }) => {
  target.textContent = target.dataset.waiting;
});

// The server would only close the connection.
document.querySelector("[data-most]")?.addEventListener("change", ({ target }) => {
  const { most, tooLarge } = target.dataset;
  target.setCustomValidity(target.files[0]?.size > Number(most) ? tooLarge : "");
  target.reportValidity();
});
