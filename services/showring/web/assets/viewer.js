// Runs each viewer on the page. It knows no game: `showring.game` draws the positions.
// A viewer's root sends `viewerready` once and `viewerstep` for each position drawn. Their `detail` is the viewer.
"use strict";
class Viewer {
  static STEP_MS = 700;
  static GAP = 10;
  /** @type {Viewer[]} */
  static all = [];

  constructor(root, reel) {
    const { id, names, forfeits, verdict, ending, seat, step } = JSON.parse(root.dataset.match);
    this.root = root;
    this.reel = reel;
    this.frames = reel.frames;
    this.last = reel.frames.length - 1;
    this.id = id;
    this.names = names;
    this.forfeits = forfeits;
    this.verdict = verdict;
    this.ending = ending;
    this.opening = { seat, step };
    this.seat = seat;
    this.step = step;
    this.timer = null;
    /** Whether the link asked for the result to be kept back until the last step. */
    this.spoilerFree = false;
    /** Whether the analysis was asked for, which the address then keeps. */
    this.analysing = false;
    this.parts = Object.fromEntries([...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]));
    this.fold = root.closest("details"); // A report has several viewers, each folded away.
    this.turns = turnsOf(this.frames);
    this.parts.moves.append(moveList(this.frames, this.turns, forfeits, (at) => this.actorName(at)));
    this.parts.chart.prepend(scoreChart(this.frames, forfeits));
    this.listen();
  }

  listen() {
    const { root, fold, parts: { scrub, eyes, share, board } } = this;
    scrub.addEventListener("input", () => this.jump(scrub.valueAsNumber));
    eyes.addEventListener("change", () => this.look(eyes.value));
    if (location.protocol === "about:") share.style.display = "none";
    share.addEventListener("click", (event) => this.copyLink(event));
    root.addEventListener("click", ({ target }) => {
      const { step, command } = target.closest("[data-step], [data-command]")?.dataset ?? {};
      if (step) this.jump(Number(step));
      if (step && target.closest(".fault")) root.scrollIntoView();
      if (step) this.followMover();
      if (command) this.obey(command);
    });
    addEventListener("resize", () => board.style.removeProperty("min-height"));
    fold?.addEventListener("toggle", () => {
      if (!fold.open) return this.halt();
      fold.scrollIntoView();
      this.focus();
    });
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  announce(type) {
    this.root.dispatchEvent(new CustomEvent(type, { bubbles: true, detail: this }));
  }

  actorName(step) {
    const seat = this.frames[step].actor;
    const out = this.forfeits.some((forfeit) => forfeit.seat === seat && forfeit.step <= step);
    return out ? `greedy, for ${this.names[seat]}` : this.names[seat];
  }

  obey(command) {
    const { speed } = this.parts;
    const starts = this.turns.map((turn) => turn.start);
    const commands = {
      first: () => this.jump(0),
      back: () => this.jump(this.step - 1),
      next: () => this.jump(this.step + 1),
      last: () => this.jump(this.last),
      backTurn: () => this.jump(starts.findLast((start) => start < this.step) ?? 0),
      nextTurn: () => this.jump(starts.find((start) => start > this.step) ?? this.last),
      play: () => (this.timer ? this.halt() : this.play()),
      slower: () => (speed.selectedIndex = Math.max(speed.selectedIndex - 1, 0)),
      faster: () => (speed.selectedIndex = Math.min(speed.selectedIndex + 1, speed.length - 1)),
      view: () => this.look(this.seat === null ? 0 : this.seat + 1),
    };
    commands[command]();
  }

  jump(step) {
    this.halt();
    this.show(step);
    this.remember();
    this.followMover();
  }

  /** Scrolls as little as brings part of the board clear of the control bar, which floats over the page. */
  uncover(part) {
    const [box, bar] = [part, this.parts.transport].map((each) => each.getBoundingClientRect());
    const covered = bar.left < box.right ? box.bottom + Viewer.GAP - bar.top : 0;
    scrollBy(0, Math.min(Math.max(covered, 0), box.top));
  }

  /** The part of the board that the drawing marks as the mover's, on a screen too narrow for it all. */
  get mover() {
    return matchMedia("(max-width: 860px)").matches ? this.parts.board.querySelector("[data-mover]") : null;
  }

  followMover() {
    if (this.mover) this.uncover(this.mover);
  }

  look(seat) {
    this.seat = this.seatOf(seat);
    this.show(this.step);
    this.remember();
  }

  seatOf(text) {
    if (this.opening.seat !== null) return this.opening.seat; // The page holds no other view.
    return /^\d+$/.test(text) && Number(text) < this.names.length ? Number(text) : null;
  }

  play() {
    const tick = (first) => {
      this.show(this.step + 1);
      this.remember();
      if (first) this.followMover();
      if (this.step === this.last) this.halt();
      else this.timer = setTimeout(tick, Viewer.STEP_MS / this.parts.speed.value);
    };
    if (this.step === this.last) this.show(0);
    this.timer = setTimeout(tick, 0, true);
    this.showPlaying(true);
  }

  halt() {
    clearTimeout(this.timer);
    this.timer = null;
    this.showPlaying(false);
  }

  showPlaying(playing) {
    const { toggle, caption } = this.parts;
    toggle.setAttribute("aria-label", playing ? "Pause" : "Play");
    toggle.classList.toggle("playing", playing);
    caption.setAttribute("aria-live", playing ? "off" : "polite");
  }

  show(wanted) {
    const { board, caption, counter, scrub, eyes, share, speed, chart } = this.parts;
    const step = Math.max(0, Math.min(wanted, this.last));
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const motion = step === this.step + 1 && !calm ? Math.min(380, (0.7 * Viewer.STEP_MS) / speed.value) : 0;
    const hiding = this.spoilerFree && step < this.last;
    this.step = step;
    this.root.toggleAttribute("data-hiding", hiding);
    // The board never shrinks from step to step, so the controls stay under the pointer.
    if (board.childElementCount && this.fold?.open !== false) board.style.minHeight = `${board.offsetHeight}px`;
    board.replaceChildren(showring.board(this.scene(motion)));
    caption.replaceChildren(this.story());
    counter.textContent = hiding ? `Step ${step}` : `Step ${step} of ${this.last}`;
    scrub.value = step;
    chart.style.setProperty("--ahead", `${100 - (100 * step) / (this.last || 1)}%`);
    const scores = this.names.map((name, seat) => `${name} ${this.frames[step].scores[seat]}`);
    scrub.setAttribute("aria-valuetext", `${counter.textContent}. ${scores.join(", ")}`);
    eyes.value = this.seat ?? "all";
    share.hash = this.fragment();
    markMove(this.parts.moves, this.frames[step].button, this.parts.transport);
    this.announce("viewerstep");
  }

  fragment() {
    const { fold, id, step, seat, spoilerFree, analysing } = this;
    const link = new URLSearchParams({ ...(fold && { match: id }), step: `${step}`, seat: seat ?? "all", ...(spoilerFree && { spoilers: "no" }) });
    return `#${link}${analysing ? "&analyse" : ""}`;
  }

  scene(motion) {
    const { reel, step, seat, names } = this;
    const start = step ? this.frames[step - 1].turn.start : 0;
    const turn = this.frames.slice(start, step).map(({ actor, action }, offset) => (
      { seat: actor, action, before: reel.view(start + offset, seat) }));
    const over = step === this.last && this.ending !== null;
    return { view: reel.view(step, seat), turn, seat, names, motion, over, options: reel.options, components: reel.components };
  }

  story() {
    const { html, badge } = showring;
    const played = this.frames[this.step - 1];
    const among = (choices) => (choices > 1 ? `one of ${choices} legal actions` : "its only legal action");
    const forfeits = this.forfeits.filter((forfeit) => forfeit.step === this.step);
    return html("span", {},
      played
        ? [badge(played.actor), " ", html("bdi", {}, this.actorName(this.step - 1)), " played ", html("code", {}, played.action),
           html("span", { class: "soft" }, played.choices ? `, ${among(played.choices)}. ` : ". ")]
        : "The match is set up. ",
      forfeits.map(({ sentence }) => html("b", { class: "loss" }, `Then ${sentence} `)),
      this.step === this.last && [html("b", {}, this.verdict), this.ending !== null && html("span", { class: "soft" }, ` ${showring.ending(this.ending)}`)]);
  }

  remember() {
    this.parts.share.hash = this.fragment();
    address.set(this.fragment());
  }

  // What the link leaves out is as the page opened, so Back leads to what was shown there.
  followLink() {
    this.halt();
    const link = new URLSearchParams(location.hash.slice(1));
    const mine = (link.get("match") ?? this.id) === this.id;
    if (!mine) return this.show(this.step);
    const step = link.get("step") === "end" ? `${this.last}` : link.get("step");
    this.seat = link.has("seat") ? this.seatOf(link.get("seat")) : this.opening.seat;
    this.spoilerFree = link.get("spoilers") === "no";
    if (link.has("match") && this.fold) {
      this.fold.open = true;
      this.focus();
    }
    this.show(/^\d+$/.test(step) ? Number(step) : this.opening.step);
    if (this.step) this.followMover();
  }

  async copyLink(event) {
    const { share, copied } = this.parts;
    event.preventDefault();
    history.replaceState(null, "", share.hash);
    const done = await navigator.clipboard?.writeText(share.href).then(() => true, () => false);
    copied.textContent = done ? "Copied" : "It is in the address bar";
    setTimeout(() => copied.replaceChildren(), 2500);
  }
}

addEventListener("hashchange", () => {
  for (const viewer of Viewer.all) viewer.followLink();
});

document.addEventListener("DOMContentLoaded", async () => {
  for (const root of document.querySelectorAll(".viewer")) {
    const viewer = new Viewer(root, await openReel(root.dataset.reel));
    Viewer.all.push(viewer);
    viewer.followLink();
    root.dataset.ready = "";
    viewer.announce("viewerready");
  }
});
