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
      this.turn = [];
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
      const { match } = await this.seat.ask("GetView");
      if (this !== sitting) return;
      if (match.setup.game !== page.game) return location.replace(`/play/${match.setup.game}${location.hash}`);
      this.match = match;
      this.alone = match.players.filter(({ version }) => version === "live").length === 1;
      const request = () => ({ seatToken: this.seat.token, fromStep: this.moves.length, includeBoard: !page.drawn });
      await api.follow("EngineService/WatchLiveMatch", request, (response) => this.receive(response), this.leaving);
    }

    // Bots answer at once, so others' moves are held back for long enough to be seen one by one.
    async receive({ view: sent, board = "" }) {
      const live = { step: 0, moves: [], legalActions: [], forfeits: [], ...sent };
      const moves = live.moves.map(({ seat = 0, action }) => ({ seat, action }));
      const pace = isOut(live) ? 0 : Number(paceMenu.value);
      if (moves.some(({ seat }) => seat !== live.seat)) await api.pause(Math.max(this.shownAt + pace - Date.now(), 0));
      if (this !== sitting) return;
      const single = this.view && moves.length === 1;
      if (moves.length && (!single || moves[0].seat !== this.turn[0]?.seat)) this.turn = [];
      if (single) this.turn.push({ ...moves[0], before: this.view });
      const changed = moves.length || !this.live || live.legalActions.length !== this.live.legalActions.length;
      this.live = live;
      this.view = JSON.parse(live.viewJson);
      for (const move of moves) this.list(move);
      this.shownAt = Date.now();
      const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
      if (changed) this.show(board, single && !calm ? Math.min(380, 0.7 * pace) : 0);
      this.report();
    }

    name(seat) {
      return this.match.players[seat].name;
    }

    list(move) {
      const log = part("moves");
      if (move.seat !== this.moves.at(-1)?.seat) log.append(html("p", {}, badge(move.seat), " ", html("bdi", { class: "unseen" }, this.name(move.seat))));
      log.lastElementChild.append(html("code", {}, this.view.played?.[this.moves.length] ?? move.action), " ");
      this.moves.push(move);
    }

    // Drawing removes the choice that had the focus. It rests on the question until there are choices again.
    show(text, motion) {
      const { live, view, turn, match: { setup, players } } = this;
      const focused = document.activeElement.matches("body, .choice, [data-part=ask]");
      const names = players.map(({ name }, seat) => (seat === live.seat ? `${name} (you)` : name));
      const components = setup.componentsJson ? JSON.parse(setup.componentsJson) : page.components;
      note("");
      choices.open({ view, text, turn, seat: live.seat, names, motion, options: JSON.parse(setup.optionsJson), components }, live.legalActions);
      if (focused) part("ask").focus({ preventScroll: true });
      if (focused) choices.focus();
      part("moves").scrollTop = part("moves").scrollHeight;
    }

    report() {
      const { seat: own, toAct, legalActions, forfeits, result, step } = this.live;
      const out = isOut(this.live);
      const left = forfeits.map(({ seat = 0, reason }) =>
        [html("bdi", {}, seat === own ? "You" : this.name(seat)), ` ${LEFT[reason] ?? reason}${result ? "" : ", and greedy plays on in that seat"}. `]);
      if (result) say("ask", html("b", {}, this.verdict(result)), " ", left.length ? left : `${showring.ending(result.ending)} `, this.scores(result));
      else if (!legalActions.length) say("ask", left, "Waiting for ", badge(toAct), " ", html("bdi", {}, this.name(toAct)), ".");
      else if (left.length) note("", left);
      if (result && !this.alone) note("", "In a rematch, everyone who presses the button meets in the same new match.");
      const shown = { hint: this.alone && !result && !out, undo: this.alone, resign: !result && !out, ended: result, branch: this.match.fromMatch && !this.alone };
      for (const [name, wanted] of Object.entries(shown)) part(name).hidden = !wanted;
      part("hint").toggleAttribute("disabled", !legalActions.length);
      part("undo").toggleAttribute("disabled", this.lastOwnStep() < 0);
      part("analysis").setAttribute("href", `/matches/${this.match.id}#analyse`);
      this.invite((seat) => result || this.moves.slice(this.match.fromStep).some((move) => move.seat === seat));
      document.title = `${legalActions.length ? "Your turn · " : ""}${page.title} · Showring`;
      Object.assign(root.dataset, { step, state: result ? "over" : legalActions.length ? "choosing" : "waiting" });
    }

    verdict({ ranks }) {
      const first = [...ranks.keys()].filter((seat) => ranks[seat] === 1);
      if (first.includes(this.live.seat)) return first.length === 1 ? "You win!" : "You share first place.";
      return `${first.map((seat) => this.name(seat)).join(" and ")} ${first.length === 1 ? "wins" : "share first place"}.`;
    }

    scores({ scores }) {
      return ["Scores: ", scores.map((score, seat) => [seat > 0 && ", ", html("bdi", {}, this.name(seat)), ` ${score}`]), "."];
    }

    invite(joined) {
      const waiting = this.seat.invitations(joined);
      part("inviting").hidden = !waiting.length;
      if (waiting.length === part("links").childElementCount) return;
      part("links").replaceChildren(...waiting.map(([seat, fragment]) => html("div", { class: "row" },
        html("label", {}, "Link for ", html("bdi", {}, this.name(seat)), " ",
          html("input", { type: "text", readonly: "", value: `${page.origin || location.origin}${location.pathname}${fragment}` })),
        html("button", { class: "button", "data-command": "copy" }, "Copy"))));
    }

    // After a forfeit, the seat's moves are its stand-in's.
    lastOwnStep() {
      const left = this.live.forfeits.find(({ seat = 0 }) => seat === this.live.seat);
      return this.moves.slice(0, left ? (left.step ?? 0) : undefined).findLastIndex(({ seat }) => seat === this.live.seat);
    }

    /** Makes a request of the player's, unless one of that name is on its way, and shows why if it fails. */
    async attempt(name, request) {
      if (this.asking.has(name)) return;
      this.asking.add(name);
      try {
        await request();
      } catch (error) {
        if (!(error instanceof api.Refusal)) throw error;
        if (this === sitting) note("loss", error.reason === "ILLEGAL_ACTION" ? `Not allowed: ${error.message}.` : sentence(error.message));
      } finally {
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
      note("hint", "Hint: ", html("code", {}, choices.label(best.action)), ". Follow the pink marks.");
    }

    async undo() {
      const branch = await this.seat.undo(this.lastOwnStep());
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
    const seat = Seat.fromFragment(location.hash);
    const current = seat && new Sitting(seat);
    sitting = current;
    for (const name of ["moves", "links", "tray"]) part(name).replaceChildren();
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
  addEventListener("hashchange", sit);
  document.addEventListener("DOMContentLoaded", sit);
})();
