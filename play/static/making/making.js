// Says that a search is under way, and copies a puzzle's link.

for (const form of document.querySelectorAll("form[data-searches]")) {
  const status = form.querySelector("[data-waiting]");
  const setBusy = (busy) => {
    form.setAttribute("aria-busy", String(busy));
    status.textContent = busy ? status.dataset.waiting : "";
  };
  form.addEventListener("submit", () => setBusy(true));
  // The back button can bring the page back just as it was left.
  window.addEventListener("pageshow", () => setBusy(false));
}

for (const button of document.querySelectorAll("button[data-copy]")) {
  button.addEventListener("click", async () => {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      // A page on the home network is not secure enough for the clipboard API.
      if (!document.execCommand("copy")) return;
    }
    button.textContent = button.dataset.copied;
  });
}
