// What every page adds to htmx.

// Replacing a part that has not changed would lose the focus, and now and then a click.
const stateOf = (part) => part.dataset.state ?? part.innerHTML;
const received = new Map([...document.querySelectorAll(".live-part")].map((part) => [part.id, stateOf(part)]));

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const part = detail.fragment.querySelector(".live-part");
  if (!part) return;
  detail.shouldSwap = received.get(part.id) !== stateOf(part);
  received.set(part.id, stateOf(part));
});

// After a log-in in another tab, this page's CSRF token is void.
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 403 && detail.requestConfig.verb === "post") location.reload();
});

// A request that the player made must not fail in silence. Polls just try again.
for (const type of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(type, ({ detail: { elt, requestConfig } }) => {
    if (!requestConfig.triggeringEvent?.isTrusted) return;
    const notice = document.getElementById("unreachable").content.firstElementChild.cloneNode(true);
    elt.after(notice);
    elt.addEventListener("htmx:beforeRequest", () => notice.remove(), { once: true });
  });
}

// Back can bring a page from the browser's memory, with a balance and a seat that are long gone.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// A replay moves its address on by itself, and the other language must open at the same move.
document.addEventListener("submit", ({ target: { elements } }) => {
  if (elements.language) elements.next.value = location.pathname + location.search + location.hash;
});
