// What every page adds to htmx.

// Replacing a part that has not changed would lose the focus, and now and then a click.
const received = new Map([...document.querySelectorAll(".live-part")].map(({ id, innerHTML }) => [id, innerHTML]));

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const part = detail.fragment.querySelector(".live-part");
  if (!part) return;
  detail.shouldSwap = received.get(part.id) !== part.innerHTML;
  received.set(part.id, part.innerHTML);
});

// After a log-in in another tab, this page's CSRF token is void.
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 403 && detail.requestConfig.verb === "post") location.reload();
});
