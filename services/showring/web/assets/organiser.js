// What the organiser's page shows. The operator token comes from its form or the address's fragment, and only this tab keeps it.
"use strict";
const organiserPage = (() => {
  const { html } = showring;
  const { OPERATOR_TOKEN, byId, sentence, when, deadline, ordinal, shownElo, soft, update } = leaguePage;
  const { league } = byId("organiser").dataset;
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
  const tag = (text, kind = "") => html("span", { class: `tag ${kind}` }, text);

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
    removed: (entrant) => entrant.removed,
  };

  function standing(entrant) {
    const { status: verdict, reason, late, closesAt, forfeits, sameAs, likeBuiltIn } = entrant;
    const kind = { accepted: "complete", rejected: "failed", removed: "failed" }[verdict];
    const notes = [
      reason,
      isExtended(entrant) && (closesAt ? `extended to ${when(closesAt)}` : "has no deadline"),
      forfeits && counted(forfeits, "forfeit"),
      sameAs && `has the same files or moves as ${sameAs.join(", ")}`,
      likeBuiltIn && `moves as ${likeBuiltIn.bot} does ${Math.round(100 * (likeBuiltIn.share ?? 0))}% of the time`,
    ];
    const lines = notes.filter(Boolean).map((note) => html("p", { class: "soft" }, sentence(note)));
    return [tag(verdict === "nothing" ? "nothing yet" : verdict, kind), " ", late && tag("late", "failed"), ...lines];
  }

  function cells(entrant, rating) {
    const { name, members, uploads, uploadedAt } = entrant;
    const opener = html("button", { type: "button", "aria-haspopup": "dialog", onclick: () => openEntrant(name) }, html("bdi", {}, whose(entrant)));
    const line = (text) => html("p", { class: "soft" }, html("bdi", {}, text));
    return [
      html("th", { scope: "row" }, opener, members && line(`${members[0].team || members[0].rosterId} · ${name}`)),
      html("td", { class: "number" }, rating?.matches ? shownElo(rating.elo) : "–", rating?.place && line(ordinal(rating.place))),
      html("td", { class: "roomy" }, String(uploads ?? 0), uploadedAt && line(when(uploadedAt))),
      html("td", {}, standing(entrant)),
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
      if (!rows.has(entrant.name)) rows.set(entrant.name, html("tr"));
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
    const member = (each) => html("p", {}, members.length > 1 && html("bdi", {}, each.name), " ", soft([each.rosterId, each.email].filter(Boolean).join(" · ")));
    const playing = version && html("p", {}, `${counted(uploads, "upload")}. Version `, html("code", {}, version), ` came on ${when(uploadedAt)}.`);
    byId("one-name").textContent = whose(entrant);
    const alias = members.length > 0 && html("p", {}, "Others see them as ", html("bdi", {}, name), ".");
    update(byId("one-about"), entrant, () => html("div", {}, members.map(member), alias, playing, standing(entrant)));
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
    const points = (anchor) => html("label", {}, `Points for ${anchor}`, html("input", { type: "number", step: "any", "data-anchor": anchor }));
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

  const shown = () => ({ status, entrants, terms: shownTerms });
  return { token, rpc, call, patiently, fieldsOf, dialog, counted, whose, KINDS, shown, chosenEntrant, refresh, refuse };
})();
