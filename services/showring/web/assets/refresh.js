// While the page has an element marked data-live, fetch the page again and swap the sections that changed.
"use strict";
(() => {
  const sections = (page) => [...page.querySelector("main").children];
  async function refresh() {
    const began = performance.now();
    const response = document.hidden ? null : await fetch(location.href).catch(() => null);
    if (response?.redirected) return location.replace(response.url);
    if (response?.ok) {
      const fresh = sections(new DOMParser().parseFromString(await response.text().catch(() => ""), "text/html"));
      const old = sections(document);
      if (fresh.length !== old.length) document.querySelector("main").replaceChildren(...fresh);
      else fresh.forEach((section, at) => swap(old[at], section));
      document.dispatchEvent(new Event("refreshed"));
    }
    // A page that is slow to make is asked for less often.
    schedule(5 * (performance.now() - began));
  }
  // The reader keeps their focus and their place in a wide table.
  function swap(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    const stops = (section) => [...section.querySelectorAll("a, [tabindex]")];
    const focus = stops(old).indexOf(document.activeElement);
    const scrolled = old.querySelector(".scroll")?.scrollLeft;
    old.replaceWith(fresh);
    stops(fresh)[focus]?.focus({ preventScroll: true });
    fresh.querySelector(".scroll")?.scrollTo(scrolled ?? 0, 0);
  }
  function schedule(least) {
    const live = document.querySelector("[data-live]");
    if (live) setTimeout(refresh, Math.max(least, live.dataset.live));
  }
  schedule(0);
})();
