// Draws Forever Home in the replay viewer. Every size and name comes from the match's components.
"use strict";
(() => {
  const { html, svg, seatClass, badge } = showring;
  const COLUMNS = "abcdefgh";
  const SQUARE = 44;
  const COMMENDATIONS = {
    training: { title: "In the shelter", points: [3, 1] },
    rehomed: { title: "Rehomed", points: [3, 2, 1] },
    across: { title: "Across homes", points: [3, 1] },
  };
  const HOMES = {
    city: "M2 18V7h6v11M8 18V2h7v16M15 18v-8h3v8zM11 6h1M11 10h1M11 14h1",
    suburbs: "M1 10l9-8 9 8M4 8v10h12V8M8 18v-6h4v6",
    countryside: "M7 18v-4M2 14 7 3l5 11zM15 18v-5M15 13a3.5 3.5 0 1 1 .1 0M1 18h18",
    foster: "M10 17C-3 9 4-1 10 6c6-7 13 3 0 11z",
  };
  const COATS = new Map(Object.entries({
    red: "#dc4437", orange: "#f28c28", yellow: "#f4d03c", green: "#45a556", blue: "#3d85dd", purple: "#8f5fcf", pink: "#f59ac2",
    brown: "#96633a", black: "#4a4a52", white: "#f4f1ea", grey: "#9ba1a6", gray: "#9ba1a6", teal: "#27a59d",
  }));

  // Seven heads with seven outlines, so that breeds differ without their colours.
  const both = (half) => `${half}<g transform="scale(-1 1)">${half}</g>`;
  const face = (y = 0) => `<g transform="translate(0 ${y})" class="features">${both('<circle cx="5" cy="-1" r="1.8"/>')}
    <ellipse cy="5.5" rx="3" ry="2.2"/><path d="M-3.5 9.5Q-1 11 0 7q1 4 3.5 2.5"/></g>`;
  const HEADS = [
    `${both('<path d="M2-9 12-20l2 19z"/><path class="light" d="M7-8l4-6 1 9z"/>')}
      <path d="M-13-3c2-11 24-11 26 0 3 8-6 12-8 19H-5c-2-7-11-11-8-19z"/><path class="light" d="M0 1c7 3 6 10 4 14h-8c-2-4-3-11 4-14z"/>${face(2)}`,
    `${both('<path class="dark" d="M7-13c10-1 13 14 12 24-1 9-11 8-11-1z"/>')}<ellipse cy="-1" rx="10.5" ry="14.5"/>
      <ellipse class="light" cy="6" rx="6.5" ry="6.5"/>${face(-2)}`,
    `${both('<path class="dark" d="M7-14c8-2 13 3 11 11l-7-1z"/>')}<rect x="-15" y="-13" width="30" height="28" rx="12"/>
      <path class="dark" d="M-9 8c0-9 18-9 18 0 0 8-18 8-18 0z"/><path class="crease" d="M-5-8q5-3 10 0"/>${face()}`,
    `${both('<path class="dark" d="M3-14l10-4 5 11-8-1z"/>')}<rect x="-11" y="-14" width="22" height="24" rx="5"/>
      <path class="light rim" d="M0 1c8 0 12 7 13 16l-6-2-3 4-4-3-4 3-3-4-6 2C-12 8-8 1 0 1z"/>
      ${both('<path class="light" d="M1-8l9-1v4z"/>')}${face(-1)}`,
    `${both('<path d="M3-6C1-16 10-21 17-18c4 7 1 15-6 18z"/><path class="light" d="M7-7c0-6 4-9 8-8 2 5 0 9-4 11z"/>')}
      <ellipse cy="5" rx="13.5" ry="12"/><path class="light" d="M-1.5-6h3l1 10c8 4 5 12-2.5 12s-10.5-8-2.5-12z"/>${face(3)}`,
    `<path d="M0-18l5 4 7-2 1 6 6 3-3 6 3 6-5 3v7l-7-1-7 5-7-5-7 1V8l-5-3 3-6-3-6 6-3 1-6 7 2z"/>
      <path class="light" d="M0-3c3-8 11-5 10 3C10 8 5 13 0 13S-10 8-10 0c-1-8 7-11 10-3z"/>${face()}`,
    `${both('<circle cx="13" cy="6" r="6.8"/>')}<ellipse class="light rim" cy="4" rx="9" ry="12.5"/>
      <path d="M-7-5a5 5 0 0 1 0-10c1-6 13-6 14 0a5 5 0 0 1 0 10C4-2-4-2-7-5z"/>${face(3)}`,
  ];
  const stencils = HEADS.map((markup) => Object.assign(svg("g", { class: "dog" }), { innerHTML: markup }));

  // A breed named for a colour wears it. The others take the colours that are left.
  function coats(breeds) {
    const named = breeds.map((breed) => COATS.get(breed.toLowerCase()));
    const spare = [...COATS.values()].filter((coat) => !named.includes(coat));
    return named.map((coat) => coat ?? spare.shift());
  }

  const at = (x, y, ...children) => svg("g", { transform: `translate(${x} ${y})` }, children);
  const label = (text) => html("div", { class: "label" }, text);
  const icon = (kind) => svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: HOMES[kind] }));
  const squareOf = (cell) => [(COLUMNS.indexOf(cell[0]) + 0.5) * SQUARE, (cell.slice(1) - 0.5) * SQUARE];
  const span = (all) => ({ size: Math.max(...all) - Math.min(...all) + 1, middle: (Math.max(...all) + Math.min(...all)) / 2 });
  const sum = (points) => Object.values(points).reduce((a, b) => a + b, 0);

  function mark(letter, x, y) {
    const kind = { A: "same", B: "other", "*": "any", _: "vacant" }[letter];
    return kind && at(x, y, svg("g", { class: kind },
      letter === "B" || letter === "_" ? svg("rect", { x: -8.5, y: -8.5, width: 17, height: 17, rx: 3 }) : svg("circle", { r: 9.2 }),
      letter === "*" ? svg("path", { d: "M0-5V5M-4.3-2.5l8.6 5M-4.3 2.5l8.6-5" }) : letter !== "_" && svg("text", { y: 4.4 }, letter)));
  }

  class Table {
    constructor({ view, seat, turn, lastTurns = [], names, motion, components }) {
      this.view = view;
      this.seat = seat;
      this.turn = turn;
      this.names = names;
      this.motion = motion;
      this.components = components;
      this.coats = coats(this.components.breeds);
      this.last = this.turn.at(-1);
      this.marked = [...lastTurns.flat(), ...turn];
    }

    head(breed) {
      const index = this.components.breeds.indexOf(breed);
      const node = stencils[index].cloneNode(true);
      node.style.setProperty("--coat", this.coats[index]);
      node.dataset.breed = breed;
      node.prepend(svg("title", {}, breed));
      return node;
    }

    // A dog by itself. In a home card's set it may be a letter, and in the display an empty slot.
    dog(breed) {
      const drawn = this.components.breeds.includes(breed) ? this.head(breed) : svg("g", { transform: "scale(1.8)" }, mark(breed ?? "_", 0, 0));
      return svg("svg", { class: "pup", viewBox: "-21 -21 42 42", role: "img", "aria-label": breed ?? "empty" }, drawn);
    }

    card(id, fresh = false) {
      const { pattern, points, graduates } = this.components.training.find((card) => card.id === id);
      const marks = pattern.flatMap((row, y) => [...row].map((letter, x) => ({ letter, x, y }))).filter(({ letter }) => letter !== ".");
      const [across, down] = [span(marks.map(({ x }) => x)), span(marks.map(({ y }) => y))];
      const scale = Math.min(0.8, 2.9 / across.size, 2.4 / down.size);
      const words = `Card ${id}: pattern ${pattern.join(", ")}; ${points} points; ${graduates} may leave`;
      return svg("svg", { class: `training${fresh ? " fresh" : ""}`, viewBox: "0 0 64 82", role: "img", "aria-label": words, "data-card": id },
        svg("title", {}, words),
        svg("rect", { class: "sheet", x: 1, y: 1, width: 62, height: 80, rx: 6 }),
        svg("text", { class: "id", x: 5, y: 76, textLength: id.length > 5 && 32, lengthAdjust: "spacingAndGlyphs" }, id),
        svg("text", { class: "worth", x: 5, y: 15 }, `${points}★`),
        svg("path", { class: "leaves", d: "M41 76v-5l4.5-4.5L50 71v5z" }),
        svg("text", { class: "id", x: 52, y: 76 }, graduates),
        svg("g", { transform: `translate(32 41) scale(${scale})` },
          marks.map(({ letter, x, y }) => mark(letter, (x - across.middle) * 20, (y - down.middle) * 20))));
    }

    blank(kind, words) {
      return svg("svg", { class: `training ${kind}`, viewBox: "0 0 64 82", role: "img", "aria-label": words },
        svg("rect", { class: "sheet", x: 1, y: 1, width: 62, height: 80, rx: 6 }),
        kind === "secret" && svg("path", { class: "paw", d: "M32 40c7 0 15 14 7 15-5 0-4-2-7-2s-2 2-7 2c-8-1 0-15 7-15zM19 38v1M27 29v1M37 29v1M45 38v1" }));
    }

    display() {
      const { dogs, cards, bag_size: bag, deck_size: deck } = this.view;
      return html("div", { class: "panel display" },
        html("div", {}, label(`Dogs · ${bag} in the bag`), html("div", { class: "offer" }, dogs.map((breed) => this.dog(breed)))),
        html("div", {}, label(`Training cards · ${deck} in the deck`),
          html("div", { class: "cards" }, cards.map((id) => (id === null ? this.blank("gap", "empty") : this.card(id))))));
    }

    homeCards() {
      const rule = ({ variety, sets }) => (variety
        ? html("div", { class: "variety" }, html("span", { class: "legend" }, html("small", {}, "breeds"), html("b", {}, "pay ★")), variety.map((points, index) =>
            html("span", { title: `${index + 1} different breeds score ${points}` }, html("small", {}, index + 1), html("b", {}, points))))
        : html("div", { class: "sets" }, sets.map(({ dogs, points }) =>
            html("span", {}, dogs.map((breed) => this.dog(breed)), html("b", {}, `${points}★`)))));
      return html("div", { class: "panel" }, label("What the homes pay"), Object.keys(HOMES).map((kind) => {
        const card = this.components.homes.find(({ id }) => id === this.view.home_cards[kind]);
        return html("div", { class: "rule" }, html("span", { class: "kind", title: card.id }, icon(kind), kind), rule(card));
      }));
    }

    commendations() {
      return html("div", { class: "panel" }, label("Commendations, for the most dogs"),
        Object.entries(COMMENDATIONS).map(([kind, { title, points }]) => html("div", { class: "rule" },
          html("span", { class: "kind" }, title),
          html("div", { class: "boxes" }, this.view.commendations[kind].map((breed, box) =>
            html("span", {}, this.dog(breed), html("span", {}, html("b", {}, `${points[box]}★`), html("bdi", {}, breed))))))));
    }

    // The cells that a seat's latest turn touched, each with how.
    touched(seat) {
      const cells = new Map();
      for (const { action } of this.marked.filter((played) => played.seat === seat)) {
        const [verb, first, ...rest] = action.split(" ");
        if (verb === "move" || verb === "rehome") cells.set(first, "left");
        if (["draft", "dog", "move", "complete"].includes(verb)) {
          for (const cell of rest) cells.set(cell, verb === "complete" ? "trained" : "arrived");
        }
      }
      return cells;
    }

    // A dog that has just been placed grows into its cell, and one that has moved slides there.
    arrive(node, seat, cell) {
      const [verb, from, to] = this.motion && this.last.seat === seat ? this.last.action.split(" ") : [];
      if (to !== cell || verb === "complete") return node;
      const [dx, dy] = verb === "move" ? squareOf(from).map((value, axis) => value - squareOf(to)[axis]) : [0, 0];
      const start = `translate(${dx}px, ${dy}px) scale(${verb === "move" ? 1 : 0.2})`;
      node.animate({ transform: [start, "translate(0, 0) scale(1)"] }, { duration: this.motion, easing: "ease-out" });
      return node;
    }

    shelter(seat) {
      const { columns, rows } = this.components.shelter;
      const dogs = Object.entries(this.view.players[seat].shelter);
      const touched = this.touched(seat);
      const letters = [...COLUMNS.slice(0, columns)];
      const numbers = Array.from({ length: rows }, (_, row) => row + 1);
      const words = `Shelter: ${dogs.map(([cell, breed]) => `${breed} on ${cell}`).join(", ") || "empty"}`;
      const drawn = svg("svg", { class: "shelter", viewBox: `-13 -13 ${columns * SQUARE + 14} ${rows * SQUARE + 14}`, role: "img", "aria-label": words },
        letters.map((letter, column) => svg("text", { class: "edge", x: (column + 0.5) * SQUARE, y: -3 }, letter)),
        numbers.map((number) => svg("text", { class: "edge", x: -7, y: (number - 0.5) * SQUARE + 4 }, number)),
        numbers.flatMap((number) => letters.map((letter) => letter + number)).map((cell) =>
          svg("g", { transform: `translate(${squareOf(cell).join(" ")})`, "data-pen": cell },
            svg("rect", { class: `pen ${touched.get(cell) ?? ""}`, x: -20.5, y: -20.5, width: 41, height: 41, rx: 7 }))),
        dogs.map(([cell, breed]) => {
          const node = at(...squareOf(cell), this.arrive(this.head(breed), seat, cell));
          node.dataset.cell = cell;
          return node;
        }));
      drawn.style.setProperty("--columns", columns);
      return drawn;
    }

    player(seat) {
      const { hand, completed, homes, score } = this.view.players[seat];
      const taken = this.marked.filter((played) => played.seat === seat).map(({ action }) => action);
      const line = (name, things, points, home = null) =>
        html("div", { class: "line", "data-home": home }, name, html("span", { class: "things" }, things), html("b", {}, points));
      return html("div", { class: `panel keeper ${seatClass(seat)}${seat === this.seat ? " own" : ""}`, role: "group", "aria-label": `Seat ${seat}`, "aria-current": this.view.to_act === seat && "true",
        "data-mover": seat === (this.last?.seat ?? this.view.to_act) && "" },
        html("div", { class: "name" }, badge(seat), html("bdi", {}, this.names[seat]), html("b", { class: "total" }, score.total, html("small", {}, "★"))),
        this.shelter(seat),
        html("div", { class: "holdings" },
          html("div", { class: "cards hand", role: "group", "aria-label": "Hand" },
            hand.map((id) => (id === null ? this.blank("secret", "A hidden card") : this.card(id, taken.includes(`card ${id}`))))),
          html("div", { class: "tally" },
            line(html("span", { class: "kind", title: completed.join(" ") }, "trained"),
              completed.map((id) => html("span", { class: "done", title: id }, this.components.training.find((card) => card.id === id).points)), score.cards),
            Object.keys(HOMES).map((kind) =>
              line(html("span", { class: "kind" }, icon(kind), kind), homes[kind].map((breed) => this.dog(breed)), score.homes[kind], kind)),
            line(html("span", { class: "kind" }, "commendations"),
              Object.entries(COMMENDATIONS).map(([kind, { title }]) =>
                score.commendations[kind] > 0 && html("span", { class: "done", title }, score.commendations[kind])), sum(score.commendations)))));
    }

    // What is going on: the phase, and the draft's pool or the card just completed.
    status() {
      const { phase, round, to_act: seat, actions_left: left, rehoming, ending, pool } = this.view;
      const doing = {
        draft: "drafts a dog",
        action: left === 1 ? "has one action left" : "has two actions",
        complete: "must complete a card",
        rehome: `may rehome ${rehoming?.left} more`,
      }[phase];
      return html("div", { class: "status" },
        html("b", {}, phase === "over" ? `Over after round ${round}` : heading(this.view)),
        doing && html("span", {}, badge(seat), " ", html("bdi", {}, this.names[seat]), ` ${doing}`),
        doing && ending && html("span", { class: "tag" }, "last round"),
        pool.length > 0 && html("span", { class: "pool", role: "group", "aria-label": "The draft’s pool" }, pool.map((breed) => this.dog(breed))));
    }

    key() {
      const sample = (drawn) => svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": true }, drawn);
      const house = svg("path", { class: "leaves", d: "M-7 8V0l7-8 7 8v8z" });
      return html("ul", { class: "panel key", "aria-label": "What the marks mean" },
        html("li", {}, sample(mark("A", 0, 0)), html("span", {}, html("span", { class: "unseen" }, "A: "), "dogs of one breed")),
        html("li", {}, sample(mark("B", 0, 0)), html("span", {}, html("span", { class: "unseen" }, "B: "), "dogs of another breed")),
        html("li", {}, sample(mark("*", 0, 0)), "any dog"),
        html("li", {}, sample(mark("_", 0, 0)), "an empty cell"),
        html("li", {}, sample(house), "how many of a completed card’s dogs can go to homes"),
        html("li", {}, sample(svg("text", { class: "star", y: 6 }, "★")), "points"),
        html("li", {}, "A home with a row of figures pays once, by how many different breeds it has."));
    }

    draw() {
      return html("div", { class: "forever-home" },
        html("div", { class: "commons" }, this.display(), this.homeCards(), this.commendations()),
        this.status(),
        html("div", { class: "keepers" }, this.view.players.map((_, seat) => this.player(seat))),
        this.key());
    }
  }

  function words({ seat, action, before, components }) {
    const [verb, first, second] = action.split(" ");
    const breed = before?.players[seat].shelter[first];
    const dog = breed ? `the ${breed} dog` : "the dog";
    const points = components.training.find(({ id }) => id === first)?.points;
    return {
      draft: `drafts the ${first} dog to ${second}`,
      dog: `puts a new ${first} dog on ${second}`,
      card: `takes the ${points}-point card ${first}`,
      move: `moves ${dog} from ${first} to ${second}`,
      complete: `completes the ${points}-point card ${first}`,
      rehome: `sends ${dog} on ${first} to the ${second} home`,
      done: "rehomes no more",
      pass: "passes",
    }[verb];
  }

  const heading = (view) => (view.round ? `Round ${view.round}` : "Draft");
  const endings = {
    trained: "A seventh card was completed.", supply: "The dogs or the cards ran out.", "round-limit": "The last round was played.",
  };
  showring.game = { heading, words, endings, draw: (scene) => new Table(scene).draw() };
})();
