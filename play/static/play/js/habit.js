// Custom elements, because they come to life wherever the page puts the server's HTML.

const TICK_MS = 10_000;

customElements.define("daily-countdown", class extends HTMLElement {
  connectedCallback() {
    this.due ??= Date.now() + 1000 * Number(this.dataset.seconds);
    this.timer = setInterval(() => this.show(), TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }

  show() {
    const minutes = Math.ceil((this.due - Date.now()) / 60_000);
    const [waiting, arrived] = this.children;
    waiting.hidden = minutes <= 0;
    arrived.hidden = minutes > 0;
    this.querySelector("[data-hours]").textContent = Math.floor(minutes / 60);
    this.querySelector("[data-minutes]").textContent = minutes % 60;
  }
});

// A solve's panel brings the masthead up to date.
customElements.define("daily-standing", class extends HTMLElement {
  connectedCallback() {
    const { series, date, streak, label } = this.dataset;
    const tabs = document.querySelector(".daily-tabs");
    if (!series || tabs?.dataset.date !== date) return;
    const tab = tabs.querySelector(`[data-series="${series}"]`);
    tab.dataset.state = "solved";
    tab.querySelector(".visually-hidden").textContent = label;
    tabs.querySelector(".streak").dataset.streak = streak;
    tabs.querySelector(".streak b").textContent = streak;
  }
});
