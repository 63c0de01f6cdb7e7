// Draws any of OpenSpiel's games on a square board, from the view's `rows`. GAMES holds all that differs between them.
// A cell is [row, column], counted from the top left. Its coordinates are those that the game's labels use.
"use strict";
(() => {
  const { html, svg, badge, seatClass } = showring;
  const CELL = 100;
  const CHESSMEN = { k: ["king", "♚"], q: ["queen", "♛"], r: ["rook", "♜"], b: ["bishop", "♝"], n: ["knight", "♞"], p: ["pawn", "♟"] };
  const CHESS_ACTIONS_FROM_A_SQUARE = 73;

  const NUMBERED = { column: (at) => `${at}`, row: (at) => `${at}`, name: (row, column) => `row ${row}, column ${column}` };
  const LETTERED = { column: (at) => "abcdefghij"[at], row: (at, rows) => `${rows.length - at}`, name: (row, column) => column + row };

  // Breakthrough writes its tenth row as ":".
  const cellsIn = (label, rows) =>
    [...label.matchAll(/([a-j])(\d+|:)/g)].map(([, file, rank]) => [rows.length - (Number(rank) || 10), file.charCodeAt(0) - 97]);

  // Each of these reads an action as `{ from, to, promotion, castling }`. A pass has none of them.
  function placed({ action, rows }) {
    const row = Math.floor(action / rows[0].length);
    return row < rows.length ? { to: [row, action % rows[0].length] } : {};
  }

  function placedFromBelow(move) {
    const { to } = placed(move);
    return to ? { to: [move.rows.length - 1 - to[0], to[1]] } : {};
  }

  function dropped({ action, rows, made }) {
    const lowestEmpty = rows.findLastIndex((row) => row[action] === ".");
    return { to: [made ? lowestEmpty + 1 : lowestEmpty, action] };
  }

  function moved({ label, rows }) {
    const [from, to] = cellsIn(label, rows);
    return { from, to };
  }

  // The label does not say where the piece came from. The number does, with ranks counted from the mover's side.
  function chessMove({ action, label, rows, seat }) {
    const rowOf = (rank) => (seat === 1 ? 7 - rank : rank);
    if (label.startsWith("O-O")) {
      const long = label.startsWith("O-O-O");
      return { from: [rowOf(0), 4], to: [rowOf(0), long ? 2 : 6], castling: long ? "queenside" : "kingside" };
    }
    const square = Math.floor(action / CHESS_ACTIONS_FROM_A_SQUARE);
    return { from: [rowOf(square % 8), Math.floor(square / 8)], to: cellsIn(label, rows).at(-1), promotion: label.match(/=(.)/)?.[1].toLowerCase() };
  }

  /**
   * `sides` names the seats, and gives their pieces' colours. `look` is the board's, `axes` its coordinates, and `read`
   * reads an action. `top` is a seat that starts at the top, for which the board is turned round. `won` is the ending.
   */
  const GAMES = {
    connect_four: {
      sides: ["Yellow", "Red"], look: "holes", read: dropped, won: "A line was completed.",
      axes: { ...NUMBERED, row: () => "", name: (_, column) => `column ${column}` },
    },
    tic_tac_toe: { sides: ["Crosses", "Noughts"], look: "paper", axes: NUMBERED, read: placed, won: "A line was completed." },
    gomoku: { sides: ["Black", "White"], look: "lines", axes: NUMBERED, read: placed, won: "A line was completed." },
    go: {
      sides: ["Black", "White"], look: "lines", read: placedFromBelow, won: "The stones and territory were counted.",
      axes: { ...LETTERED, column: (at) => "abcdefghjklmnopqrst"[at] },
    },
    othello: {
      sides: ["Black", "White"], look: "baize", read: placed, counted: true, won: "The discs were counted.",
      axes: { ...LETTERED, row: (at) => `${at + 1}` },
    },
    chess: { sides: ["Black", "White"], look: "chequered", axes: LETTERED, read: chessMove, chessmen: true, top: 0, won: "Checkmate." },
    checkers: { sides: ["White", "Black"], look: "chequered", axes: LETTERED, read: moved, top: 1, counted: true, won: "The loser had no move left." },
    breakthrough: { sides: ["Black", "White"], look: "chequered", axes: LETTERED, read: moved, top: 0, won: "A piece broke through, or took the last rival." },
    clobber: { sides: ["White", "Black"], look: "chequered", axes: LETTERED, read: moved, won: "The loser had no move left." },
  };
  const game = GAMES[showring.gameId.split("/")[1]];

  const cellsOf = (rows) => rows.flatMap((row, down) => [...row].map((letter, across) => ({ letter, cell: [down, across] })));
  const nameOf = (rows, [row, column]) => game.axes.name(game.axes.row(row, rows), game.axes.column(column));
  const ownerOf = (letter) => (game.chessmen ? Number(letter < "a") : "xo".indexOf(letter.toLowerCase()));
  const kindOf = (letter) => (game.chessmen ? CHESSMEN[letter.toLowerCase()][0] : letter < "a" ? "king" : "piece");
  const piecesOf = (rows, seat) => cellsOf(rows).filter(({ letter }) => letter !== "." && ownerOf(letter) === seat);

  /** Gives the middle of a cell in the picture, as this seat sees the board. */
  function placer({ view: { rows }, seat }) {
    const turned = seat === game.top;
    const along = (at, count) => CELL * ((turned ? count - 1 - at : at) + 0.5);
    return ([row, column]) => [along(column, rows[0].length), along(row, rows.length)];
  }

  const square = ([x, y], kind, inset = 0) =>
    svg("rect", { class: kind, x: x - CELL / 2 + inset, y: y - CELL / 2 + inset, width: CELL - 2 * inset, height: CELL - 2 * inset });

  function shape(letter) {
    // The selector after the figure keeps a phone from drawing it as an emoji.
    if (game.chessmen) return svg("text", { y: 31 }, `${CHESSMEN[letter.toLowerCase()][1]}\ufe0e`);
    if (game.look === "paper") return letter === "x" ? svg("path", { d: "M-25-25 25 25M25-25-25 25" }) : svg("circle", { r: 28 });
    return [svg("circle", { r: game.look === "lines" ? 46 : 39 }), letter < "a" && svg("path", { class: "crown", d: "M-19 14l-4-26 13 10 10-17 10 17 13-10-4 26z" })];
  }

  const piece = (letter, point) =>
    svg("g", { class: `piece ${game.sides[ownerOf(letter)].toLowerCase()}`, transform: `translate(${point})` }, shape(letter));

  function ground(rows, place) {
    const [width, height] = [CELL * rows[0].length, CELL * rows.length];
    const inset = game.look === "lines" ? CELL / 2 : 0;
    const across = Array.from({ length: rows.length + (inset ? 0 : 1) }, (_, at) => `M${inset} ${inset + CELL * at}H${width - inset}`);
    const down = Array.from({ length: rows[0].length + (inset ? 0 : 1) }, (_, at) => `M${inset + CELL * at} ${inset}V${height - inset}`);
    const cells = cellsOf(rows).map(({ cell }) => cell);
    const patterns = {
      holes: () => cells.map(place).map(([cx, cy]) => svg("circle", { class: "hole", cx, cy, r: 39 })),
      chequered: () => cells.filter(([row, column]) => (rows.length - row + column) % 2).map((cell) => square(place(cell), "dark")),
    };
    return [svg("rect", { class: "ground", width, height }), patterns[game.look]?.() ?? svg("path", { class: "grid", d: [...across, ...down].join("") })];
  }

  function coordinates(rows, place, margin) {
    const text = (x, y, words) => svg("text", { x, y }, words);
    return svg("g", { class: "coordinates", "font-size": 0.62 * margin },
      [...rows[0]].map((_, at) => text(place([0, at])[0], CELL * rows.length + 0.55 * margin, game.axes.column(at))),
      rows.map((_, at) => text(-margin / 2, place([at, 0])[1], game.axes.row(at, rows))));
  }

  /** The cells of the action that led to a view. Only chess needs the seat, and there they alternate from White. */
  function lastMove({ rows, history, played }) {
    if (!played.length) return {};
    return game.read({ action: history.at(-1), label: played.at(-1), rows, seat: history.length % 2, made: true });
  }

  /** The cells whose pieces were turned over or taken between two views, other than by moving away. */
  function affected(before, after) {
    const { from, to } = lastMove(after);
    return cellsOf(before.rows)
      .filter(({ letter, cell: [row, column] }) => letter !== "." && after.rows[row][column] !== letter)
      .map(({ cell }) => cell).filter((cell) => ![`${from}`, `${to}`].includes(`${cell}`));
  }

  function marks({ view, turn, lastTurns = [] }, place) {
    const moves = [...new Set([...lastTurns.flat().map(({ after }) => after), view])].map(lastMove);
    const touched = turn.length ? affected(turn.at(-1).before, view) : [];
    return {
      under: moves.map(({ from, to }) => [from && square(place(from), "left"), to && square(place(to), "last", 3)]),
      over: touched.map(place).map(([cx, cy]) => svg("circle", { class: "affected", cx, cy, r: 9 })),
    };
  }

  function side({ view: { rows, to_act: toAct }, names, over }, seat) {
    const isToMove = toAct === seat && !over;
    const sample = (game.chessmen ? "kK" : "xo")[seat];
    return html("li", { class: seatClass(seat), "aria-current": isToMove && "true" },
      svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, piece(sample, [0, 0])),
      html("span", {}, html("b", {}, game.sides[seat]), game.counted && ` (${piecesOf(rows, seat).length})`, isToMove && " to move",
        html("br"), badge(seat), " ", html("bdi", {}, names[seat])));
  }

  function inWords(rows) {
    const where = ({ letter, cell }) => `${kindOf(letter)} on ${nameOf(rows, cell)}${game.look === "holes" ? ` at height ${rows.length - cell[0]}` : ""}`;
    return game.sides.map((name, seat) => `${name}: ${piecesOf(rows, seat).map(where).join("; ") || "no pieces"}.`).join(" ");
  }

  function draw(scene) {
    const { rows } = scene.view;
    const place = placer(scene);
    const margin = Math.min(6.5 * Math.max(rows.length, rows[0].length), 90);
    const left = game.axes.row(0, rows) ? margin : 0;
    const { under, over } = marks(scene, place);
    const viewBox = `${-left - 4} -4 ${CELL * rows[0].length + left + 8} ${CELL * rows.length + margin + 8}`;
    return html("div", { class: `squares ${game.look}` },
      svg("svg", { class: "cells", viewBox, role: "img", "aria-label": inWords(rows) },
        ground(rows, place), coordinates(rows, place, margin), under,
        cellsOf(rows).map(({ letter, cell }) => letter !== "." && piece(letter, place(cell))), over),
      html("ul", {}, game.sides.map((_, seat) => side(scene, seat))));
  }

  function words({ seat, action, label, before, view: { rows } }) {
    const { from, to, promotion, castling } = game.read({ action: Number(action), label, rows, seat });
    if (!to) return "passes";
    if (!from) return `plays ${nameOf(rows, to)}`;
    const check = game.chessmen && /[+#]$/.test(label) ? ", with check" : "";
    if (castling) return `castles ${castling}${check}`;
    const [mover, taken] = [from, to].map(([row, column]) => before?.rows[row][column] ?? ".");
    return [
      `moves ${mover === "." ? "" : `the ${kindOf(mover)} `}from ${nameOf(rows, from)} to ${nameOf(rows, to)}`,
      taken === "." ? "" : `, taking a ${kindOf(taken)}`,
      promotion ? `, and promotes it to a ${kindOf(promotion)}` : "", check,
    ].join("");
  }

  showring.game = {
    draw,
    words,
    sides: game.sides,
    endings: { won: game.won },
    layout: { CELL, game, nameOf, kindOf, placer, square, piece }, // for controls.js
  };
})();
