// How pointing at a square board makes an action: one cell, or a piece and then where it goes. Only legal ones are offered.
"use strict";
(() => {
  const { svg } = showring;
  const { CELL, game, nameOf, kindOf, placer, square, piece } = showring.game.layout;
  const PROMOTIONS = "qnrb";
  const among = (moves) => (action) => moves.some((move) => move.action === action);
  const eachOf = (moves, key) => [...new Set(moves.map((move) => `${move[key]}`))].map((cell) => moves.filter((move) => `${move[key]}` === cell));

  function target([cx, cy], area = square([cx, cy], "area")) {
    return svg("g", { class: "target" }, area, svg("circle", { class: "dot", cx, cy, r: 12 }));
  }

  function placings(moves, rows, place) {
    return moves.map(({ action, to }) => {
      const [x] = place(to);
      const column = svg("rect", { class: "area", x: x - CELL / 2, width: CELL, height: CELL * rows.length });
      return { name: `Play ${nameOf(rows, to)}`, action, node: target(place(to), game.look === "holes" ? column : undefined) };
    });
  }

  function lifting(moves, rows, place) {
    const [{ from }] = moves;
    const name = `Choose the ${kindOf(rows[from[0]][from[1]])} on ${nameOf(rows, from)}`;
    return { name, pick: [`${from}`], leadsTo: among(moves), node: svg("g", { class: "source" }, square(place(from), "area", 3)) };
  }

  function landing(moves, rows, place) {
    const [{ action, from, to, promotion, castling }] = moves;
    const name = `Move it to ${nameOf(rows, to)}${castling ? `, castling ${castling}` : ""}`;
    return { name, node: target(place(to)), ...(promotion ? { pick: [`${from}`, `${to}`], leadsTo: among(moves) } : { action }) };
  }

  // The four pieces hang from the last rank, over a veil that takes the move back.
  function promotions(moves, { rows, to_act: seat }, place) {
    const [{ from, to }] = moves;
    const veil = svg("rect", { class: "veil", width: CELL * rows[0].length, height: CELL * rows.length });
    const pieces = [...PROMOTIONS].map((letter, at) => {
      const point = place([Math.abs(to[0] - at), to[1]]);
      const node = svg("g", { class: "promotion" }, square(point, "area"), piece(seat === 1 ? letter.toUpperCase() : letter, point));
      return { name: `Promote it to a ${kindOf(letter)}`, node, action: moves.find(({ promotion }) => promotion === letter).action };
    });
    return [{ name: "Take the move back", node: veil, pick: [`${from}`], leadsTo: among(moves) }, ...pieces];
  }

  function offer({ view, picked: [source, goal] }, moves, place) {
    const { rows } = view;
    const you = `You are ${game.sides[view.to_act]}.`;
    if (!moves.length) return [`${you} You have no move, so pass.`, []];
    if (!moves[0].from) return [`${you} Choose a ${{ holes: "column", lines: "point" }[game.look] ?? "square"}.`, placings(moves, rows, place)];
    const lifted = moves.filter(({ from }) => `${from}` === source);
    if (goal) return ["What should the pawn become?", promotions(lifted.filter(({ to }) => `${to}` === goal), view, place)];
    const check = game.chessmen && view.played.at(-1)?.endsWith("+") ? " You are in check." : "";
    return [source ? "Where should it go?" : `${you}${check} Choose a piece.`, [
      ...eachOf(moves, "from").map((each) => lifting(each, rows, place)),
      ...eachOf(lifted, "to").map((each) => landing(each, rows, place)),
    ]];
  }

  showring.game.controls = (scene) => {
    const { view: { rows, labels, to_act: seat }, board, legal } = scene;
    const moves = legal.map((action) => ({ action, ...game.read({ action: Number(action), label: labels[action], rows, seat }) }));
    const [ask, choices] = offer(scene, moves.filter(({ to }) => to), placer(scene));
    board.querySelector(".cells").append(...choices.map(({ node }) => node));
    return { ask, choices: [...choices, ...moves.filter(({ to }) => !to).map(({ action }) => ({ name: "Pass", action }))] };
  };
})();
