// Says that a search is under way.

const DOUBLE_CLICK_MS = 2000;

for (const form of document.querySelectorAll("form[data-searches]")) {
  const status = form.querySelector("[data-waiting]");
  const setBusy = (busy) => {
    form.setAttribute("aria-busy", String(busy));
    status.textContent = busy ? status.dataset.waiting : "";
  };
  // A second click would drop the first reply, and with it a new guest's cookie.
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) return event.preventDefault();
    if (event.submitter?.matches("[data-shows]")) return;
    sentAt = event.timeStamp;
    setBusy(true);
  });
  // The back button can bring the page back just as it was left, with a seed that has been played.
  window.addEventListener("pageshow", () => {
    setBusy(false);
    sentAt = -Infinity;
    form.elements.drawn.value = crypto.getRandomValues(new Uint32Array(1))[0] % 1e9;
  });
}
