// What the table needs and the oldest supported browsers lack: `dvh` and <dialog>.

import { findAll } from "./page.js";

const FOCUSABLE = "a[href], button:enabled, input:enabled, [tabindex='0']";

function measureScreen() {
  const root = document.documentElement;
  // Unlike innerHeight alone, this stays the same when the player pinches to zoom.
  const height = innerHeight * (root.clientWidth / innerWidth);
  root.style.setProperty("--screen-height", `${height}px`);
}

if (!CSS.supports("height", "100dvh")) {
  measureScreen();
  addEventListener("resize", measureScreen);
}

function standIn(dialog) {
  let opener = null;
  const stops = () => [...dialog.querySelectorAll(FOCUSABLE)].filter((each) => each.offsetParent);

  dialog.classList.add("stand-in");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", "true");
  Object.defineProperty(dialog, "open", { get: () => dialog.hasAttribute("open") });

  dialog.showModal = () => {
    if (dialog.open) return;
    opener = document.activeElement;
    dialog.setAttribute("open", "");
    (dialog.querySelector("[autofocus]") ?? stops()[0])?.focus();
  };

  dialog.close = () => {
    if (!dialog.open) return;
    dialog.removeAttribute("open");
    opener?.focus();
    dialog.dispatchEvent(new Event("close"));
  };

  dialog.addEventListener("submit", (event) => {
    if (!event.target.matches('[method="dialog"]')) return;
    event.preventDefault();
    dialog.close();
  });

  // On the window, so that the table's own keys have seen the dialog open and kept still.
  addEventListener("keydown", (event) => {
    if (!dialog.open) return;
    if (event.key === "Escape") dialog.close();
    if (event.key !== "Tab") return;
    event.preventDefault();
    const all = event.shiftKey ? stops().reverse() : stops();
    all[(all.indexOf(document.activeElement) + 1) % all.length].focus();
  });
}

for (const dialog of findAll("dialog")) {
  if (!dialog.showModal) standIn(dialog);
}
