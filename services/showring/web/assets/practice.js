// Practice on an entrant's page: it asks for the matches, and shows each with what the bot printed.
"use strict";
const practice = (() => {
  const { html } = showring;
  const { byId, sentence, ordinal, printed, notice, update } = leaguePage;
  const rival = /** @type {HTMLSelectElement} */ (byId("rival"));
  let running = new AbortController();
  let latest = null;

  const say = (...parts) => byId("trial").replaceChildren(...parts.filter(Boolean));

  /** Lists whom one can play against, and keeps the choice. */
  function offer(rivals, own) {
    const chosen = rival.value;
    update(rival, rivals, () => rivals.map((name) => html("option", { value: name }, name === own ? "your bot" : name)));
    if (rivals.includes(chosen)) rival.value = chosen;
  }

  function outcome({ match, seat = 0, problem }) {
    const { seats } = match.summary;
    if (problem) return "forfeited";
    if (seats[seat].rank > 1) return seats.length > 2 ? ordinal(seats[seat].rank) : "lost";
    return seats.filter(({ rank }) => rank === 1).length > 1 ? "tied" : "won";
  }

  /** Each print goes under the action that followed it, or under the forfeit if none did. */
  function addPrints(viewer, prints) {
    for (const { step = 0, text } of prints.toReversed()) {
      const forfeit = viewer.parts.moves.querySelector(`.forfeited[data-step="${step}"]`);
      const action = viewer.frames[Math.min(step + 1, viewer.last)].button;
      (forfeit ?? action).after(html("pre", { class: forfeit ? "print last" : "print" }, text.trimEnd()));
    }
  }

  async function watch(played, pressed) {
    latest = played;
    const holder = html("template");
    holder.innerHTML = played.viewerHtml;
    const root = holder.content.querySelector(".viewer");
    const reel = await openReel(root.dataset.reel);
    if (latest !== played) return;
    for (const each of byId("played").children) each.setAttribute("aria-pressed", String(each === pressed));
    Viewer.all.pop()?.halt();
    byId("screen").replaceChildren(root);
    byId("replay").hidden = false;
    const viewer = new Viewer(root, reel);
    viewer.remember = () => {}; // The address holds the token.
    Viewer.all.push(viewer);
    addPrints(viewer, played.prints ?? []);
    viewer.show(viewer.forfeits.find(({ seat }) => seat === (played.seat ?? 0))?.step ?? 0);
    root.dataset.ready = "";
    if (!editor.isFocused()) viewer.focus();
  }

  /** Adds a match's button. The first match opens by itself, and so does one that went wrong. */
  async function add(played, number) {
    const scores = played.match.summary.seats.map(({ score = 0 }) => score);
    const own = scores.splice(played.seat ?? 0, 1);
    const button = html("button", { class: "button", "aria-pressed": "false" }, `${number}: ${outcome(played)}`, !played.problem && `, ${own} to ${scores.join(", ")}`);
    button.addEventListener("click", () => watch(played, button));
    if (number === 1) byId("played").replaceChildren();
    byId("played").append(button);
    if (number === 1 || played.problem) await watch(played, button);
    if (number === 1 && !played.problem) byId("trial").scrollIntoView();
  }

  function explain({ reason, line = 0, log }, draft) {
    say(notice(`${line ? `Line ${line}: ` : ""}${sentence(reason)}`, "bad"), printed(log));
    if (draft?.text === editor.file.text) editor.mark(line);
    const words = byId("trial").querySelector("pre");
    words?.scrollTo(0, draft?.name.endsWith(".py") ? words.scrollHeight : 0); // A traceback names its error last.
    byId("editor").scrollIntoView();
  }

  /** Plays the request's `draft`, or its upload with that `number`. It stops the practice before it. */
  async function run(request, token) {
    running.abort();
    const own = new AbortController();
    running = own;
    const about = `${request.draft ? "Your draft" : `Upload ${request.number}`} against ${rival.value}`;
    const outcomes = [];
    const tally = () => `won ${outcomes.filter((each) => each === "won").length} of ${outcomes.length}`;
    editor.mark(0);
    say(notice(`${about}: playing…`));
    byId("trial").scrollIntoView({ block: "nearest" });
    byId("stop").hidden = false;
    try {
      for await (const played of api.stream("LeagueService/Practise", { ...request, rival: rival.value, withViewer: true }, { token, signal: own.signal })) {
        if (played.match) await add(played, outcomes.push(outcome(played)));
        own.signal.throwIfAborted();
        if (played.problem) {
          byId("replay").hidden = !outcomes.length;
          return explain(played.problem, request.draft);
        }
        if (played.match) say(notice(`${about}: ${tally()}, and playing…`));
      }
      say(notice(`${about}: ${tally()}.`));
    } catch (error) {
      if (running === own) say(own.signal.aborted ? notice(`${about}: stopped.`) : notice(sentence(error.message), "bad"));
    } finally {
      if (running === own) byId("stop").hidden = true;
    }
  }

  byId("stop").addEventListener("click", () => running.abort());
  return { offer, run, explain, clear: () => byId("stop").hidden && say() };
})();
