// What a game's viewer.js may use, as docs/drawing.md describes. It sets `showring.game`.
"use strict";
const showring = (() => {
  // Children are nodes or text, never markup, so a name stays a name.
  function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes ?? {})) {
      if (typeof value === "function") node[name] = value; // A handler, such as `onclick`.
      else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity)) {
      if (child || child === 0) node.append(child);
    }
    return node;
  }
  const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
  const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const seatClass = (seat) => `seat-${seat % 8}`;
  const badge = (seat) => html("span", { class: `badge ${seatClass(seat)}`, title: `Seat ${seat}` }, seat);
  /** @type {{ draw(scene: any): Element, heading?(view: any): string, [more: string]: any }} */
  const textBoard = { draw: ({ view }) => html("pre", { class: "text-board", tabindex: 0 }, view.join("\n")) };

  let loadError = null;
  addEventListener("error", ({ message }) => {
    loadError ??= message;
  });

  /** The game's drawing of a scene, or if that fails, the reason and the position as JSON. */
  function board(scene) {
    try {
      if (showring.game === textBoard && !Array.isArray(scene.view)) throw loadError ?? "it does not set showring.game";
      const drawn = showring.game.draw(scene);
      if (!(drawn instanceof Node)) throw "draw() did not return an element";
      return drawn;
    } catch (error) {
      return html("div", {},
        html("p", { class: "notice bad" }, `This game’s viewer.js could not draw the position: ${error}`),
        html("pre", { class: "text-board", tabindex: 0 }, JSON.stringify(scene.view, null, 2)));
    }
  }

  /** What divides the move list. A failure shows there. */
  function heading(view) {
    try {
      return showring.game.heading?.(view) ?? "";
    } catch (error) {
      return `viewer.js gave no heading: ${error}`;
    }
  }

  /** An action in words that follow its player's name. Its `label` serves for a game that has none. */
  function words(move) {
    const { label } = move;
    try {
      return showring.game.words?.(move) ?? `plays ${label}`;
    } catch (error) {
      return `plays ${label} (viewer.js gave no words: ${error})`;
    }
  }

  const USUAL_ENDINGS = { forfeit: "Nobody was left to play against.", won: "The match was played to its end.", drawn: "It is a draw." };

  /** A result's `ending` as a sentence. */
  function ending(word) {
    const known = new Map(Object.entries({ ...USUAL_ENDINGS, ...showring.game.endings }));
    return known.get(word) ?? `The game ended: ${word.replaceAll("-", " ")}.`;
  }

  return { html, svg, seatClass, badge, board, heading, words, ending, gameId: "", game: textBoard };
})();
