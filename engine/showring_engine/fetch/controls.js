// How pointing at the park spells FETCH's actions, as docs/drawing.md describes. The server says which are legal.
"use strict";
(() => {
  const { svg } = showring;
  const { PETS, TILE, ANGLES, OUTWARD, SIDES, SLIDES, WAYS, centre, homeSide, lineCells, outline } = showring.game.layout;
  const INWARD = { n: "s", e: "w", s: "n", w: "e" };

  // A round button that shows a way to slide, step or spin.
  function arrow(point, way) {
    const path = way in WAYS
      ? { d: "M13 9A16 16 0 1 1 13-9M16-20v13H3", transform: way === "ccw" && "scale(-1 1)" }
      : { d: "M0 16V-16M-13-3 0-16l13 13", transform: `rotate(${ANGLES[SLIDES[way] ?? way]})` };
    return svg("g", { class: "way", transform: `translate(${point.join(" ")})` },
      svg("circle", { class: "reach", r: 40 }), svg("circle", { class: "disc", r: 30 }), svg("path", path));
  }

  // A line's four arrows stand beyond its ends, so that its tiles stay in sight.
  function lineChoices(view, picked) {
    return ["row", "col"].flatMap((line) => {
      const cells = lineCells(view, line);
      const name = line === "row" ? `row ${cells[0][1]}` : `column ${cells[0][0]}`;
      const choice = {
        name: `Choose ${name}`, node: outline(view, cells, "area rolled"), pick: [line],
        leadsTo: (action) => action.split(" ")[1] === line,
      };
      if (picked[0] !== line) return [choice];
      const [x, y] = centre(view, cells[0]);
      const along = (distance) => (line === "row" ? [distance, y] : [x, distance]);
      const shift = (way, distance) =>
        ({ name: `Shift ${name} ${way}`, node: arrow(along(distance), way), action: `shift ${line} ${way}` });
      const rotate = (way, distance) =>
        ({ name: `Rotate each tile of ${name} ${WAYS[way]}`, node: arrow(along(distance), way), action: `rotate ${line} ${way}` });
      const [back, on] = line === "row" ? ["left", "right"] : ["up", "down"];
      return [choice, rotate("ccw", -108), shift(back, -34), shift(on, 434), rotate("cw", 508)];
    });
  }

  function tileChoices(view, picked) {
    const cells = [1, 2, 3, 4].flatMap((row) => [..."abcd"].map((column) => column + row));
    const tiles = cells.map((cell, index) => ({
      name: `Choose tile ${cell}, which points ${[...view.tiles.flat()[index]].map((side) => SIDES[side]).join(" and ")}`,
      node: outline(view, [cell], "area"), pick: [cell], leadsTo: (action) => action.startsWith(`turn ${cell} `),
    }));
    const spins = picked.flatMap((cell) => {
      const [x, y] = centre(view, cell);
      return Object.entries({ ccw: -72, cw: 72 }).map(([way, aside]) =>
        ({ name: `Turn ${cell} ${WAYS[way]}`, node: arrow([x + aside, y], way), action: `turn ${cell} ${way}` }));
    });
    return [...tiles, ...spins, { name: "Turn no tile", action: "skip" }];
  }

  function stepChoices(view) {
    const place = view.players[view.to_act].at;
    const [x, y] = centre(view, place);
    const steps = (homeSide(place) ? [INWARD[homeSide(place)]] : Object.keys(SIDES)).map((side) => {
      const [dx, dy] = OUTWARD[side];
      const reach = (homeSide(place) ? 1.05 : 0.8) * TILE;
      return { name: `Step ${SIDES[side]}`, node: arrow([x + dx * reach, y + dy * reach], side), action: `move ${side}` };
    });
    return [...steps, { name: "Stop here", action: "stop" }];
  }

  function question(view, picked, legal) {
    if (view.phase === "line") {
      return picked.length
        ? "A straight arrow slides the whole line by one place. A curved one spins each of its tiles."
        : `You are the ${PETS[view.to_act].animal}. First change a line of tiles: choose the row or the column that the die has marked.`;
    }
    if (view.phase === "turn") {
      return picked.length ? `Which way should ${picked[0]} turn?` : "You may turn any one tile, to open your way or to close a rival’s.";
    }
    if (legal.length === 1) return "No arrow leads on from here, so stop.";
    const left = view.players[view.to_act].treats_left.map((side) => SIDES[side]);
    const goal = left.length ? `Your treats to fetch: ${left.join(", ")}.` : "You have all your treats: run home!";
    return `Follow an arrow, for ${view.steps_left === 1 ? "one more step" : "up to two steps"}. ${goal}`;
  }

  showring.game.controls = ({ view, board, picked, legal }) => {
    const choices = { line: lineChoices, turn: tileChoices, move: stepChoices }[view.phase](view, picked);
    board.querySelector(".park").append(...choices.flatMap(({ node }) => node ?? []));
    return { ask: question(view, picked, legal), choices };
  };
})();
