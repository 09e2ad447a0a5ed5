// A notice that has been read stays away until the operator writes another.

const YEAR_S = 365 * 24 * 3600;

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-puts-away]");
  if (!button) return;
  const { cookie, putsAway } = button.dataset;
  document.cookie = `${cookie}=${putsAway}; path=/; max-age=${YEAR_S}; samesite=lax`;
  button.parentElement.remove();
});
