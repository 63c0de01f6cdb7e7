// Draws the example on a game's page.
"use strict";
document.addEventListener("DOMContentLoaded", async () => {
  const board = document.querySelector(".board");
  const { view, options, components } = await openReel(board.dataset.reel);
  const scene = { view: view(0, null), turn: [], seat: JSON.parse(board.dataset.seat), names: JSON.parse(board.dataset.names), motion: 0, options, components };
  board.replaceChildren(showring.board(scene));
  if (location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
});
