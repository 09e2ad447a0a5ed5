// What every page has, and what it adds to htmx.

import "./has.js";
import "./copy.js";
import "./news.js";
import "./notices.js";

// After a log-in in another tab, this page's CSRF token is void.
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 403 && detail.requestConfig.verb === "post") location.reload();
});

// A request that the player made must not fail in silence.
function sayUnreachable({ detail: { elt } }) {
  const notice = document.getElementById("unreachable").content.firstElementChild.cloneNode(true);
  elt.after(notice);
  elt.addEventListener("htmx:beforeRequest", () => notice.remove(), { once: true });
}
document.addEventListener("htmx:sendError", sayUnreachable);
document.addEventListener("htmx:timeout", sayUnreachable);
document.addEventListener("htmx:responseError", (event) => {
  const { xhr } = event.detail;
  if (xhr.status >= 500 || (xhr.status === 429 && !xhr.getResponseHeader("HX-Refresh"))) sayUnreachable(event);
});

// Back can bring a page from the browser's memory, with a balance and a seat that are long gone.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// A replay moves its address on by itself, and the other language must open at the same move.
document.addEventListener("submit", ({ target: { elements } }) => {
  if (elements.language) elements.next.value = location.pathname + location.search + location.hash;
});
