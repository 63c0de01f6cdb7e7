// Put into each page before its own scripts, for player.py and test_play.py.
window.player = {
  /** Unless it is hasty, a second passes on the page's clock before each click, as it would for a person. */
  hasty: false,
  /** The text of every response so far. */
  received: [],

  named: (name) => [...document.querySelectorAll(".choice")].find((node) => new RegExp(`^${name}`).test(node.ariaLabel)),

  /** A point of an element that nothing covers, or null. */
  exposed(node) {
    const { x, y, width, height } = node.getBoundingClientRect();
    const shares = [3 / 8, 5 / 8, 1 / 8, 7 / 8]; // The middle of a line of four tiles is the edge of the line across it.
    const points = shares.flatMap((across) => shares.map((down) => [x + across * width, y + down * height]));
    return points.find((point) => node.contains(document.elementFromPoint(...point))) ?? null;
  },

  pointOf(name) {
    const node = this.named(name);
    node?.scrollIntoView({ block: "nearest" });
    return node && this.exposed(node);
  },

  keyToward(name) {
    const [node, here] = [this.named(name), document.activeElement];
    if (node === here) return "Enter";
    return here.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING ? "Tab" : "Shift+Tab";
  },

  /** Visits every pick that is shown as legal, and clicks every choice there that makes an action. */
  explore({ scene, legal }) {
    const [tray, board] = [showring.html("div"), showring.html("div", { class: "board" })];
    const root = showring.html("div", { class: "playing" }, tray, board);
    document.querySelector("main").replaceChildren(root);
    const found = { offered: [], refused: [], faults: [] };
    function draw(scene) {
      board.replaceChildren(showring.game.draw(scene));
      return board.firstChild;
    }
    let made;
    const choices = new Choices(root, tray, { draw, ask() {}, act: (action) => (made = action) });
    choices.open(scene, legal);
    const picks = new Map([["", []]]);
    for (const picked of picks.values()) {
      choices.pick(picked);
      for (const [node, { pick, action, name }] of choices.offered) {
        const enabled = !node.hasAttribute("aria-disabled");
        if (!node.ariaLabel || node.role !== "button") found.faults.push(`${name} is no named button`);
        if (enabled && !(pick && picked.length) && !this.exposed(node)) found.faults.push(`${name} is covered`);
        if (enabled && pick) picks.set(pick.toSorted().join(), pick);
        else if (action) {
          made = null;
          node.dispatchEvent(new MouseEvent("click", { bubbles: true }));
          found[enabled ? "offered" : "refused"].push(made);
        }
      }
    }
    return found;
  },

  record() {
    const plain = fetch;
    window.fetch = async (...request) => {
      const response = await plain(...request);
      const at = this.received.push("") - 1;
      const transform = (bytes, out) => {
        this.received[at] += new TextDecoder().decode(bytes);
        out.enqueue(bytes);
      };
      return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
    };
  },
};
{
  const now = performance.now.bind(performance);
  let paused = 0;
  performance.now = () => (player.hasty ? player.stoppedAt : (player.stoppedAt = now() + paused));
  addEventListener("click", () => (paused += player.hasty ? 0 : 1000), { capture: true });
  /** Lets a second pass, and then stops the clock, so that a test's taps are quick however slow its machine is. */
  player.hurry = () => {
    player.stoppedAt = now() + (paused += 1000);
    player.hasty = true;
  };
}
