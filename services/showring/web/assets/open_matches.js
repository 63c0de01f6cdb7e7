// The seats that this browser has played lately. It lists those that are open, and knows where each Undo led.
"use strict";
const openMatches = (() => {
  const KEY = "seats";
  const MOST = 30;
  const PAST_EVERY_MOVE = 2 ** 31 - 1;

  // A browser may refuse storage. Playing needs none.
  /** @returns {{ token: string, party: string, title: string, undone: string[], over?: boolean }[]} */
  function read() {
    try {
      return JSON.parse(localStorage.getItem(KEY)) ?? [];
    } catch {
      return [];
    }
  }

  function write(seats) {
    const openFirst = seats.toSorted((a, b) => Number(a.over ?? false) - Number(b.over ?? false));
    try {
      localStorage.setItem(KEY, JSON.stringify(openFirst.slice(0, MOST)));
    } catch {}
  }

  /** Puts a seat first. `left` is the one that it was branched from by Undo. */
  function keep({ token, party }, title, left = null) {
    const same = (kept) => kept.token === (left?.token ?? token);
    const undone = [...(read().find(same)?.undone ?? []), ...(left ? [left.token] : [])];
    write([{ token, party, title, undone }, ...read().filter((kept) => !same(kept))]);
  }

  function close(token) {
    write(read().map((kept) => (kept.token === token ? { ...kept, over: true } : kept)));
  }

  /** The seat that Undo has made of this one, or else this one. */
  function latest(seat) {
    const kept = read().find(({ undone }) => undone.includes(seat.token));
    return kept ? new Seat(kept.token, kept.party) : seat;
  }

  async function item({ token, party, title }) {
    const { html } = showring;
    const seat = new Seat(token, party);
    const found = await seat.ask("GetView", { fromStep: PAST_EVERY_MOVE }).catch((error) => {
      if (["NOT_FOUND", "MATCH_OVER"].includes(error.reason)) close(token);
    });
    if (found?.view.result) close(token);
    if (!found || found.view.result) return null;
    const { match, view } = found;
    const rivals = playersNames(match.players).filter((_, number) => number !== view.seat);
    const begun = new Date(1000 * match.startedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return html("li", {},
      html("a", { href: `/play/${match.setup.game}${seat.fragment}` }, `${title} against `, html("bdi", {}, rivals.join(", "))), " ",
      view.legalActions && html("span", { class: "tag running" }, "your turn"), " ",
      html("span", { class: "soft" }, `step ${view.step ?? 0}, begun ${begun}`));
  }

  async function list() {
    const section = document.querySelector(".open-matches");
    const items = (await Promise.all(read().filter(({ over }) => !over).map(item))).filter(Boolean);
    section.querySelector("ul").replaceChildren(...items);
    section.hidden = !items.length;
  }

  for (const type of ["pageshow", "hashchange"]) addEventListener(type, () => location.hash || list());
  return { keep, close, latest };
})();

/** What the pages call a live match's players: a bot by its level, and with its seat if it has a twin. */
function playersNames(players) {
  const levels = JSON.parse(document.querySelector("[data-levels]").dataset.levels);
  const names = players.map(({ name, version }) => (version in levels ? `${levels[version]} bot` : name));
  return names.map((name, seat) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${seat}`));
}
