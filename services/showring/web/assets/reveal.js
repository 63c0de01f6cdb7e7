// Reveals a tournament's tables one at a time. The address keeps the count, so Back from a replay returns to it.
"use strict";
(() => {
  const linked = () => Number(location.hash.match(/^#revealed=(\d+)$/)?.[1] ?? 0);
  const button = (name) => document.querySelector(`[data-reveal=${name}]`);
  let revealed = linked();

  function show() {
    // Tables are revealed in order, so those behind an unfinished one wait for it.
    const total = [...document.querySelectorAll("[data-turn]")].filter((table, at) => Number(table.dataset.turn) === at + 1).length;
    revealed = Math.max(0, Math.min(revealed, total));
    for (const part of document.querySelectorAll("[data-after]")) {
      part.classList.toggle("veiled", Number(part.dataset.after) > revealed);
    }
    document.querySelector(".next-up")?.classList.remove("next-up");
    if (revealed < total) document.querySelector(`[data-turn="${revealed + 1}"]`).classList.add("next-up");
    button("back").toggleAttribute("disabled", !revealed);
    button("next").toggleAttribute("disabled", revealed === total);
    const said = document.querySelector(`[data-turn="${revealed}"]`)?.dataset.result ?? "";
    document.querySelector(".revealed").textContent = `${revealed} of ${total} revealed. ${said}`;
  }

  function move(by) {
    revealed += by;
    show();
    address.set(`#revealed=${revealed}`);
    document.querySelector(`[data-turn="${revealed || 1}"]`)?.scrollIntoView({ block: "center", inline: "center" });
  }

  const steps = { back: -1, next: 1 };
  function toEndOfRound() {
    const turns = document.querySelector(".next-up")?.closest(".round").querySelectorAll("[data-turn]") ?? [];
    return [...turns].filter((table) => Number(table.dataset.turn) > revealed).length;
  }

  document.addEventListener("click", ({ target }) => {
    const name = /** @type {HTMLElement} */ (target).closest("[data-reveal]")?.dataset.reveal;
    if (name) move(steps[name] ?? toEndOfRound());
  });
  // A presenter's remote control sends Page Down and Page Up.
  document.addEventListener("keydown", (event) => {
    const by = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 }[event.key];
    const pressesButton = event.key === " " && document.activeElement.matches("button:enabled");
    if (!by || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(by);
  });
  addEventListener("hashchange", () => {
    revealed = linked();
    show();
  });
  document.addEventListener("refreshed", show);
  show();
})();
