// A replay's analysis: what decided it, chances over the timeline, marks for mistakes and luck, and the better action on the board.
// A file carries its analysis. On the site it is asked for, by the button or by `#analyse` in the address.
"use strict";
(() => {
  const { html, svg, seatClass, badge } = showring;
  const LUCKY = 0.1;
  const DECLINED_WIN = 0.05;
  const askedInAddress = () => new URLSearchParams(location.hash.slice(1)).has("analyse");
  const points = (share) => `${Math.round(100 * share)} point${Math.round(100 * share) === 1 ? "" : "s"}`;
  const luckiest = ({ luck = [] }) => luck.findIndex((gift) => gift >= LUCKY && gift === Math.max(...luck));

  const gravity = ({ loss, declinedWin }) => Math.max(loss, declinedWin ? DECLINED_WIN : 0);
  const worstOf = (mistakes) => mistakes.toSorted((a, b) => gravity(b) - gravity(a))[0];

  function why({ declinedWin, allowedLoss, loss }) {
    if (declinedWin) return " would have won at once. ";
    return allowedLoss ? " would have held out, and now a rival can force a win. " : ` was better by ${points(loss)}. `;
  }

  class AnalysisPanel {
    /** `found` is an AnalyseMatchResponse, from which JSON leaves out what is 0. A file adds `boards`. */
    constructor(viewer, found) {
      this.viewer = viewer;
      this.boards = new Map(Object.entries(found.boards ?? {}));
      const unmeasured = found.calibrated ? {} : { luck: [] };
      this.steps = (found.steps ?? []).map((step, at) => ({ seat: 0, loss: 0, ...step, ...unmeasured, step: at }));
      this.chances = [...this.steps.map((step) => step.chances), found.finalChances];
      this.mistakes = this.steps.filter((step) => step.mistake);
      this.note = html("p", { "aria-live": "polite" });
      this.reasons = found.reasons;
      this.openedAt = viewer.step;
      const button = (name, title, onclick) => html("button", { class: "button", title, onclick }, name);
      this.toWorst = button("Worst move", "Go to the worst move (W)", () => this.goTo(this.worst));
      this.next = button("Next mistake", "Next mistake (M)", () => this.seek(true));
      this.better = button("Show better", "Show the better action (B)", () => this.toggleBetter());
      this.playOn = document.forms.namedItem("play-on");
      this.again = this.playOn && button("Play it again", "Take this seat, just before this mistake. The luck will repeat.", () => this.playAgain());
      this.playOn?.addEventListener("formdata", ({ formData }) => this.played?.mistake && formData.set("step", `${this.played.step}`));
      const { chart, transport } = viewer.parts;
      chart.querySelector("svg").after(this.chart());
      chart.querySelector("span").textContent = "Chances";
      transport.append(html("div", { class: "judgement" }, this.note, html("div", {}, this.toWorst, this.next, this.better, this.again)));
      viewer.root.querySelector(".keys").before(this.totals(found));
      viewer.root.querySelector(".keys").append(" · ", html("kbd", {}, "W"), " worst move · ", html("kbd", {}, "M"), " next mistake · ", html("kbd", {}, "B"), " better action");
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

    /** The control bar is taller with an analysis. */
    uncoverBoard() {
      this.viewer.uncover(this.viewer.mover ?? this.viewer.parts.board);
    }

    /** Those of the seat whose view is shown, or with everything shown, everybody's. */
    get chosenMistakes() {
      return this.mistakes.filter(({ seat }) => (this.viewer.seat ?? seat) === seat);
    }

    /** The seat whose match is explained: the one shown, or else the loser who made the worst move. */
    get subject() {
      const losers = this.mistakes.filter(({ seat }) => this.reasons[seat]);
      return this.viewer.seat ?? worstOf(losers)?.seat ?? Math.max(this.reasons.findIndex(Boolean), 0);
    }

    get worst() {
      const { subject } = this;
      return worstOf(this.mistakes.filter(({ seat }) => seat === subject));
    }

    whatDecided() {
      const { subject, worst, viewer: { names, verdict } } = this;
      const cost = worst?.declinedWin ? "passed up a win" : worst?.allowedLoss ? "let a rival force a win" : `cost ${points(worst?.loss)} (a point is 1% of its chances)`;
      return html("span", { class: "decided" }, html("b", {}, verdict), " ", this.reasons[subject], " ",
        worst
          ? [html("bdi", {}, names[subject]), "’s worst move was ", html("code", {}, this.viewer.frames[worst.step].action), `, which ${cost}.`]
          : ["No mistake of ", html("bdi", {}, names[subject]), "’s was found."]);
    }

    playAgain() {
      sessionStorage.setItem("play-again", this.viewer.id);
      this.playOn.requestSubmit(this.playOn.querySelector("button"));
    }

    /** The action that led to the position on show. */
    get played() {
      return this.steps[this.viewer.step - 1];
    }

    chart() {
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
      const { played, viewer: { names, step } } = this;
      const lucky = played ? luckiest(played) : -1;
      const usable = [[this.toWorst, this.worst], [this.next, this.chosenMistakes.length], [this.better, played?.mistake], [this.again, played?.mistake]];
      for (const [button, wanted] of usable) button?.toggleAttribute("disabled", !wanted);
      this.better.setAttribute("aria-pressed", "false");
      this.viewer.parts.board.classList.remove("instead");
      if (step !== this.openedAt) this.openedAt = 0;
      const opening = step === this.openedAt && !played?.mistake && !("hiding" in this.viewer.root.dataset);
      if (opening) return this.note.replaceChildren(this.whatDecided());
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
      const mistakes = this.chosenMistakes;
      this.goTo(forward
        ? (mistakes.find(({ step }) => step > now) ?? mistakes[0])
        : (mistakes.findLast(({ step }) => step < now) ?? mistakes.at(-1)));
    }

    goTo(mistake) {
      if (!mistake) return;
      this.viewer.jump(mistake.step + 1);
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
      if (event.key.toLowerCase() === "w") this.goTo(this.worst);
      if (event.key.toLowerCase() === "m") this.seek(!event.shiftKey);
      if (event.key.toLowerCase() === "b") this.toggleBetter();
    }
  }

  function offer(viewer) {
    const button = html("button", { class: "button" }, "Analyse");
    const status = html("p", { class: "judgement", role: "status" });
    let asking = false;
    async function ask() {
      if (asking) return;
      asking = true;
      viewer.analysing = true;
      viewer.remember();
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
    addEventListener("hashchange", () => askedInAddress() && ask());
    if (askedInAddress()) ask();
  }

  document.addEventListener("viewerready", (event) => {
    const viewer = /** @type {CustomEvent} */ (event).detail;
    const carried = document.querySelector("[data-analysis]")?.getAttribute("data-analysis");
    if (carried) new AnalysisPanel(viewer, JSON.parse(carried)).uncoverBoard();
    else if ("mayCall" in document.body.dataset) offer(viewer);
  });
})();
