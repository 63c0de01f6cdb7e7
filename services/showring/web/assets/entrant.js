// An entrant's own page. Their token is the link's fragment, which a browser sends to no server.
// From the organiser's page the fragment is `entrant=NAME`, and the token is the operator's, which that tab keeps.
"use strict";
(() => {
  const { html } = showring;
  const { byId, sentence, when, deadline, ordinal, shownElo, soft, printed, notice, update, refreshNow } = leaguePage;
  const { league, game } = byId("entrant").dataset;
  const visited = new URLSearchParams(location.hash.slice(1)).get("entrant");
  // A token is one word, so a space or a full stop that was copied with the link is left out.
  const token = visited ? sessionStorage.getItem(leaguePage.OPERATOR_TOKEN) : location.hash.match(/\w+/)?.[0];
  const entrant = visited ? `entrant:${visited}` : "";
  let isPrivate = false;
  const call = (method, request = {}) => api.patiently(() => api.call(`LeagueService/${method}`, { league, entrant, ...request }, { token }));
  const practise = (request) => practice.run({ league, entrant, ...request }, token);

  /** Says how something that the entrant asked for is going. Their next request clears it. */
  function tell(text, kind = "") {
    byId("told").replaceChildren(notice(text, kind));
    byId("told").scrollIntoView({ block: "nearest" });
  }

  async function attempt(act) {
    byId("told").replaceChildren();
    try {
      await act();
    } catch (error) {
      // The server gives a missed deadline in UTC, and this page gives every time in the reader's zone.
      const now = error.code === "failed_precondition" && (await call("GetEntrant").catch(() => null));
      tell(now && !now.mayUpload ? "That came too late, since the league has closed." : sentence(error.message), "bad");
    }
    refreshNow();
  }

  const button = (label, act) => html("button", { class: "button", type: "button", onclick: ({ target }) => attempt(() => act(target)) }, label);

  /** Fills a list. A row whose data are the same is left alone, and `staying` finds those that stay though theirs have gone. */
  function fill(id, items, build, staying = ":not(*)") {
    const rows = new Map([...byId(id).querySelectorAll("li")].map((row) => [row.dataset.key, row]));
    let above = null;
    for (const item of items) {
      const key = JSON.stringify(item);
      const row = rows.get(key) ?? html("li", { "data-key": key }, build(item));
      if (!rows.delete(key)) byId(id).insertBefore(row, above ? above.nextSibling : byId(id).firstChild);
      above = row;
    }
    for (const row of rows.values()) if (!row.querySelector(staying)) row.remove();
  }

  const versionOf = (version) => version && html("code", {}, version);

  function rated({ elo, eloLow, eloHigh, matches }) {
    const count = matches ? `, from ${matches.toLocaleString()} ${matches === 1 ? "match" : "matches"}` : "";
    return html("span", { class: "rated" }, "Rated ", html("b", {}, shownElo(elo)), ` (${shownElo(eloLow)} to ${shownElo(eloHigh)})${count}`);
  }

  function version({ upload, rating, plays, mayChoose, mayPractise }) {
    const { number } = upload;
    const kind = plays ? "running" : { accepted: "complete", rejected: "failed" }[upload.status];
    const open = async () => drafts.replace((await call("GetSubmission", { number, withFile: true })).file);
    const named = html("span", {}, `${number}. `, html("bdi", {}, upload.fileName), " ", versionOf(upload.version), " ", soft(when(upload.submittedAt)), rating && rated(rating));
    const parts = [
      upload.late && html("span", { class: "tag" }, "late"),
      html("span", { class: `tag ${kind}` }, plays ? "playing" : upload.status),
      editor.takes(upload.fileName) && button("Edit", open),
      mayPractise && button("Practise", () => practise({ number })),
      mayChoose && button(plays ? "Keep this version" : "Play this version", () => call("ChooseSubmission", { number })),
    ];
    return [
      html("div", { class: "row" }, named, parts),
      upload.reason && html("p", { class: "loss" }, sentence(upload.reason)),
      upload.log && html("details", {}, html("summary", {}, "Its log"), printed(upload.log)),
    ];
  }

  function loss({ match, version, seat = 0, rank, opponents, forfeit, playedAt }) {
    const readLog = async (pressed) => {
      const { logs = [] } = await call("ListEntrantLogs", { match });
      pressed.closest("li").append(printed(logs[0]?.log || "Your bot printed nothing in this match."));
      pressed.remove();
    };
    const how = forfeit ? `forfeited (${forfeit})` : `came ${ordinal(rank)}`;
    const about = html("span", {}, versionOf(version), ` ${how} against `, html("bdi", {}, opponents.join(", ")), " ", soft(`${match.slice(0, 8)}, ${when(playedAt)}`));
    const watch = !isPrivate && html("a", { class: "button", href: `/matches/${match}#analyse&seat=${seat}`, target: "_blank" }, "Analyse");
    return [html("div", { class: "row" }, about, watch, button("Log", readLog))];
  }

  function log({ match, version, seat = 0, answer, log: text }) {
    const title = html("summary", {}, versionOf(version), ` in match ${match.slice(0, 8)}, seat\u00a0${seat}`, answer && `, answered “${answer}”`);
    return [html("details", {}, title, printed(text), !isPrivate && html("a", { href: `/matches/${match}#seat=${seat}`, target: "_blank" }, "Replay"))];
  }

  /** What became of the latest upload, as things now stand. */
  function verdict(latest, playing) {
    if (!latest) return [];
    if (latest.status === "checking") return notice("Your bot is being built and tried in a few matches. You can leave this page.");
    const plays = playing ? `Version ${playing.version} plays for you.` : "You have no bot in the league yet.";
    if (latest.status === "rejected") return [notice(`Rejected. ${sentence(latest.reason)} ${plays}`, "bad"), printed(latest.log)].filter(Boolean);
    if (latest.number === playing?.number) return notice(`Accepted. ${plays}`);
    return notice(`${plays} Your latest upload does not play, since you chose another.`);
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
    const number = (tag, text) => html(tag, { class: "number" }, text);
    const line = ({ place, bot, elo, eloLow, eloHigh, matches = 0 }) =>
      html(
        "tr",
        {},
        html("td", {}, String(place ?? "")),
        html("th", { scope: "row" }, html("bdi", {}, bot)),
        number("td", matches ? `${shownElo(elo)} (${shownElo(eloLow)} to ${shownElo(eloHigh)})` : "–"),
        number("td", matches.toLocaleString()),
      );
    const headings = html("tr", {}, html("th", {}, "#"), html("th", {}, "Bot"), number("th", "Rating"), number("th", "Matches"));
    return html("table", {}, html("thead", {}, headings), html("tbody", {}, rows.map(line)));
  }

  /** A private league has no pages of its own, so this one names it and has its table. */
  function describe({ league: { name, setup, limits, private: hidden = false }, standings }) {
    const bank = limits.timeBank ? `, ${limits.timeBank} s more a match` : "";
    byId("limits").textContent = `${limits.moveTime} s a move${bank} and ${limits.memoryMb.toLocaleString()} MB`;
    isPrivate = hidden;
    byId("private").hidden = !hidden;
    if (!hidden) return;
    update(byId("league"), name, () => [html("bdi", {}, name), ` · ${setup.game} `, html("span", { class: "tag" }, "private")]);
    update(byId("table"), standings, () => table(standings));
  }

  function showStanding(name, { standings }) {
    const row = standings.find(({ bot }) => bot === name);
    const ranked = standings.filter(({ place }) => place).length;
    byId("name").textContent = name;
    byId("rank").textContent = row?.place ? `${ordinal(row.place)} of ${ranked}` : row ? "yet to play" : "no bot yet";
    byId("rating").textContent = row?.matches ? shownElo(row.elo) : "–";
    byId("interval").textContent = row?.matches ? `${row.provisional ? "provisional " : ""}rating, ${shownElo(row.eloLow)} to ${shownElo(row.eloHigh)}` : "rating";
    byId("matches").textContent = (row?.matches ?? 0).toLocaleString();
    const anchors = row?.matches ? standings.filter(({ anchor, matches }) => anchor && matches) : [];
    const beside = ({ bot, elo }) => `${row.elo > elo ? "above" : row.elo < elo ? "below" : "level with"} ${bot} (${shownElo(elo)})`;
    byId("beside").textContent = anchors.length ? `Your bot is rated ${new Intl.ListFormat("en").format(anchors.map(beside))}.` : "";
    return row;
  }

  /** The number of the upload that was last sent from this page. It is Infinity while one is on its way. */
  let sent = 0;
  /** The draft that was sent, until its verdict comes. */
  let sentDraft = null;
  let logged;

  /** Shows the entrant as they now stand, and says whether more is about to happen. */
  async function refresh() {
    const { name, status, current, closesAt, mayUpload: isOpen = false, submissions = [], history = [], losses = [], ratings = [], rivals = [] } = await call("GetEntrant");
    if (status.league.setup.game !== game) {
      location.replace(`?${new URLSearchParams({ game: status.league.setup.game })}${location.hash}`);
      return false;
    }
    describe(status);
    const row = showStanding(name, status);
    byId("own").hidden = false;
    drafts.open(`${status.league.id} ${name}`);
    practice.offer(rivals, name);
    byId("adjusted").hidden = !status.luckAdjusted;
    byId("stage").hidden = isOpen;
    byId("stage").textContent = stage(status);
    byId("uploads").textContent = isOpen ? "Upload a bot" : "Uploads have closed";
    for (const part of document.querySelectorAll("[data-while-open]")) part.hidden = !isOpen;
    byId("closing").textContent = closing(closesAt, status.league.closesAt, isOpen);
    byId("over-time").hidden = !history.length;
    if (history.length) update(byId("charts"), history, () => trendCharts(history));

    const latest = submissions[0];
    const playing = submissions.find(({ number }) => number === current);
    if ((latest?.number ?? 0) >= sent) update(byId("verdict"), [latest, playing], () => verdict(latest, playing));
    if (sentDraft && latest?.number === sent && latest.status !== "checking") {
      if (latest.status === "rejected") practice.explain({ ...latest, reason: `Rejected. ${sentence(latest.reason)}` }, sentDraft);
      sentDraft = null;
    }
    // The version that plays can be chosen while a later one is being checked, which would replace it.
    const isChecking = submissions.some((each) => each.status === "checking");
    const versions = submissions.map((upload) => {
      const mayPractise = isOpen && upload.status === "accepted";
      const rating = upload.status === "accepted" && ratings.find((each) => each.version === upload.version);
      return { upload, rating, plays: upload === playing, mayPractise, mayChoose: mayPractise && (upload !== playing || isChecking) };
    });
    fill("versions", versions, version);
    fill("losses", losses, loss, "pre");
    const counted = `${current} ${row?.matches}`;
    if (logged !== counted) {
      fill("logs", (await call("ListEntrantLogs")).logs ?? [], log, "[open]");
      logged = counted;
    }
    return isChecking || (row && !row.matches && !row.away);
  }

  async function submit(file, draft = null) {
    const senders = /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("#submit, #upload button"));
    for (const each of senders) each.disabled = true;
    sent = Infinity;
    sentDraft = draft;
    practice.clear();
    update(byId("verdict"), "sending", () => []);
    try {
      const submission = await leaguePage.send(file, call, tell);
      sent = submission.number;
      byId("told").replaceChildren();
      update(byId("verdict"), "sent", () => verdict({ status: "checking" }));
    } finally {
      if (sent === Infinity) sent = 0;
      for (const each of senders) each.disabled = false;
    }
  }

  const form = /** @type {HTMLFormElement} */ (byId("upload"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await attempt(() => submit(/** @type {HTMLInputElement} */ (byId("file")).files[0]));
    form.reset();
  });
  byId("submit").addEventListener("click", () => attempt(() => submit(new File([editor.file.text], editor.file.name), editor.file)));
  byId("try").addEventListener("click", () => attempt(() => practise({ draft: editor.file })));

  async function follow() {
    if (visited && !token) throw new Error("open this page from the organiser's page, in the same tab");
    if (!token) throw new Error("this address lacks your token. Open the whole link from your invitation, with what follows the #");
    if (!visited) sessionStorage.setItem(`/leagues/${league}/entrant`, token); // For the table's link back.
    await leaguePage.follow(refresh);
  }
  follow().catch((error) => {
    byId("own").hidden = true;
    byId("refusal").hidden = false;
    byId("refusal").textContent = sentence(error.message);
  });
})();
