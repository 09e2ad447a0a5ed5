// The 大字 switch. It runs before the page is drawn, so that nothing jumps.

{
  const KEY = "ddz-large-text";
  const { classList } = document.documentElement;

  const markSwitches = () => {
    for (const button of document.querySelectorAll(".text-switch")) {
      button.setAttribute("aria-pressed", classList.contains("large-text"));
    }
  };

  // Where storage is refused, the choice lasts for the page.
  try {
    classList.toggle("large-text", localStorage.getItem(KEY) === "true");
  } catch {}

  document.addEventListener("DOMContentLoaded", markSwitches);
  document.addEventListener("htmx:load", markSwitches);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest(".text-switch")) return;
    const isLarge = classList.toggle("large-text");
    markSwitches();
    dispatchEvent(new Event("resize")); // for whatever measures the page
    try {
      localStorage.setItem(KEY, isLarge);
    } catch {}
  });
}
