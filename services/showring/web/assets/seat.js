// A seat in a live match, and the calls that its holder can make. All that it needs is in a link's fragment.
"use strict";
class Seat {
  static IDLE_SECONDS = { alone: 7200, withFriends: 86400 };

  /** `party` is a secret that friends share, so that they can find each other's rematch. It is empty with only bots.
   * While `invited`, the token is only an invitation to the seat. */
  constructor(token, party = "", invited = false) {
    this.token = token;
    this.invited = invited;
    this.party = party;
    this.match = token.split("-")[0];
  }

  static fromFragment(fragment) {
    const given = new URLSearchParams(fragment.slice(1));
    const token = given.get("seat") ?? given.get("invitation");
    return token === null ? null : new Seat(token, given.get("party") ?? "", !given.has("seat"));
  }

  get fragment() {
    return `#${new URLSearchParams({ [this.invited ? "invitation" : "seat"]: this.token, ...(this.party && { party: this.party }) })}`;
  }

  static call(method, request) {
    return api.patiently(() => api.call(`EngineService/${method}`, request));
  }

  /** Creates a match, and gives its people's seats by number. The same `requestId` gives the same match. */
  static async create(request, party, requestId = api.secret()) {
    const idleSeconds = party ? Seat.IDLE_SECONDS.withFriends : Seat.IDLE_SECONDS.alone;
    const invite = Boolean(party);
    const { tickets } = await Seat.call("CreateLiveMatch", { ...request, requestId, idleSeconds, keepOrder: true, invite });
    return new Map(tickets.map(({ seat = 0, seatToken }) => [seat, new Seat(seatToken, party, invite)]));
  }

  /** The seat itself. An invitation serves the first browser to bring it, which keeps its request to come back with. */
  async claimed() {
    if (!this.invited) return this;
    const requestId = localStorage.getItem(this.token) ?? api.secret();
    localStorage.setItem(this.token, requestId);
    const { seatToken } = await Seat.call("ClaimSeat", { invitation: this.token, requestId });
    return new Seat(seatToken, this.party);
  }

  /** Starts a match from seat `own`, and keeps the others' links in this tab until they are needed no more. */
  static async start(request, own) {
    const seats = await Seat.create(request, request.players.filter(({ client }) => client).length > 1 ? api.secret() : "");
    const others = [...seats].filter(([number]) => number !== own).map(([number, seat]) => [number, seat.fragment]);
    const seat = await seats.get(own).claimed();
    if (others.length) sessionStorage.setItem(seat.token, JSON.stringify(others));
    return seat;
  }

  /** The number and fragment of each seat that this tab invited, less those that have `joined`, which it forgets. */
  invitations(joined) {
    const waiting = JSON.parse(sessionStorage.getItem(this.token) ?? "[]").filter(([number]) => !joined(number));
    if (waiting.length) sessionStorage.setItem(this.token, JSON.stringify(waiting));
    else sessionStorage.removeItem(this.token);
    return waiting;
  }

  /** One try, so that nothing that the player asked for happens long afterwards. */
  ask(method, request = {}) {
    return api.call(`EngineService/${method}`, { seatToken: this.token, ...request });
  }

  /** A branch at `step`. The match that it leaves is aborted, or it would wait for us and seal the branch's replay. */
  async undo(step) {
    const seatTokens = [this.token];
    const [branch] = (await Seat.create({ fromMatch: this.match, fromStep: step, seatTokens }, "")).values();
    await Seat.call("AbortLiveMatch", { matchId: this.match, seatTokens }).catch((error) => {
      if (error.reason !== "MATCH_OVER") throw error;
    });
    return branch;
  }

  get rematchId() {
    return `${this.party} ${this.match}`;
  }

  /** Whether a friend has begun the rematch. */
  async hasRematch() {
    for await (const _ of api.stream("EngineService/ListLiveMatches", { requestId: this.rematchId })) return true;
    return false;
  }

  /** A new deal, with everyone a seat earlier. Friends all make the very same request, and so get one match. */
  async rematch(setup, players, own) {
    const request = { setup, players: [...players.slice(1), players[0]] };
    const seats = await Seat.create(request, this.party, this.party ? this.rematchId : api.secret());
    return seats.get((own + players.length - 1) % players.length).claimed();
  }
}
