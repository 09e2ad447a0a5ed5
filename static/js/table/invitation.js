import { fadeLater } from "./dialogs.js";
import { find } from "./page.js";

const button = find("#copy-invitation");

button?.addEventListener("click", async () => {
  const link = find("#invitation");
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    // Plain HTTP has no clipboard API. Should this fail too, the link is left selected.
    if (!document.execCommand("copy")) return;
  }
  find("#notice").textContent = button.dataset.done;
  fadeLater(find("#notice"));
});
