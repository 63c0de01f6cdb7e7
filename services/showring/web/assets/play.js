// Plays the seat that the address names: it follows the match, and says what is going on. It knows no game.
"use strict";
(() => {
  const { html, badge } = showring;
  const root = document.querySelector(".playing");
  const page = JSON.parse(root.dataset.page);
  const part = (name) => root.querySelector(`[data-part="${name}"]`);
  /** @type {HTMLSelectElement} */
  const paceMenu = root.querySelector("select");
  /** @type {HTMLDialogElement} */
  const resignDialog = root.querySelector("dialog");
  const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
  const isOut = (live) => live.forfeits.some(({ seat = 0 }) => seat === live.seat);
  const LEFT = { resigned: "resigned", abandoned: "did not move in time" };
  const SLOW_MS = 500;
  const REMATCH_CHECK_MS = 2000;
  const isAway = () => "away" in document.documentElement.dataset;
  /** A turn's actions as the rest of a sentence. */
  const told = (turn) => ` ${new Intl.ListFormat("en-GB").format(turn.map(({ words }) => words))}.`;

  /** @type {Sitting} */
  let sitting = null;

  function say(name, ...words) {
    const said = html("span", {}, words);
    if (part(name).textContent !== said.textContent) part(name).replaceChildren(said);
  }

  function note(kind, ...words) {
    part("note").className = kind;
    say("note", ...words);
  }

  function refusalInWords({ away, reason, message }) {
    if (away) return "The server did not answer. If nothing has changed when it is back, try again.";
    return reason === "ILLEGAL_ACTION" ? `Not allowed: ${message}.` : sentence(message);
  }

  function draw(scene) {
    const board = showring.board(page.drawn ? scene : { ...scene, view: scene.text.split("\n") });
    part("board").replaceChildren(board);
    return board;
  }

  const choices = new Choices(root, part("tray"), {
    draw,
    ask: (words) => say("ask", html("b", {}, "Your turn. "), words),
    act: (action) => sitting.act(action),
  });

  /** One seat of one match, for as long as the address names it. */
  class Sitting {
    constructor(seat) {
      this.seat = seat;
      this.leaving = new AbortController();
      this.moves = [];
      /** The same moves, in runs by one seat. */
      this.turns = [];
      this.live = null;
      this.view = null;
      this.shownAt = 0;
      this.asking = new Set();
    }

    async follow() {
      if (this.seat.invited) {
        this.seat = await this.seat.claimed();
        if (this !== sitting) return;
        history.replaceState(null, "", this.seat.fragment);
      }
      const { match } = await api.patiently(() => this.seat.ask("GetView"));
      if (this !== sitting) return;
      if (match.setup.game !== page.game) return location.replace(`/play/${match.setup.game}${location.hash}`);
      this.match = match;
      this.names = playersNames(match.players);
      this.components = match.setup.componentsJson ? JSON.parse(match.setup.componentsJson) : page.components;
      openMatches.keep(this.seat, page.title);
      part("told").style.setProperty("--rivals", `${match.players.length - 1}`);
      this.alone = match.players.filter(({ version }) => version === "live").length === 1;
      const request = () => ({ seatToken: this.seat.token, fromStep: this.moves.length, includeBoard: !page.drawn, includeEarlier: page.drawn });
      await api.follow("EngineService/WatchLiveMatch", request, (response) => this.receive(response), this.leaving);
      openMatches.close(this.seat.token);
      if (!this.alone && this.seat.party) await this.awaitRematch();
    }

    async awaitRematch() {
      while (this === sitting && !(await this.seat.hasRematch().catch(() => false))) {
        await api.pause(REMATCH_CHECK_MS);
        await api.visible();
      }
      if (this !== sitting) return;
      note("hint", "A friend has begun a rematch. Press Rematch to join them.");
      part("rematch").classList.add("hinted");
      document.title = `Rematch · ${page.title} · Showring`;
    }

    // Bots answer at once, so others' moves are held back for long enough to be seen one by one.
    async receive({ view: sent, board = "", earlierViewsJson = [] }) {
      const live = { step: 0, moves: [], legalActions: [], forfeits: [], ...sent };
      const moves = live.moves.map(({ seat = 0, action }) => ({ seat, action }));
      const pace = isOut(live) ? 0 : Number(paceMenu.value);
      if (moves.some(({ seat }) => seat !== live.seat)) await api.pause(Math.max(this.shownAt + pace - Date.now(), 0));
      if (this !== sitting) return;
      const single = this.view && moves.length === 1;
      const changed = moves.length || !this.live || live.legalActions.length !== this.live.legalActions.length;
      this.live = live;
      this.view = JSON.parse(live.viewJson);
      const views = [...earlierViewsJson.map((json) => JSON.parse(json)), this.view];
      const unseen = moves.length - earlierViewsJson.length;
      for (const [at, move] of moves.entries()) this.list({ ...move, before: views[at - unseen], after: views[at - unseen + 1] });
      this.shownAt = Date.now();
      const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (changed) this.show(board, single && !calm ? Math.min(380, 0.7 * pace) : 0);
      this.report();
    }

    words({ seat, action, before }, label) {
      return showring.words({ seat, action, label, before, view: this.view, components: this.components });
    }

    turnInWords(turn) {
      return html("p", {}, badge(turn[0].seat), " ", html("bdi", {}, this.names[turn[0].seat]), told(turn));
    }

    /** Each opponent's last turn, oldest first. */
    lastTurns() {
      const last = new Set(new Map(this.turns.map((turn) => [turn[0].seat, turn])).values());
      return this.turns.filter((turn) => last.has(turn) && turn[0].seat !== this.live.seat);
    }

    list(move) {
      const log = part("moves");
      move.words = this.words(move, this.view.played?.[this.moves.length] ?? move.action);
      if (move.seat === this.moves.at(-1)?.seat) log.lastElementChild.remove();
      else this.turns.push([]);
      this.turns.at(-1).push(move);
      this.moves.push(move);
      log.append(this.turnInWords(this.turns.at(-1)));
    }

    // Drawing removes the choice that had the focus. It rests on the question until there are choices again.
    show(text, motion) {
      const { live, view, components, match: { setup } } = this;
      const focused = document.activeElement.matches("body, .choice, [data-part=ask]");
      const names = this.names.map((name, seat) => (seat === live.seat ? `${name} (you)` : name));
      const seen = (moves) => moves.filter(({ before }) => before);
      const turn = seen(this.turns.at(-1) ?? []);
      const lastTurns = this.lastTurns().map(seen).filter(({ length }) => length);
      part("told").replaceChildren(...this.lastTurns().map((each) => this.turnInWords(each)));
      note("");
      choices.open({ view, text, turn, lastTurns, seat: live.seat, names, motion, over: Boolean(live.result), options: JSON.parse(setup.optionsJson), components }, live.legalActions);
      if (focused) part("ask").focus({ preventScroll: true });
      if (focused) choices.focus();
      part("moves").scrollTop = part("moves").scrollHeight;
    }

    report() {
      const { seat: own, toAct, legalActions, forfeits, result, step } = this.live;
      const out = isOut(this.live);
      const left = forfeits.map(({ seat = 0, reason }) =>
        [html("bdi", {}, seat === own ? "You" : this.names[seat]), ` ${LEFT[reason] ?? reason}${result ? "" : ", and greedy plays on in that seat"}. `]);
      if (result) say("ask", html("b", {}, this.verdict(result)), " ", left.length ? left : `${showring.ending(result.ending)} `, this.scores(result));
      else if (!legalActions.length) say("ask", left, "Waiting for ", badge(toAct), " ", html("bdi", {}, this.names[toAct]), ".");
      else if (left.length) note("", left);
      if (result && !this.alone) note("", "Press Rematch, and your friends are asked to join you.");
      // A button that cannot be used keeps its place, so that no other moves there.
      const shown = { hint: this.alone, undo: this.alone, resign: true, ended: result, branch: this.match.fromMatch && !this.alone };
      part("written").hidden = !this.match.written;
      for (const [name, wanted] of Object.entries(shown)) part(name).hidden = !wanted;
      part("hint").toggleAttribute("disabled", !legalActions.length);
      part("resign").toggleAttribute("disabled", Boolean(result) || out);
      part("undo").toggleAttribute("disabled", this.lastOwnStep() < 0);
      part("analysis").setAttribute("href", `/matches/${this.match.id}#analyse&seat=${own}`);
      this.invite((seat) => result || this.moves.slice(this.match.fromStep).some((move) => move.seat === seat));
      document.title = `${legalActions.length ? "Your turn · " : ""}${page.title} · Showring`;
      Object.assign(root.dataset, { step, state: result ? "over" : legalActions.length ? "choosing" : "waiting" });
    }

    verdict({ ranks }) {
      const first = [...ranks.keys()].filter((seat) => ranks[seat] === 1);
      if (first.includes(this.live.seat)) return first.length === 1 ? "You win!" : "You share first place.";
      return `${first.map((seat) => this.names[seat]).join(" and ")} ${first.length === 1 ? "wins" : "share first place"}.`;
    }

    scores({ scores }) {
      return ["Scores: ", scores.map((score, seat) => [seat > 0 && ", ", html("bdi", {}, this.names[seat]), ` ${score}`]), "."];
    }

    invite(joined) {
      const waiting = this.seat.invitations(joined);
      part("inviting").hidden = !waiting.length;
      if (waiting.length === part("links").childElementCount) return;
      part("links").replaceChildren(...waiting.map(([seat, fragment]) => html("div", { class: "row" },
        html("label", {}, "Link for ", html("bdi", {}, this.names[seat]), " ",
          html("input", { type: "text", readonly: "", value: `${page.origin || location.origin}${location.pathname}${fragment}` })),
        html("button", { class: "button", "data-command": "copy" }, "Copy"))));
    }

    // After a forfeit, the seat's moves are its stand-in's.
    lastOwnStep() {
      const left = this.live.forfeits.find(({ seat = 0 }) => seat === this.live.seat);
      return this.moves.slice(0, left ? (left.step ?? 0) : undefined).findLastIndex(({ seat }) => seat === this.live.seat);
    }

    /** Makes a request of the player's, or says why not. One that is slow says that it is on its way. */
    async attempt(name, request) {
      if (isAway()) return note("loss", "The server was away, so that did nothing. Try again when it is back.");
      const waiting = "Waiting for the server to answer your last press…";
      if (this.asking.has(name)) return note("soft", waiting);
      this.asking.add(name);
      const slow = setTimeout(() => name !== "hint" && this === sitting && note("soft", waiting), SLOW_MS);
      try {
        await request();
      } catch (error) {
        if (!(error instanceof api.Refusal)) throw error;
        if (this === sitting) note("loss", refusalInWords(error));
      } finally {
        clearTimeout(slow);
        if (part("note").textContent === waiting) note("");
        this.asking.delete(name);
      }
    }

    // The stream brings the next position. Until then, a second click must not answer the same step.
    act(action) {
      const { step } = this.live;
      if (step === this.answered) return;
      this.attempt(step, async () => {
        await this.seat.ask("SubmitAction", { step, action });
        this.answered = step;
      });
    }

    async hint() {
      const { step } = this.live;
      note("soft", "Thinking…");
      const [best] = (await this.seat.ask("AnalysePosition")).actions;
      if (this !== sitting || step !== this.live.step) return;
      choices.suggest(best.action);
      const words = this.words({ seat: this.live.seat, action: best.action, before: this.view }, choices.label(best.action));
      note("hint", `Hint: the analyser ${words}. Follow the pink marks.`);
    }

    async undo() {
      const branch = await this.seat.undo(this.lastOwnStep());
      openMatches.keep(branch, page.title, this.seat);
      if (this !== sitting) return;
      history.replaceState(null, "", branch.fragment);
      sit();
    }

    resign() {
      return this.seat.ask("Resign");
    }

    async rematch() {
      const { setup, players } = this.match;
      const wanted = players.map(({ name, version }) => (version === "live" ? { client: name } : { bot: page.bots[version] ?? name }));
      location.hash = (await this.seat.rematch(setup, wanted, this.live.seat)).fragment;
    }

    // Our own undo ends the stream too, by aborting the match.
    lost(error) {
      if (this !== sitting || this.asking.has("undo")) return;
      if (!(error instanceof api.Refusal)) reportError(error);
      const trouble = document.querySelector("[data-trouble]");
      trouble.replaceChildren(html("span", {}, `That match cannot be played: ${error.message}. `,
        error.reason === "NOT_FOUND" && html("a", { href: `/matches/${encodeURIComponent(this.seat.match)}` }, "Look for its replay.")));
      showTable(false);
    }
  }

  function showTable(shown) {
    root.hidden = !shown;
    document.querySelector(".starting").hidden = shown;
  }

  function sit() {
    sitting?.leaving.abort();
    const named = Seat.fromFragment(location.hash);
    const seat = named && openMatches.latest(named);
    if (seat !== named) history.replaceState(null, "", seat.fragment);
    const current = seat && new Sitting(seat);
    sitting = current;
    for (const name of ["moves", "told", "links", "tray"]) part(name).replaceChildren();
    part("rematch").classList.remove("hinted");
    for (const name of ["inviting", "ended", "branch"]) part(name).hidden = true;
    document.querySelector("[data-trouble]").replaceChildren();
    root.dataset.state = "joining";
    say("ask", "Finding your seat…");
    showTable(Boolean(seat));
    current?.follow().catch((error) => current.lost(error));
  }

  async function copy(button) {
    const input = button.parentElement.querySelector("input");
    input.select();
    const copied = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
    button.textContent = copied ? "Copied" : "Selected: copy it";
  }

  root.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("[data-command]");
    const command = button?.dataset.command;
    if (command === "copy") copy(button);
    else if (command === "confirm") resignDialog.showModal();
    else if (command && sitting.live) sitting.attempt(command, () => sitting[command]());
  });
  // A link to the rules would replace the fragment, and the seat with it.
  document.querySelector("[data-rules]")?.addEventListener("click", () => document.querySelector(".rules").focus());
  document.addEventListener("tapmissed", () => note("soft", "That had only just appeared there, so the tap did nothing."));
  addEventListener("hashchange", sit);
  document.addEventListener("DOMContentLoaded", sit);
})();
