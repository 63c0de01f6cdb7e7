// Draws FETCH in the replay viewer. The park runs from 0 to 400 each way, with the homes outside it.
"use strict";
(() => {
  const { html, svg, seatClass, badge } = showring;
  const TILE = 100;
  const COLUMNS = "abcd";
  const ANGLES = { n: 0, e: 90, s: 180, w: 270 };
  const OUTWARD = { n: [0, -1], e: [1, 0], s: [0, 1], w: [-1, 0] };
  const SIDES = { n: "north", e: "east", s: "south", w: "west" };
  const WAYS = { cw: "clockwise", ccw: "anticlockwise" };
  const SLIDES = { left: "w", right: "e", up: "n", down: "s" };

  const eyes = (x, y) => `<circle cx="${-x}" cy="${y}" r="2.7"/><circle cx="${x}" cy="${y}" r="2.7"/>`;
  const both = (half) => `${half}<g transform="scale(-1 1)">${half}</g>`;
  const PETS = [
    {
      animal: "dog", treat: "bone",
      face: `<ellipse rx="17" ry="19" fill="#dda15e"/>${both('<path d="M10-18c10-2 17 9 15 21-1 6-9 5-10-1z" fill="#7a4a22"/>')}
        <path d="M-2-18h4l2 18c9 5 6 18-4 18S-13 5-4 0z" fill="#fff6e6"/>${eyes(8, -4)}
        <path d="M-3 12h6v5a3 3 0 0 1-6 0z" fill="#ee6f7c"/><ellipse cy="6" rx="4.6" ry="3.4"/>`,
      food: `<path d="M-6-3a4.3 4.3 0 1 0-6 3 4.3 4.3 0 1 0 6 3H6a4.3 4.3 0 1 0 6-3 4.3 4.3 0 1 0-6-3z"
        transform="rotate(-35) scale(.92)" fill="#fff" stroke="#2563b8" stroke-width="2"/>`,
    },
    {
      animal: "cat", treat: "yarn",
      face: `${both('<path d="M3-13 18-23l1 21z" fill="#e9803a"/><path d="M9-12l7-6v11z" fill="#fbc9bd"/>')}
        <ellipse cy="3" rx="20" ry="17" fill="#e9803a"/><ellipse cy="11" rx="9" ry="7" fill="#fff6e6"/>${eyes(8, 1)}
        <path d="M0-13v7M-5-12l1 5M5-12l-1 5" stroke="#a9491a" stroke-width="2"/><path d="M-3 6h6l-3 4z" fill="#d4506a"/>
        ${both('<path d="M10 9l14-2M10 12l13 3" stroke="#3a2c24" stroke-width="1.1"/>')}`,
      food: `<circle r="10.5" fill="#dd5329"/><path d="M-9-5C-2-5 5 1 6 9M-10 1c5 0 10 4 11 9M-3-10c4 1 6 3 7 6M3-9c4 3 6 7 6 12"
        fill="none" stroke="#ffd9c7" stroke-width="1.4"/><path d="M6 8c3 4 6 0 8 4" fill="none" stroke="#dd5329" stroke-width="2"/>`,
    },
    {
      animal: "mouse", treat: "cheese",
      face: `${both('<circle cx="13.5" cy="-11" r="11" fill="#9a9aac"/><circle cx="14" cy="-11.5" r="7" fill="#f7c3cd"/>')}
        <path d="M-15 1c0-17 30-17 30 0C15 9 5 21 0 21S-15 9-15 1z" fill="#b4b4c4"/>${eyes(6, 3)}
        ${both('<path d="M5 14l14-3M5 16l12 3" stroke="#3a2c24" stroke-width="1.1"/>')}<circle cy="17" r="3.4" fill="#e2657f"/>`,
      food: `<path d="M-12-1 5-10c4 1 7 5 7 9v10h-24z" fill="#fbd040" stroke="#7b4bb7" stroke-width="2"/>
        <path d="M-11-1h22" stroke="#d79a12" stroke-width="1.3"/><g fill="#d79a12"><circle cx="-5" cy="4" r="2"/><circle cx="4" cy="4" r="2.5"/></g>`,
    },
    {
      animal: "squirrel", treat: "acorn",
      face: `<path d="M4 22C26 22 20 4 25-4c5-12-12-21-18-9z" fill="#d98a4a"/><g transform="translate(-4 1)">
        ${both('<path d="M3-10c0-6 3-10 7-15 4 7 5 13 2 19z" fill="#96451d"/>')}
        <path d="M-13-4c2-12 24-12 26 0 9 12-2 23-13 23S-22 8-13-4z" fill="#ad5626"/><ellipse cy="11" rx="10" ry="7.5" fill="#f8dfbd"/>
        ${eyes(7, 0)}<rect x="-2.7" y="11" width="5.4" height="7" rx="1.3" fill="#fff" stroke="#7a4a22" stroke-width=".8"/><ellipse cy="7.5" rx="3.3" ry="2.4"/></g>`,
      food: `<path d="M-8-2H8C8 7 4 10 0 13-4 10-8 7-8-2z" fill="#d59a55" stroke="#0b7c75" stroke-width="1.6"/>
        <path d="M-11-1c0-11 22-11 22 0z" fill="#0b7c75"/><path d="M0-8l2-5" stroke="#0b7c75" stroke-width="2.4"/>`,
    },
  ];

  // Only the constant pictures above come through here, never a user's text.
  const picture = (markup, transform) => Object.assign(svg("g", { class: "art", transform }), { innerHTML: markup });
  const at = (point, ...children) => svg("g", { transform: `translate(${point.join(" ")})` }, children);
  const cellName = (column, row) => `${COLUMNS[column]}${row + 1}`;
  const homeSide = (place) => (place.startsWith("home-") ? place.slice(5) : null);
  const placeName = (place) => (homeSide(place) ? `in the ${SIDES[homeSide(place)]} home` : `on ${place}`);
  const token = (seat) => [svg("circle", { class: `token ${seatClass(seat)}`, r: 29 }), picture(PETS[seat].face)];

  function centre(view, place) {
    const side = homeSide(place);
    const cell = side ? view.gates[side] : place;
    const [dx, dy] = OUTWARD[side] ?? [0, 0];
    return [(COLUMNS.indexOf(cell[0]) + 0.5 + dx * 1.3) * TILE, (cell[1] - 0.5 + dy * 1.3) * TILE];
  }

  // Where an animal stands and how large it is, making room for others in the same place.
  function footing(view, seat) {
    const place = view.players[seat].at;
    const crowd = view.players.flatMap((player, other) => (player.at === place ? [other] : []));
    const index = crowd.indexOf(seat);
    const [x, y] = centre(view, place);
    if (homeSide(place)) {
      const size = [0.76, 0.7, 0.54, 0.42][crowd.length - 1];
      return { x: x + (index - (crowd.length - 1) / 2) * size * 60, y: y + 28, size };
    }
    if (crowd.length === 1) return { x, y, size: 0.88 };
    const [dx, dy] = [[1, -1], [-1, 1], [1, 1], [-1, -1]][index];
    const gap = crowd.length === 2 ? 15 : 19;
    return { x: x + dx * gap, y: y + dy * gap, size: 0.62 };
  }

  function glide(node, from, to, motion) {
    if (motion) node.animate({ transform: [from, to] }, { duration: motion, easing: "ease-in-out" });
    return node;
  }

  const rolledLine = (roll) => (roll - 1) % 4;
  const lineCells = ({ roll }, line) =>
    [0, 1, 2, 3].map((along) => (line === "row" ? cellName(along, rolledLine(roll)) : cellName(rolledLine(roll), along)));

  // What an action did to the tiles: which cells, and whether they slid or spun.
  function effect({ action, before }) {
    const [verb, what, way] = action.split(" ");
    const spin = { cw: 90, ccw: -90 }[way];
    if (verb === "turn") return { cells: [what], spin };
    if (verb !== "shift" && verb !== "rotate") return { cells: [] };
    return { cells: lineCells(before, what), spin, slide: SLIDES[way] };
  }

  function tile(arrows) {
    const sides = (part) => [...arrows].map((side) => svg("path", { ...part, transform: `rotate(${ANGLES[side]})` }));
    return svg("g", {},
      svg("rect", { class: "grass", x: -48, y: -48, width: 96, height: 96, rx: 9 }),
      sides({ class: "track", d: "M-14 0V-48h28V0z" }),
      svg("circle", { class: "track", r: 19 }),
      sides({ class: "arrow", d: "M0-45l10 13H3.5v16h-7v-16H-10z" }));
  }

  function park({ view, turn, motion }) {
    const { cells, spin, slide } = motion ? effect(turn.at(-1)) : { cells: [] };
    const [dx, dy] = OUTWARD[slide] ?? [0, 0];
    const from = `translate(${-dx * TILE}px, ${-dy * TILE}px) rotate(${-(spin ?? 0)}deg)`;
    const tiles = view.tiles.flatMap((row, y) => row.map((arrows, x) => {
      const name = cellName(x, y);
      const drawn = tile(arrows);
      const moved = cells.includes(name);
      const wrapped = moved && slide && !cells.includes(cellName(x - dx, y - dy));
      const node = at(centre(view, name),
        moved ? glide(drawn, from, "translate(0, 0) rotate(0deg)", motion) : drawn,
        svg("text", { class: "cell", x: -43, y: -34 }, name));
      if (wrapped) drawn.animate({ opacity: [0, 1] }, motion);
      Object.assign(node.dataset, { cell: name, arrows });
      return node;
    }));
    return [svg("rect", { class: "hedge", x: -8, y: -8, width: 416, height: 416, rx: 15 }), tiles];
  }

  function outline(view, cells, kind, inset = 0) {
    const [[left, top], [right, bottom]] = [cells[0], cells.at(-1)].map((cell) => centre(view, cell));
    const reach = 49 - inset;
    return svg("rect", { class: kind, x: left - reach, y: top - reach, width: right - left + 2 * reach, height: bottom - top + 2 * reach, rx: 10 });
  }

  function sign(x, y, { spin, slide }) {
    const arrow = slide
      ? { d: "M0 6V-6M-5-1l5-5 5 5", transform: `rotate(${ANGLES[slide]})` }
      : { d: "M5 3.5A6 6 0 1 1 5-3.5M6-8v5H1", transform: spin < 0 && "scale(-1 1)" };
    return at([x + 34, y + 34], svg("circle", { class: "sign", r: 11.5 }), svg("path", { class: "sign-arrow", ...arrow }));
  }

  // The line and the tile that this turn has moved, or before that, the two lines that the die offers.
  function marks({ view, turn, lastTurns }) {
    if (view.phase === "line") {
      return ["row", "col"].map((line) => outline(view, lineCells(view, line), "offered"));
    }
    if (lastTurns?.some(([{ seat }]) => seat === turn[0]?.seat)) return null;
    return turn.map(effect).filter(({ cells }) => cells.length).map((change) => [
      outline(view, change.cells, change.cells.length > 1 ? "moved-line" : "turned-tile"),
      change.cells.map((cell) => {
        const [x, y] = centre(view, cell);
        return svg("g", { class: change.cells.length > 1 ? "of-line" : "of-tile" }, sign(x, change.cells.length > 1 ? y : y - 68, change));
      }),
    ]);
  }

  // What each opponent last did to the tiles, in their colour. Each has its own inset, so that none hides another.
  function rivalsMarks({ view, lastTurns = [] }) {
    return lastTurns.map((turn, place) => svg("g", { class: `rival ${seatClass(turn[0].seat)}` },
      turn.map(effect).filter(({ cells }) => cells.length).map((change) => {
        const isLine = change.cells.length > 1;
        const ends = isLine ? [change.cells[0], change.cells[3]] : change.cells;
        return [
          outline(view, change.cells, isLine ? "changed-line" : "changed-tile", 6 + 5 * place),
          ends.map((cell) => centre(view, cell)).map(([x, y]) => sign(x - 24 * place, isLine ? y : y - 68, change)),
        ];
      })));
  }

  function home(view, side) {
    const owner = view.players.findIndex((player) => player.home === side);
    const treats = view.players.flatMap((player, seat) => (player.treats_left.includes(side) ? [seat] : []));
    return at(centre(view, `home-${side}`), svg("g", { class: `home ${owner < 0 ? "unowned" : seatClass(owner)}` },
      svg("g", { transform: `rotate(${ANGLES[side]})` },
        svg("path", { class: "track", d: "M-14 20h28v62h-28z" }),
        svg("path", { class: "arrow", d: "M0 79l10-13H3.5v-8h-7v8H-10z" })),
      svg("rect", { class: "wall", x: -52, y: -28, width: 104, height: 82, rx: 7 }),
      svg("path", { class: "roof", d: "M-56-28 0-55l56 27z" }),
      svg("text", { class: "door", y: -31 }, side.toUpperCase()),
      treats.map((seat, index) => picture(PETS[seat].food, `translate(${(index - (treats.length - 1) / 2) * 31} -8)`))));
  }

  function animals({ view, turn, motion }) {
    const css = ({ x, y, size }) => `translate(${x}px, ${y}px) scale(${size})`;
    return view.players.map((player, seat) => {
      const { x, y, size } = footing(view, seat);
      const node = svg("g", { transform: `translate(${x} ${y}) scale(${size})`, "data-animal": seat, "data-at": player.at },
        view.to_act === seat && svg("circle", { class: "halo", r: 35 }), token(seat));
      return motion ? glide(node, css(footing(turn.at(-1).before, seat)), css({ x, y, size }), motion) : node;
    });
  }

  function trails({ view, turn, lastTurns = [] }) {
    const earlier = lastTurns.filter(([{ seat }]) => seat !== turn[0]?.seat);
    return [...earlier.map((each) => footprints(each, each.at(-1).after)), footprints(turn, view)];
  }

  function footprints(turn, view) {
    const steps = turn.filter(({ action }) => action.startsWith("move"));
    if (!steps.length) return null;
    const { seat } = steps[0];
    const points = [...steps.map(({ before }) => before), view].map((each) => footing(each, seat));
    return svg("g", { class: `trail ${seatClass(seat)}` },
      svg("polyline", { points: points.map(({ x, y }) => `${x},${y}`).join(" ") }),
      svg("circle", { cx: points[0].x, cy: points[0].y, r: 7 }));
  }

  function die({ view }) {
    const line = rolledLine(view.roll);
    const doing = {
      line: `Shift or rotate row ${line + 1} or column ${COLUMNS[line]}`,
      turn: "Turn one tile, or skip",
      move: view.steps_left === 1 ? "One step left" : "Up to two steps",
    }[view.phase];
    return html("div", { class: "die" },
      doing && svg("svg", { viewBox: "-34 -34 68 68", role: "img", "aria-label": `The die shows ${view.roll}` },
        svg("path", { class: "facet", d: "M0-32 28-16v32L0 32-28 16v-32z" }),
        svg("path", { class: "face", d: "M0-32 28 16h-56z" }),
        svg("text", { y: 10 }, view.roll)),
      html("div", {}, html("b", {}, `Round ${view.round}`), html("div", { class: "soft" }, doing ?? "The race is over")));
  }

  function racer({ view, names }, seat) {
    const { home: own, at: place, treats_left: left } = view.players[seat];
    const { animal, treat, food } = PETS[seat];
    const held = Object.keys(SIDES).filter((side) => side !== own).map((side) => !left.includes(side));
    return html("li", { class: `racer ${seatClass(seat)}`, "aria-current": view.to_act === seat && "true" },
      svg("svg", { class: "portrait", viewBox: "-32 -32 64 64", "aria-hidden": true }, token(seat)),
      html("div", {},
        html("div", { class: "name" }, badge(seat), html("bdi", {}, names[seat])),
        html("div", { class: "soft" }, `The ${animal}, ${placeName(place)}`),
        svg("svg", { class: "haul", viewBox: "0 0 96 30", role: "img", "aria-label": `${3 - left.length} of 3 ${treat} treats` },
          held.sort().reverse().map((has, index) =>
            svg("g", { class: !has && "wanted" }, picture(food, `translate(${16 + index * 32} 15)`))))));
  }

  function inWords(view) {
    const rows = view.tiles.map((row, y) => `Row ${y + 1}: ${row.map((arrows) => [...arrows].join(" ")).join(", ")}.`);
    const gates = Object.entries(view.gates).map(([side, cell]) => `${SIDES[side]} ${cell}`);
    const treats = view.players.map(({ treats_left: left }, seat) =>
      `${PETS[seat].treat} treats: ${left.map((side) => SIDES[side]).join(", ") || "all fetched"}.`);
    return `The park’s arrows. ${rows.join(" ")} Gates: ${gates.join(", ")}. ${treats.join(" ")}`;
  }

  function words({ action, before }) {
    const [verb, what, way] = action.split(" ");
    const kind = what === "row" ? "row" : "column";
    const line = before ? `${kind} ${(what === "row" ? "1234" : COLUMNS)[rolledLine(before.roll)]}` : `a ${kind}`;
    return {
      shift: `slides ${line} ${way}`,
      rotate: `spins the tiles of ${line} ${WAYS[way]}`,
      turn: `turns tile ${what} ${WAYS[way]}`,
      skip: "turns no tile",
      move: `steps ${SIDES[what]}`,
      stop: "stops",
    }[verb];
  }

  showring.game = {
    words,
    layout: { PETS, TILE, ANGLES, OUTWARD, SIDES, SLIDES, WAYS, centre, homeSide, lineCells, outline }, // for controls.js
    heading: (view) => `Round ${view.round}`,
    endings: { won: "All three treats were fetched home.", "round-limit": "The last round was played." },
    draw: (scene) => html("div", { class: "fetch" },
      svg("svg", { class: "park", viewBox: "-144 -144 688 688", role: "img", "aria-label": inWords(scene.view) },
        park(scene), Object.keys(SIDES).map((side) => home(scene.view, side)), rivalsMarks(scene), marks(scene), trails(scene), animals(scene)),
      html("div", { class: "racers" }, die(scene), html("ul", {}, scene.view.players.map((_, seat) => racer(scene, seat))))),
  };
})();
