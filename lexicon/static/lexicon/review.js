const form = document.getElementById("entries-form");

document.getElementById("tick-all").addEventListener("change", ({ target }) => {
  for (const box of form.querySelectorAll("[name=selected]")) box.checked = target.checked;
});

// A decision reloads the page. Come back to the same row rather than to the top.
const place = `review-scroll:${location.pathname}${location.search}`;
form.addEventListener("submit", () => {
  sessionStorage.setItem(place, form.getBoundingClientRect().top);
});
const top = sessionStorage.getItem(place);
if (top !== null) {
  sessionStorage.removeItem(place);
  if (Number(top) < 0) window.scrollBy(0, form.getBoundingClientRect().top - Number(top));
}
