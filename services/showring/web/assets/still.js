// Draws one position, of a game's example or a running match, and again whenever refresh.js has brought a later one.
"use strict";
(() => {
  let drawn = null;
  async function draw() {
    const { reel: packed, names, seat = "null" } = document.querySelector("[data-reel]").dataset;
    if (packed === drawn) return;
    drawn = packed;
    const { view, options, components } = await openReel(packed);
    const scene = { view: view(0, null), turn: [], seat: JSON.parse(seat), names: JSON.parse(names), motion: 0, options, components };
    document.querySelector(".board").replaceChildren(showring.board(scene));
  }
  // The board moves down whatever the address points to.
  document.addEventListener("DOMContentLoaded", () => draw().then(() => document.getElementById(location.hash.slice(1))?.scrollIntoView()));
  document.addEventListener("refreshed", draw);
})();
