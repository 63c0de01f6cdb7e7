// The organiser's page. The operator token comes from its form or the address's fragment, and only this tab keeps it.
"use strict";
(() => {
  const { OPERATOR_TOKEN, byId, withStop, sentence, when, deadline, ordinal, shownElo, requestId, make, soft, update, encoded } = leaguePage;
  const { league, mostSheetBytes } = byId("organiser").dataset;
  if (location.hash) {
    sessionStorage.setItem(OPERATOR_TOKEN, location.hash.slice(1).trim());
    history.replaceState(null, "", location.pathname);
  }
  const token = sessionStorage.getItem(OPERATOR_TOKEN);
  const rpc = (method, request) => api.call(method, request, { token });
  const call = (method, request = {}) => rpc(`LeagueService/${method}`, { league, ...request });
  const patiently = (method, request) => api.patiently(() => call(method, request));
  const fieldsOf = (id) => /** @type {any} */ (byId(id)).elements;
  const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));
  const counted = (count, one, many = `${one}s`) => `${count.toLocaleString()} ${count === 1 ? one : many}`;
  const tag = (text, kind = "") => make("span", { class: `tag ${kind}` }, text);

  let status;
  let entrants = [];
  /** The public name of the entrant whose dialog was opened last. */
  let chosen = "";
  const chosenEntrant = () => entrants.find(({ name }) => name === chosen);
  const whose = ({ name, members = [] }) => members.map((member) => member.name).join("; ") || name;

  // The entrants

  const isExtended = (entrant) => entrant.closesAt !== status.league.closesAt;
  const KINDS = {
    all: () => true,
    lacking: (entrant) => !entrant.current && !entrant.removed,
    rejected: (entrant) => entrant.status === "rejected",
    late: (entrant) => entrant.late || isExtended(entrant),
    forfeits: (entrant) => entrant.forfeits,
    alike: (entrant) => entrant.sameAs,
    disqualified: (entrant) => entrant.removed,
  };

  function standing(entrant) {
    const { status: verdict, reason, late, closesAt, forfeits, sameAs, likeBuiltIn } = entrant;
    const kind = { accepted: "complete", rejected: "failed", disqualified: "failed" }[verdict];
    const notes = [
      reason,
      isExtended(entrant) && (closesAt ? `extended to ${when(closesAt)}` : "has no deadline"),
      forfeits && counted(forfeits, "forfeit"),
      sameAs && `has the same files or moves as ${sameAs.join(", ")}`,
      likeBuiltIn && `moves as ${likeBuiltIn.bot} does ${Math.round(100 * (likeBuiltIn.share ?? 0))}% of the time`,
    ];
    const lines = notes.filter(Boolean).map((note) => make("p", { class: "soft" }, sentence(note)));
    return [tag(verdict === "nothing" ? "nothing yet" : verdict, kind), " ", late && tag("late", "failed"), ...lines];
  }

  function cells(entrant, rating) {
    const { name, members, uploads, uploadedAt } = entrant;
    const opener = make("button", { type: "button", "aria-haspopup": "dialog" }, make("bdi", {}, whose(entrant)));
    opener.addEventListener("click", () => openEntrant(name));
    const line = (text) => make("p", { class: "soft" }, make("bdi", {}, text));
    return [
      make("th", { scope: "row" }, opener, members && line(`${members[0].team || members[0].rosterId} · ${name}`)),
      make("td", { class: "number" }, rating?.matches ? shownElo(rating.elo) : "–", rating?.place && line(ordinal(rating.place))),
      make("td", { class: "roomy" }, String(uploads ?? 0), uploadedAt && line(when(uploadedAt))),
      make("td", {}, ...standing(entrant)),
    ];
  }

  const rows = new Map();
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const namesOf = ({ name, members = [] }) => [name, ...members.flatMap((member) => [member.name, member.rosterId, member.email, member.team])].join(" ");

  function showEntrants() {
    const { text, kind } = fieldsOf("filter");
    const words = plain(text.value).split(/[\s,]+/);
    const found = entrants.filter((entrant) => KINDS[kind.value](entrant) && words.every((word) => plain(namesOf(entrant)).includes(word)));
    const ratings = new Map(status.standings.map((row) => [row.bot, row]));
    for (const entrant of found) {
      const rating = ratings.get(entrant.name);
      if (!rows.has(entrant.name)) rows.set(entrant.name, make("tr"));
      update(rows.get(entrant.name), [entrant, rating, status.league.closesAt], () => cells(entrant, rating));
    }
    const names = found.map(({ name }) => name);
    update(byId("entrants"), names, () => names.map((name) => rows.get(name)));
    byId("listing").hidden = !found.length;
    const count = entrants.length ? `${found.length} of ${counted(entrants.length, "entrant")}. Choose a name for more.` : "Nobody is invited yet.";
    update(byId("found"), count, () => count);
  }

  function showChosen() {
    const entrant = chosenEntrant();
    const { name, members = [], version, uploads, uploadedAt, removed } = entrant;
    const member = (each) => make("p", {}, members.length > 1 && make("bdi", {}, each.name), " ", soft([each.rosterId, each.email].filter(Boolean).join(" · ")));
    const playing = version && make("p", {}, `${counted(uploads, "upload")}. Version `, make("code", {}, version), ` came on ${when(uploadedAt)}.`);
    byId("one-name").textContent = whose(entrant);
    const alias = members.length && make("p", {}, "Others see them as ", make("bdi", {}, name), ".");
    update(byId("one-about"), entrant, () => make("div", {}, ...members.map(member), alias, playing, ...standing(entrant)));
    byId("one-page").setAttribute("href", `/leagues/${status.league.id}/entrant#${new URLSearchParams({ entrant: name })}`);
    byId("relink").textContent = removed ? "Take them back" : "Replace their link";
    for (const id of ["one-page", "extend", "upload"]) byId(id).hidden = Boolean(removed);
    for (const control of fieldsOf("remove")) control.disabled = Boolean(removed);
  }

  function openEntrant(name) {
    if (name !== chosen) {
      for (const form of byId("one").getElementsByTagName("form")) form.reset();
      for (const outcome of byId("one").querySelectorAll(".outcome")) outcome.replaceChildren();
    }
    chosen = name;
    showChosen();
    dialog("one").showModal();
  }

  // The league

  const currentTerms = () => ({ timeBank: 0, cores: "", helpers: "", ...status.league.limits, target: status.league.target });
  let shownTerms = {};

  function showLeague() {
    const { league: { id, name, setup, closesAt, anchors, private: isPrivate }, state, final, note } = status;
    const isOpen = state === "open";
    const closing = closesAt ? `${isOpen ? "It closes" : "It closed"} on ${deadline(closesAt)}.` : "It has no deadline.";
    const stage = note || (!isOpen && !final && "the table is not final yet. Every bot is rated afresh, once each extension has ended and each upload is checked");
    byId("name").textContent = name;
    byId("state").replaceChildren(tag(final ? "final" : state, final ? "complete" : "running"), " ", isPrivate ? tag("private") : "");
    byId("about").textContent = `Organiser's page · ${setup.game} · ${closing}`;
    byId("public").setAttribute("href", `/leagues/${id}`);
    byId("public").hidden = Boolean(isPrivate);
    byId("invited").textContent = String(entrants.length);
    byId("lacking").textContent = String(entrants.filter(KINDS.lacking).length);
    byId("matches").textContent = Number(status.matches ?? 0).toLocaleString();
    byId("stage").hidden = !stage;
    byId("stage").textContent = stage ? sentence(stage) : "";
    byId("closing").textContent = closing;
    byId("move").textContent = isOpen ? "Move deadline" : "Reopen until then";
    byId("lift").textContent = isOpen ? "Lift deadline" : "Reopen with no deadline";
    byId("lift").hidden = !closesAt;
    byId("close").hidden = !isOpen && !entrants.some(isExtended);
    byId("audience").textContent = `${isPrivate ? "Only you and the entrants" : "Anyone"} can see the table and the replays, under public names.`;
    byId("publish").textContent = isPrivate ? "Make public" : "Make private";
    const names = anchors.map((anchor) => anchor.name);
    byId("anchors").textContent = names.join(", ");
    const points = (anchor) => make("label", {}, `Points for ${anchor}`, make("input", { type: "number", step: "any", "data-anchor": anchor }));
    update(byId("points"), names, () => names.map(points));
    // A field is filled only when its term changes, so that what is being typed stays.
    for (const [term, value] of Object.entries(currentTerms())) {
      if (fieldsOf("terms")[term] && value !== shownTerms[term]) fieldsOf("terms")[term].value = value;
    }
    shownTerms = currentTerms();
  }

  let refreshes = 0;
  /** Shows the league as it now stands, and says whether more is about to happen. */
  async function refresh() {
    const number = ++refreshes;
    const listed = await patiently("ListEntrants");
    const got = await patiently("GetLeague");
    if (number < refreshes && status) return true;
    status = got.status;
    entrants = (listed.entrants ?? []).sort((one, other) => whose(one).localeCompare(whose(other)));
    showLeague();
    showEntrants();
    if (chosen) showChosen();
    byId("own").hidden = byId("signed-in").hidden = false;
    return status.checking;
  }

  // Asking, doing and saving

  /** Whether the organiser agrees, having read what follows. */
  function ask(question, following) {
    byId("asked").textContent = question;
    byId("following").replaceChildren(...following.filter(Boolean).map((text) => make("li", {}, withStop(text))));
    const box = dialog("question");
    box.returnValue = "";
    box.showModal();
    return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true }));
  }

  /**
   * Calls `act` when a form is sent, with its fields, the name of the button pressed and a way to tell of progress.
   * What it gives is shown as the outcome: a line or several, or nothing if the organiser thought better of it.
   */
  function onSubmit(id, act) {
    const form = byId(id);
    function tell(lines, kind = "") {
      const paragraphs = [lines].flat().map((line) => make("p", {}, line));
      form.querySelector(".outcome").replaceChildren(make("div", { class: `notice ${kind}`, tabindex: 0 }, ...paragraphs));
    }
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (form.ariaBusy === "true") return tell("Your last request here is still under way. Wait for its outcome.");
      form.ariaBusy = "true";
      tell("One moment.");
      try {
        const outcome = await act(fieldsOf(id), event.submitter?.getAttribute("name"), tell);
        tell(outcome ?? "Nothing was changed.");
      } catch (error) {
        tell(sentence(error.message), "bad");
      }
      form.ariaBusy = "false";
      await refresh().catch(refuse);
    });
  }

  const decoded = (text = "") => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

  /** Has the browser save a file, and gives a link that saves it again. */
  function save(fileName, parts) {
    const link = make("a", { href: URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" })), download: fileName }, fileName);
    link.click();
    return make("span", {}, "Downloaded as ", link, ".");
  }

  function sheet(file) {
    if (!file.size) throw new Error(`the file ${file.name} is empty`);
    leaguePage.checkSize(file, Number(mostSheetBytes), "Export it as CSV");
    return encoded(file);
  }

  async function edit(question, change) {
    const worded = ({ consequences = [] }) => consequences.map(({ text, at }) => withStop(at ? `${text} ${deadline(at)}` : text));
    const following = worded(await patiently("EditLeague", { ...change, preview: true }));
    if (!following.length) return "It is so already, and nothing was changed.";
    if (await ask(question, following)) return ["Done.", ...worded(await patiently("EditLeague", change))];
  }

  /** It is never repeated by itself, since the server gives each link only once. */
  async function invite(request) {
    const { invitations = [], csv, notes = [] } = await call("InviteEntrants", { ...request, pages: location.origin });
    const told = notes.map(withStop);
    if (!invitations.length) return ["Nobody is new. Names, emails and teams are as the list has them.", ...told];
    return [`${counted(invitations.length, "link")} made. Send each person only their own.`, save(`${status.league.name} links.csv`, [decoded(csv)]), ...told];
  }

  const closesAt = (time, pressed) => (pressed === "lift" ? 0 : new Date(time.value).getTime() / 1000);

  const order = (reason = "") => ({ reason, by: "the organiser's page", requestId: requestId() });

  // What each form does

  onSubmit("invite", async ({ roster, movers, real, again }) => {
    const moves = movers.value.split(",").map((id) => id.trim().replace(/^move:/, "")).filter(Boolean);
    const request = { rosterFile: await sheet(roster.files[0]), entrants: moves.map((id) => `move:${id}`), realNames: real.checked, onlyNew: !again.checked };
    const { invitations = [], withdrawn, notes = [] } = await patiently("InviteEntrants", { ...request, preview: true });
    const following = [
      `${counted(invitations.length, "person gets", "people get")} a link`,
      withdrawn && `${counted(withdrawn, "old link")} will stop working`,
      moves.length && "Those who change team lose their old link, and leave their bot behind",
      real.checked ? "A newcomer with no alias is shown under their real name, for good" : "A newcomer with no alias gets a made-up public name",
      ...notes,
    ];
    if (await ask("Invite from this class list?", following)) return invite(request);
  });

  onSubmit("guest", async ({ entrant }) => {
    const request = { entrants: [entrant.value] };
    const { invitations } = await patiently("InviteEntrants", { ...request, preview: true });
    const isKnown = entrants.some(({ name }) => name === invitations[0].entrant);
    if (isKnown) throw new Error(`${entrant.value} is invited already. To replace their link, choose their name under Entrants`);
    return invite(request);
  });

  onSubmit("deadline", async ({ time }, pressed) => {
    if (pressed !== "close") return edit(status.state === "open" ? "Change the deadline?" : "Reopen the league?", { closesAt: closesAt(time, pressed) });
    const lacking = entrants.filter(KINDS.lacking).length;
    const following = [
      "Entrants can upload nothing more, and every extension ends",
      lacking && `${counted(lacking, "entrant has", "entrants have")} no bot`,
      "The final table comes from fresh matches",
    ];
    if (!(await ask("Close the league now?", following))) return;
    await patiently("CloseLeague");
    return "The league is closed.";
  });

  onSubmit("terms", (fields) => {
    const changed = [...fields].filter(({ name, value }) => name && value && value !== String(shownTerms[name]));
    const { target, ...limits } = Object.fromEntries(changed.map(({ name, value, type }) => [name, type === "number" ? Number(value) : value]));
    return edit("Change the league's terms?", { target, limits });
  });

  onSubmit("anchor", async ({ bot, file: { files: [file] } }) => {
    const anchors = [bot.value.trim()].filter(Boolean);
    if (!file && !anchors.length) throw new Error("name a built-in bot, or choose a file");
    const pieces = [];
    for await (const { content } of file ? leaguePage.partsOf(file) : []) pieces.push((await rpc("TournamentService/StoreBotPiece", { content })).digest);
    return edit("Add this anchor?", { anchors, anchorFiles: file ? [{ fileName: file.name, pieces }] : [] });
  });

  onSubmit("dispute", async ({ match, reason, replay }) => {
    const matchId = match.value.trim().replace(/^.*\/matches\/(\w+).*$/, "$1");
    const { id, seats, playedAt } = (await rpc("MatchLogService/GetMatch", { matchId, summaryOnly: true })).match.summary;
    const request = { selector: { matches: [id], tournament: status.league.id }, replay: replay.checked };
    await rpc("TournamentService/VoidMatches", { ...request, preview: true });
    const following = [
      `The match of ${seats.map(({ name }) => name).join(" against ")}, played on ${when(playedAt)}, stops counting`,
      replay.checked ? "The same versions play it again, on the same deal" : "The league plays more only if its ratings then need it",
      status.final && "The final table may change",
    ];
    if (!(await ask("Void this match?", following))) return;
    const { ruling } = await rpc("TournamentService/VoidMatches", { ...request, order: order(reason.value) });
    return `It is void, by ruling ${ruling.number}${ruling.replay ? ", and is being played again" : ""}.`;
  });

  onSubmit("undo", async ({ ruling: { valueAsNumber: number } }) => {
    const { rulings = [] } = await rpc("TournamentService/ListRulings", {});
    const ruling = rulings.find((each) => each.number === number && each.kind === "void");
    if (!ruling) throw new Error(`no ruling that voids a match has the number ${number}`);
    const following = [
      `It voided ${ruling.subject}, for this reason: ${ruling.reason}`,
      ruling.replay ? "What it voided counts again, and what was played in its place is void" : "What it voided counts again",
    ];
    if (!(await ask(`Undo ruling ${number}?`, following))) return;
    await rpc("TournamentService/UndoRuling", { number, order: order() });
    return "It is undone.";
  });

  onSubmit("privacy", async (_, pressed) => {
    const { id, name, private: isPrivate } = status.league;
    if (pressed === "delete") {
      if (!(await ask(`Delete ${name} for good?`, ["Its links, uploads, matches and grades are lost", "This cannot be undone"]))) return;
      await rpc("TournamentService/DeleteTournament", { tournament: id, order: order() });
      location.assign("/");
      return "The league is deleted.";
    }
    const shown = `Anyone will see its results and replays, under these names: ${entrants.map((entrant) => entrant.name).join(", ")}`;
    if (isPrivate && !(await ask(`Make ${name} public?`, [shown]))) return;
    await rpc("TournamentService/Publish", { name: id, undo: !isPrivate, order: order() });
    return "Done.";
  });

  async function downloadCode(tell) {
    tell("Fetching the code.");
    const parts = [];
    for await (const { content } of api.stream("LeagueService/DownloadLeague", { league }, { token })) parts.push(new Blob([decoded(content)]));
    return save(`${status.league.name} code.zip`, parts);
  }

  onSubmit("grades", async ({ gradebook: { files: [file] }, column }, pressed, tell) => {
    if (pressed === "code") return downloadCode(tell);
    const given = [...byId("points").getElementsByTagName("input")].filter(({ value }) => value);
    const points = Object.fromEntries(given.map((input) => [input.dataset.anchor, input.valueAsNumber]));
    const { csv, notes = [] } = await patiently("GetGrades", { points, gradebook: file && (await sheet(file)), column: column.value });
    return [save(file ? `filled ${file.name}` : `${status.league.name} grades.csv`, [decoded(csv)]), ...notes.map(withStop)];
  });

  const exactly = (name) => `entrant:${name}`;

  onSubmit("visit", async () => {
    const entrant = chosenEntrant();
    const following = entrant.removed ? ["Their results count again", "Each member gets a new link"] : ["Each member's old link stops working", "Their uploads and rating stay"];
    if (await ask(`Invite ${whose(entrant)} again?`, following)) return invite({ entrants: [exactly(entrant.name)] });
  });

  onSubmit("extend", ({ time }, pressed) => edit(`Change the deadline of ${whose(chosenEntrant())}?`, { entrant: exactly(chosen), closesAt: closesAt(time, pressed) }));

  onSubmit("upload", async ({ file: { files: [file] } }, _, tell) => {
    const entrant = chosenEntrant();
    const theirs = (method, request) => patiently(method, { entrant: exactly(entrant.name), ...request });
    const { mayUpload } = await theirs("GetEntrant");
    const following = [
      `If ${file.name} is accepted, it plays for them`,
      !mayUpload && "Their deadline has passed, so it is marked late, and the table is not final until it has been rated",
    ];
    if (!(await ask(`Upload for ${whose(entrant)}?`, following))) return;
    const { status: verdict, reason, late } = await leaguePage.upload(file, theirs, tell, refresh);
    if (verdict !== "accepted") throw new Error(`the upload for ${whose(entrant)} was rejected: ${reason}`);
    return `The upload for ${whose(entrant)} was accepted${late ? ", and is marked late" : ""}.`;
  });

  onSubmit("remove", async ({ reason }) => {
    const entrant = chosenEntrant();
    const following = ["Their links stop working, and show them your reason", "Every match in which they had a seat stops counting"];
    if (!(await ask(`Disqualify ${whose(entrant)}?`, following))) return;
    await patiently("RemoveEntrant", { entrant: exactly(entrant.name), reason: reason.value });
    return "They are disqualified.";
  });

  // Signing in and out

  function refuse(error) {
    const isOfToken = error.code === "unauthenticated" || token.startsWith("entrant_");
    if (isOfToken) sessionStorage.removeItem(OPERATOR_TOKEN);
    for (const box of document.getElementsByTagName("dialog")) box.close();
    byId("own").hidden = true;
    byId("sign-in").hidden = !isOfToken && error.code !== "permission_denied";
    byId("refusal").hidden = false;
    byId("refusal").textContent = isOfToken ? "That is not this server's operator token. Give the one in its SHOWRING_OPERATOR_TOKEN." : sentence(error.message);
  }

  byId("sign-in").addEventListener("submit", (event) => {
    event.preventDefault();
    sessionStorage.setItem(OPERATOR_TOKEN, fieldsOf("sign-in").token.value.trim());
    location.reload();
  });
  byId("sign-out").addEventListener("click", () => {
    sessionStorage.removeItem(OPERATOR_TOKEN);
    location.reload();
  });
  byId("filter").addEventListener("input", showEntrants);
  byId("filter").addEventListener("submit", (event) => event.preventDefault());
  if (token) leaguePage.follow(refresh).catch(refuse);
  else byId("sign-in").hidden = false;
})();
