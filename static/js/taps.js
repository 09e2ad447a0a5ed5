// One tap does one thing. Not a module, so that it runs before there is anything to tap.
{
  const GIVE_UP_MS = 10_000; // on a page that never comes, so that the player can try again

  // The table is drawn before its scripts have arrived. Taps wait for them.
  const early = [];
  const hold = (event) => {
    const target = event.target.closest("#table button, #table .card");
    if (!target) return;
    event.preventDefault();
    event.stopPropagation();
    if (!target.matches("button") || !early.includes(target)) early.push(target);
  };
  addEventListener("click", hold, true);
  addEventListener("DOMContentLoaded", () =>
    setTimeout(() => {
      removeEventListener("click", hold, true);
      early.forEach((target) => target.click());
    }),
  );

  // A page sends one form. A second would make a second guest, or claim a reward twice.
  let sentAt = -Infinity;
  const sendOnce = (event) => {
    if (performance.now() - sentAt < GIVE_UP_MS) event.preventDefault();
    else sentAt = performance.now();
  };
  addEventListener("submit", (event) => {
    if (!event.defaultPrevented && event.target.method === "post") sendOnce(event);
  });
  addEventListener("htmx:confirm", (event) => event.detail.verb === "post" && sendOnce(event));
  addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.verb === "post" && !xhr.getResponseHeader("HX-Redirect")) sentAt = -Infinity;
  });
  addEventListener("pageshow", ({ persisted }) => persisted && (sentAt = -Infinity));
}
