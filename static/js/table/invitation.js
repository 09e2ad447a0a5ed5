import { fadeLater } from "./dialogs.js";
import { find, onSwap, state } from "./page.js";

const button = find("#copy-invitation");

button?.addEventListener("click", async () => {
  const [message, dialog] = [find("#invitation-message"), find("#invite-dialog")];
  try {
    await navigator.clipboard.writeText(message.value);
  } catch {
    // Plain HTTP has no clipboard API. Should this fail too, the message is left selected.
    dialog.showModal();
    message.focus();
    message.select();
    if (!document.execCommand("copy")) return;
    dialog.close();
  }
  find("#notice").textContent = button.dataset.done;
  fadeLater(find("#notice"));
});

// Once the table is full the cards come, and nothing must lie over them.
onSwap("state", (_, before) => state.stage === "waiting" || state.stage === before.stage || find("#invite-dialog")?.close());
