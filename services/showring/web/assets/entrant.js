// An entrant's own page. Their token is the link's fragment, which a browser sends to no server.
// From the organiser's page the fragment is `entrant=NAME`, and the token is the operator's, which that tab keeps.
"use strict";
(() => {
  const { byId, sentence, when, deadline, ordinal, filled, make, soft, list, update } = leaguePage;
  const { league } = byId("entrant").dataset;
  const visited = new URLSearchParams(location.hash.slice(1)).get("entrant");
  const token = visited ? sessionStorage.getItem(leaguePage.OPERATOR_TOKEN) : location.hash.slice(1).trim();
  const entrant = visited ? `entrant:${visited}` : "";
  let isPrivate = false;
  const call = (method, request = {}) => api.patiently(() => api.call(`LeagueService/${method}`, { league, entrant, ...request }, { token }));

  const draw = (tag, attributes, ...children) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const printed = (text) => text && make("pre", { tabindex: 0 }, text);

  function button(label, act) {
    const element = make("button", { class: "button", type: "button" }, label);
    element.addEventListener("click", () => act(element).catch((error) => tell(sentence(error.message), "bad")));
    return element;
  }

  function tell(text, kind = "", log = "") {
    byId("verdict").replaceChildren(make("p", { class: `notice ${kind}` }, text), printed(log));
    byId("verdict").scrollIntoView({ block: "nearest" });
  }

  function chart(title, points, label, value, low = value, high = value) {
    const ends = points.flatMap((point) => [low(point), high(point)]);
    const [least, most] = [Math.min(...ends), Math.max(...ends)];
    const [first, last] = [points[0], points.at(-1)];
    const x = (point) => (last.at > first.at ? 44 + (306 * (point.at - first.at)) / (last.at - first.at) : 350);
    const y = (level) => (most > least ? 120 - (110 * (level - least)) / (most - least) : 65);
    const line = (of) => points.map((point) => `${x(point)},${y(of(point))}`);
    const starts = points.filter((point, at) => point === last || point.version !== points[at - 1]?.version);
    const picture = draw(
      "svg",
      { viewBox: "0 0 360 145", role: "img", "aria-label": `${title}: from ${label(value(first))} to ${label(value(last))}` },
      draw("polygon", { points: [...line(low), ...line(high).reverse()].join(" ") }),
      draw("polyline", { points: line(value).join(" ") }),
      ...starts.map((point) => draw("circle", { cx: x(point), cy: y(value(point)), r: 3.5 }, draw("title", {}, `Version ${point.version}`))),
      ...[...new Set([least, most])].map((level) => draw("text", { x: 36, y: y(level) + 4, "text-anchor": "end" }, label(level))),
      last.at > first.at && draw("text", { x: 44, y: 141 }, when(first.at)),
      draw("text", { x: 354, y: 141, "text-anchor": "end" }, when(last.at)),
    );
    return make("figure", { class: "trend" }, make("figcaption", { class: "soft" }, title), picture);
  }

  function charts(history) {
    return [
      chart("Rating, with its interval", history, (level) => level.toFixed(0), (point) => point.elo, (point) => point.eloLow, (point) => point.eloHigh),
      chart("Rank", history, (level) => ordinal(-level), (point) => -point.place),
    ];
  }

  /** `mayKeep` says that a later upload is being checked, which would replace the one that plays. */
  function version(upload, current, isOpen, mayKeep) {
    const plays = upload.number === current;
    const kind = plays ? "running" : { accepted: "complete", rejected: "failed" }[upload.status];
    const goBack = async () => {
      await call("ChooseSubmission", { number: upload.number });
      tell(`Version ${upload.version} plays for you until you upload or choose another.`);
      await refresh();
    };
    const about = make("span", {}, `${upload.number}. `, make("bdi", {}, upload.fileName), " ", upload.version && make("code", {}, upload.version), " ", soft(when(upload.submittedAt)));
    const tag = make("span", { class: `tag ${kind}` }, plays ? "playing" : upload.status);
    return make(
      "li",
      {},
      make("div", { class: "row" }, about, upload.late && make("span", { class: "tag" }, "late"), tag, isOpen && (!plays || mayKeep) && upload.status === "accepted" && button(plays ? "Keep this version" : "Play this version", goBack)),
      upload.reason && make("p", { class: "loss" }, sentence(upload.reason)),
      upload.log && make("details", {}, make("summary", {}, "Its log"), printed(upload.log)),
    );
  }

  function loss({ match, rank, opponents, forfeit, playedAt }) {
    const readLog = async (pressed) => {
      const { logs = [] } = await call("ListEntrantLogs", { match });
      pressed.closest("li").append(printed(logs[0]?.log || "Your bot printed nothing in this match."));
      pressed.remove();
    };
    const how = forfeit ? `Forfeited (${forfeit})` : ordinal(rank);
    const about = make("span", {}, `${how} against `, make("bdi", {}, opponents.join(", ")), " ", soft(`${match.slice(0, 8)}, ${when(playedAt)}`));
    const watch = !isPrivate && make("a", { class: "button", href: `/matches/${match}#analyse` }, "Analyse");
    return make("li", {}, make("div", { class: "row" }, about, watch, button("Log", readLog)));
  }

  function log({ match, seat = 0, answer, log: text }) {
    const title = make("summary", {}, `Match ${match.slice(0, 8)}, seat ${seat}`, answer && `, answered “${answer}”`);
    return make("li", {}, make("details", {}, title, printed(text), !isPrivate && make("a", { href: `/matches/${match}` }, "Replay")));
  }

  function closing(own, everyones, isOpen) {
    if (own === everyones) return own ? `The league ${isOpen ? "closes" : "closed"} on ${deadline(own)}.` : "";
    if (!own) return "You have an extension, until your organiser ends it.";
    return isOpen ? `You have an extension, until ${deadline(own)}.` : `Your extension ended on ${deadline(own)}.`;
  }

  function stage({ final, state, league: { finalRound } }) {
    if (state === "open") return "";
    if (final) return "Your rank and rating are final.";
    if (finalRound) return "Your rank and rating are not final yet. The final is being played, and only its matches count.";
    return "Your rank and rating are not final yet. Once the last uploads are checked, every bot is rated afresh in the final.";
  }

  function table(rows) {
    const number = (tag, text) => make(tag, { class: "number" }, text);
    const line = ({ place, bot, elo, eloLow, eloHigh, matches = 0 }) =>
      make(
        "tr",
        {},
        make("td", {}, String(place ?? "")),
        make("th", { scope: "row" }, make("bdi", {}, bot)),
        number("td", matches ? `${elo.toFixed(0)} (${eloLow.toFixed(0)} to ${eloHigh.toFixed(0)})` : "–"),
        number("td", matches.toLocaleString()),
      );
    const headings = make("tr", {}, make("th", {}, "#"), make("th", {}, "Bot"), number("th", "Rating"), number("th", "Matches"));
    return make("table", {}, make("thead", {}, headings), make("tbody", {}, ...rows.map(line)));
  }

  /** A private league has no pages of its own, so this one names it and has its table. */
  function describe({ league: { name, setup, limits, private: hidden = false }, standings }) {
    const bank = limits.timeBank ? `, ${limits.timeBank} s more a match` : "";
    byId("limits").textContent = `${limits.moveTime} s a move${bank} and ${limits.memoryMb.toLocaleString()} MB`;
    isPrivate = hidden;
    byId("private").hidden = !hidden;
    if (!hidden) return;
    update(byId("league"), name, () => [make("bdi", {}, name), ` · ${setup.game} `, make("span", { class: "tag" }, "private")]);
    update(byId("table"), standings, () => table(standings));
  }

  let loggedMatches;
  /** Shows the entrant as they now stand, and says whether more is about to happen. */
  async function refresh() {
    const { name, status, current, closesAt, mayUpload: isOpen = false, submissions = [], history = [], losses = [] } = await call("GetEntrant");
    const row = status.standings.find(({ bot }) => bot === name);
    const ranked = status.standings.filter(({ place }) => place).length;
    describe(status);
    byId("own").hidden = false;
    byId("name").textContent = name;
    byId("rank").textContent = row?.place ? `${ordinal(row.place)} of ${ranked}` : row ? "yet to play" : "no bot yet";
    byId("rating").textContent = row?.matches ? row.elo.toFixed(0) : "–";
    byId("interval").textContent = row?.matches ? `${row.provisional ? "provisional " : ""}rating, ${row.eloLow.toFixed(0)} to ${row.eloHigh.toFixed(0)}` : "rating";
    byId("matches").textContent = (row?.matches ?? 0).toLocaleString();
    byId("stage").hidden = isOpen;
    byId("stage").textContent = stage(status);
    byId("uploads").textContent = isOpen ? "Upload a bot" : "Uploads have closed";
    byId("upload").hidden = byId("terms").hidden = !isOpen;
    byId("closing").textContent = closing(closesAt, status.league.closesAt, isOpen);
    byId("over-time").hidden = !history.length;
    if (history.length) update(byId("charts"), history, () => charts(history));
    const isChecking = submissions.some((each) => each.status === "checking");
    update(byId("versions"), [submissions, current, isOpen], () => list(submissions.map((each) => version(each, current, isOpen, isChecking)), "You have uploaded nothing yet."));
    const isReading = (id) => byId(id).querySelector("li > pre, [open]");
    if (!isReading("losses")) update(byId("losses"), losses, () => list(losses.map(loss), "None so far."));
    if (loggedMatches !== (row?.matches ?? 0) && !isReading("logs")) {
      const { logs = [] } = await call("ListEntrantLogs");
      loggedMatches = row?.matches ?? 0;
      update(byId("logs"), logs, () => list(logs.map(log), "Your bot has printed nothing so far."));
    }
    return isChecking || (row && !row.matches && !row.away);
  }

  async function upload(file) {
    const submission = await leaguePage.upload(file, call, tell, refresh);
    const { current } = await call("GetEntrant");
    if (current === submission.number) tell(`Accepted. Version ${submission.version} now plays for you.`);
    else if (submission.status === "accepted") tell(`Accepted. Version ${submission.version} does not play, since you chose another after uploading it.`);
    else tell(`Rejected. ${sentence(submission.reason)}`, "bad", submission.log);
    await refresh();
  }

  const form = /** @type {HTMLFormElement} */ (byId("upload"));
  const [chooser, sender] = /** @type {HTMLInputElement[]} */ ([...form.elements]);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    sender.disabled = true;
    await upload(chooser.files[0]).catch((error) => tell(sentence(error.message), "bad"));
    form.reset();
    sender.disabled = false;
  });

  async function follow() {
    if (visited && !token) throw new Error("open this page from the organiser's page, in the same tab");
    if (!token) throw new Error("this address lacks your token. Open the whole link from your invitation, with what follows the #");
    await leaguePage.follow(refresh);
  }
  follow().catch((error) => {
    byId("own").hidden = true;
    byId("refusal").hidden = false;
    byId("refusal").textContent = sentence(error.message);
  });
})();
