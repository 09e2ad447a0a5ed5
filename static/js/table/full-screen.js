// Offers full screen where the browser has it. An iPhone has not, and an older iPad only with a prefix.

import { find } from "./page.js";

const button = find("#full-screen");
const root = document.documentElement;
const enter = root.requestFullscreen ?? root.webkitRequestFullscreen;
const leave = document.exitFullscreen ?? document.webkitExitFullscreen;
const isFull = () => Boolean(document.fullscreenElement ?? document.webkitFullscreenElement);

button.hidden = !(document.fullscreenEnabled ?? document.webkitFullscreenEnabled);
button.addEventListener("click", () => {
  button.closest("dialog").close();
  if (isFull()) leave.call(document);
  else enter.call(root);
});
for (const type of ["fullscreenchange", "webkitfullscreenchange"]) {
  document.addEventListener(type, () => button.setAttribute("aria-pressed", isFull()));
}
