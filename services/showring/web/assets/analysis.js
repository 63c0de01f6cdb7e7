// A replay's analysis: chances over the timeline, marks for mistakes and luck, and the better action on the board.
// A file carries its analysis. On the site it is asked for, by the button or by `#analyse` in the address.
"use strict";
(() => {
  const LUCKY = 0.1;
  const GAP = 10;
  const askedInAddress = new URLSearchParams(location.hash.slice(1)).has("analyse");
  const points = (share) => `${Math.round(100 * share)} point${Math.round(100 * share) === 1 ? "" : "s"}`;
  const luckiest = ({ luck = [] }) => luck.findIndex((gift) => gift >= LUCKY && gift === Math.max(...luck));

  function why({ declinedWin, allowedLoss, loss }) {
    if (declinedWin) return " would have won at once. ";
    return allowedLoss ? " would have held out, and now a rival can force a win. " : ` was better by ${points(loss)}. `;
  }

  class AnalysisPanel {
    /** `found` is an AnalyseMatchResponse, from which JSON leaves out what is 0. A file adds `boards`. */
    constructor(viewer, found) {
      const { html } = showring;
      this.viewer = viewer;
      this.boards = new Map(Object.entries(found.boards ?? {}));
      const unmeasured = found.calibrated ? {} : { luck: [] };
      this.steps = (found.steps ?? []).map((step, at) => ({ seat: 0, loss: 0, ...step, ...unmeasured, step: at }));
      this.chances = [...this.steps.map((step) => step.chances), found.finalChances];
      this.mistakes = this.steps.filter((step) => step.mistake);
      this.note = html("p", { "aria-live": "polite" });
      this.better = html("button", { class: "button", title: "Show the better action (B)" }, "Show better");
      const next = html("button", { class: "button", title: "Next mistake (M)", disabled: !this.mistakes.length }, "Next mistake");
      next.addEventListener("click", () => this.seek(true));
      this.better.addEventListener("click", () => this.toggleBetter());
      const { chart, transport } = viewer.parts;
      chart.querySelector("svg").after(this.chart());
      chart.querySelector("span").textContent = "Chances";
      transport.append(html("div", { class: "judgement" }, this.note, this.better, next));
      viewer.root.querySelector(".keys").before(this.totals(found));
      viewer.root.querySelector(".keys").append(" · ", html("kbd", {}, "M"), " next mistake · ", html("kbd", {}, "B"), " better action");
      viewer.root.classList.add("analysed");
      for (const step of this.steps) {
        const { classList } = viewer.frames[step.step + 1].button;
        classList.toggle("mistake", Boolean(step.mistake));
        classList.toggle("lucky", luckiest(step) >= 0);
      }
      viewer.root.addEventListener("viewerstep", () => this.describe());
      document.addEventListener("keydown", (event) => this.press(event));
      this.describe();
    }

    /** The control bar floats over the page, and is taller with an analysis. This scrolls no further than the board's top. */
    uncoverBoard() {
      const [board, bar] = [this.viewer.parts.board, this.viewer.parts.transport].map((part) => part.getBoundingClientRect());
      const covered = bar.left < board.right ? board.bottom - bar.top : 0;
      if (covered > 0 && board.top > 0) scrollBy(0, Math.min(covered + GAP, board.top));
    }

    /** The action that led to the position on show. */
    get played() {
      return this.steps[this.viewer.step - 1];
    }

    chart() {
      const { svg, seatClass } = showring;
      const at = (step, seat) => `${step} ${(94 - 88 * this.chances[step][seat]).toFixed(1)}`;
      const last = Math.max(this.steps.length, 1);
      const lines = this.viewer.names.map((_, seat) =>
        svg("path", { class: seatClass(seat), d: `M${this.chances.map((_, step) => at(step, seat)).join("L")}` }));
      // A line of no length is drawn as its cap, which keeps its shape however the chart is stretched.
      const mark = (kind, step, seat) => ["halo", "mark"].map((layer) =>
        svg("path", { class: `${layer} ${kind}`, d: `M${at(step + 1, seat)}h0.0001` }));
      return svg("svg", { class: "chances", viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", "aria-hidden": true },
        svg("path", { class: "even", d: `M0 50H${last}` }), lines,
        this.viewer.forfeits.map(({ step }) => svg("path", { class: "forfeit-mark", d: `M${step} 0V100` })),
        this.steps.map((step) => luckiest(step) >= 0 && mark("lucky", step.step, luckiest(step))),
        this.mistakes.map(({ step, seat }) => mark("mistake", step, seat)));
    }

    totals({ seats, calibrated, setUpLuck }) {
      const { html, badge } = showring;
      const line = ({ mistakes = 0, decisions = 0, loss = 0, luck = 0 }, seat) =>
        html("li", {}, badge(seat), " ", html("bdi", {}, html("b", {}, this.viewer.names[seat])),
          ` made ${mistakes} mistake${mistakes === 1 ? "" : "s"} in ${decisions} decisions, and gave away ${points(loss)} in all.`,
          calibrated && setUpLuck && (Math.abs(luck) < 0.005 ? " Its luck was even." : ` Luck ${luck < 0 ? "cost" : "gave"} it ${points(Math.abs(luck))}.`));
      return html("div", { class: "card totals spoiler" },
        html("ul", {}, seats.map(line)),
        html("p", { class: "soft" },
          "Chances are a seat’s expected score, and a point is 1% of chances. ",
          html("span", { class: "mistake" }, "A circle marks a mistake"), ". ",
          calibrated && setUpLuck
            ? [html("span", { class: "lucky" }, `A square marks a roll or draw worth ${points(LUCKY)} or more`), "."]
            : "Luck is not available for this game.",
          !calibrated && " This game’s chances are uncalibrated, so only proven mistakes are marked."));
    }

    describe() {
      const { html } = showring;
      const { played, viewer: { names, step } } = this;
      const lucky = played ? luckiest(played) : -1;
      this.better.toggleAttribute("disabled", !played?.mistake);
      this.better.setAttribute("aria-pressed", "false");
      this.viewer.parts.board.classList.remove("instead");
      this.note.replaceChildren(html("span", {},
        played?.mistake && [html("b", { class: "mistake" }, "Mistake: "), html("code", {}, played.bestLabel),
          why(played)],
        lucky >= 0 && [html("b", { class: "lucky" }, "Luck: "), html("bdi", {}, names[lucky]), ` gained ${points(played.luck[lucky])}. `],
        html("span", { class: "soft" }, "Chances: ", names.map((name, seat) =>
          [seat > 0 && ", ", html("bdi", {}, name), ` ${Math.round(100 * this.chances[step][seat])}%`]))));
    }

    /** It goes round again after the last. */
    seek(forward) {
      const now = this.viewer.step - 1;
      const found = forward
        ? (this.mistakes.find(({ step }) => step > now) ?? this.mistakes[0])
        : (this.mistakes.findLast(({ step }) => step < now) ?? this.mistakes.at(-1));
      if (!found) return;
      this.viewer.jump(found.step + 1);
      this.uncoverBoard();
    }

    async toggleBetter() {
      const { viewer, played } = this;
      if (!played?.mistake) return;
      if (this.better.getAttribute("aria-pressed") === "true") return viewer.show(viewer.step);
      viewer.halt();
      try {
        const reel = await openReel(await this.packedBoard(played));
        if (played !== this.played) return;
        const scene = viewer.scene(0);
        scene.view = reel.view(0, viewer.seat);
        scene.turn.at(-1).action = played.bestLabel;
        viewer.parts.board.replaceChildren(showring.board(scene));
      } catch (error) {
        return this.note.replaceChildren(`The better action cannot be shown: ${error.message}`);
      }
      const { html } = showring;
      viewer.parts.board.classList.add("instead");
      this.better.setAttribute("aria-pressed", "true");
      this.note.replaceChildren(html("span", {}, html("b", {}, "Instead: "), "the board shows ", html("code", {}, played.bestLabel), "."));
      this.uncoverBoard();
    }

    async packedBoard({ step, best }) {
      if (!this.boards.has(`${step}`)) {
        const response = await fetch(`/matches/${this.viewer.id}/instead?${new URLSearchParams({ step, action: best })}`);
        if (!response.ok) throw new Error(`the site answered with status ${response.status}`);
        this.boards.set(`${step}`, await response.text());
      }
      return this.boards.get(`${step}`);
    }

    press(event) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog, textarea, input:not([data-part]), select:not([data-part])")) return;
      if (event.key.toLowerCase() === "m") this.seek(!event.shiftKey);
      if (event.key.toLowerCase() === "b") this.toggleBetter();
    }
  }

  function offer(viewer) {
    const { html } = showring;
    const button = html("button", { class: "button" }, "Analyse");
    const status = html("p", { class: "judgement", role: "status" });
    let asking = false;
    async function ask() {
      if (asking) return;
      asking = true;
      status.textContent = "Analysing the match…";
      try {
        const panel = new AnalysisPanel(viewer, await api.patiently(() => api.call("EngineService/AnalyseMatch", { matchId: viewer.id })));
        if (document.activeElement === button) viewer.focus();
        button.remove();
        status.remove();
        panel.uncoverBoard();
      } catch (error) {
        status.textContent = `The match was not analysed: ${error.message}.`;
        asking = false;
      }
    }
    button.addEventListener("click", ask);
    viewer.parts.share.before(button);
    viewer.parts.transport.append(status);
    if (askedInAddress) ask();
  }

  document.addEventListener("viewerready", (event) => {
    const viewer = /** @type {CustomEvent} */ (event).detail;
    const carried = document.querySelector("[data-analysis]")?.getAttribute("data-analysis");
    if (carried) new AnalysisPanel(viewer, JSON.parse(carried)).uncoverBoard();
    else if ("mayCall" in document.body.dataset) offer(viewer);
  });
})();
