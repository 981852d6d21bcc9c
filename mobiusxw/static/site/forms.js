// Small conveniences for forms: sending on a choice, asking first, and copying a link.

addEventListener("change", ({ target }) => {
  if (!target.matches("[data-submits]") || !target.value) return;
  target.form.ariaBusy = "true";
  target.form.requestSubmit();
});

addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) {
    form.ariaBusy = null;
    form.reset();
  }
});

let confirmed = null;

/** Ask a button's question in the page's dialog, and press the button again on a yes. */
function ask(button) {
  const dialog = document.getElementById("confirm");
  const [question, ...consequences] = button.dataset.confirm.match(/[^?？]+[?？]?/g);
  dialog.querySelector("h2").textContent = question;
  dialog.querySelector("p").textContent = consequences.join("");
  dialog.querySelector(".danger").textContent = button.textContent;
  dialog.returnValue = "";
  dialog.onclose = () => {
    if (dialog.returnValue !== "yes") return;
    confirmed = button;
    button.click();
    confirmed = null;
  };
  dialog.showModal();
}

addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.confirm && button !== confirmed) {
    event.preventDefault();
    ask(button);
  }
  if (!button?.matches("[data-copies]")) return;
  const field = button.previousElementSibling;
  field.select();
  // Plain HTTP has no clipboard object.
  await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
  button.textContent = button.dataset.copied;
});
