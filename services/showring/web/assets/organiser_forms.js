// What each form of the organiser's page does: it says what will follow, asks, acts, and tells the outcome.
"use strict";
(() => {
  const { html } = showring;
  const { byId, withStop, sentence, when, deadline, encoded } = leaguePage;
  const { token, rpc, call, patiently, fieldsOf, dialog, counted, whose, KINDS, shown, chosenEntrant, refresh, refuse } = organiserPage;
  const { league, mostSheetBytes } = byId("organiser").dataset;

  // Asking, doing and saving

  /** Whether the organiser agrees, having read what follows. */
  function ask(question, following) {
    byId("asked").textContent = question;
    byId("following").replaceChildren(...following.filter(Boolean).map((text) => html("li", {}, withStop(text))));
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
      const paragraphs = [lines].flat().map((line) => html("p", {}, line));
      form.querySelector(".outcome").replaceChildren(html("div", { class: `notice ${kind}`, tabindex: 0 }, paragraphs));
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
    const link = html("a", { href: URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" })), download: fileName }, fileName);
    link.click();
    return html("span", {}, "Downloaded as ", link, ".");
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
    return [`${counted(invitations.length, "link")} made. Send each person only their own.`, save(`${shown().status.league.name} links.csv`, [decoded(csv)]), ...told];
  }

  const closesAt = (time, pressed) => (pressed === "lift" ? 0 : new Date(time.value).getTime() / 1000);

  const order = (reason = "") => ({ reason, by: "the organiser's page", requestId: api.secret() });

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
    const isKnown = shown().entrants.some(({ name }) => name === invitations[0].entrant);
    if (isKnown) throw new Error(`${entrant.value} is invited already. To replace their link, choose their name under Entrants`);
    return invite(request);
  });

  onSubmit("deadline", async ({ time }, pressed) => {
    if (pressed !== "close") return edit(shown().status.state === "open" ? "Change the deadline?" : "Reopen the league?", { closesAt: closesAt(time, pressed) });
    const lacking = shown().entrants.filter(KINDS.lacking).length;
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
    const changed = [...fields].filter(({ name, value }) => name && value && value !== String(shown().terms[name]));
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
    const request = { selector: { matches: [id], tournament: shown().status.league.id }, replay: replay.checked };
    await rpc("TournamentService/VoidMatches", { ...request, preview: true });
    const following = [
      `The match of ${seats.map(({ name }) => name).join(" against ")}, played on ${when(playedAt)}, stops counting`,
      replay.checked ? "The same versions play it again, on the same deal" : "The league plays more only if its ratings then need it",
      shown().status.final && "The final table may change",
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
    const { id, name, private: isPrivate } = shown().status.league;
    if (pressed === "delete") {
      if (!(await ask(`Delete ${name} for good?`, ["Its links, uploads, matches and grades are lost", "This cannot be undone"]))) return;
      await rpc("TournamentService/DeleteTournament", { tournament: id, order: order() });
      location.assign("/");
      return "The league is deleted.";
    }
    const names = `Anyone will see its results and replays, under these names: ${shown().entrants.map((entrant) => entrant.name).join(", ")}`;
    if (isPrivate && !(await ask(`Make ${name} public?`, [names]))) return;
    await rpc("TournamentService/Publish", { name: id, undo: !isPrivate, order: order() });
    return "Done.";
  });

  async function downloadCode(tell) {
    tell("Fetching the code.");
    const parts = [];
    for await (const { content } of api.stream("LeagueService/DownloadLeague", { league }, { token })) parts.push(new Blob([decoded(content)]));
    return save(`${shown().status.league.name} code.zip`, parts);
  }

  onSubmit("grades", async ({ gradebook: { files: [file] }, column }, pressed, tell) => {
    if (pressed === "code") return downloadCode(tell);
    const given = [...byId("points").getElementsByTagName("input")].filter(({ value }) => value);
    const points = Object.fromEntries(given.map((input) => [input.dataset.anchor, input.valueAsNumber]));
    const { csv, notes = [] } = await patiently("GetGrades", { points, gradebook: file && (await sheet(file)), column: column.value });
    return [save(file ? `filled ${file.name}` : `${shown().status.league.name} grades.csv`, [decoded(csv)]), ...notes.map(withStop)];
  });

  const exactly = (name) => `entrant:${name}`;

  onSubmit("visit", async () => {
    const entrant = chosenEntrant();
    const following = entrant.removed ? ["Their results count again", "Each member gets a new link"] : ["Each member's old link stops working", "Their uploads and rating stay"];
    if (await ask(`Invite ${whose(entrant)} again?`, following)) return invite({ entrants: [exactly(entrant.name)] });
  });

  onSubmit("extend", ({ time }, pressed) => edit(`Change the deadline of ${whose(chosenEntrant())}?`, { entrant: exactly(chosenEntrant().name), closesAt: closesAt(time, pressed) }));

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
    if (!(await ask(`Remove ${whose(entrant)}?`, following))) return;
    await patiently("RemoveEntrant", { entrant: exactly(entrant.name), reason: reason.value });
    return "They are removed.";
  });
})();
