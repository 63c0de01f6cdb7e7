// The game's engine, through `showring simulate`. It is another process, so `await` whatever asks it.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

// A match at one moment, from `await turn.sample()`. It lasts until the bot has answered.
export class State {
  #engine;
  #facts;

  constructor(engine, facts) {
    this.#engine = engine;
    this.#facts = facts;
  }

  // The seat to act, or null when the match is over.
  toAct() { return this.#facts.to_act; }
  legalActions() { return [...this.#facts.legal]; }
  scores() { return [...this.#facts.scores]; }
  // Only a match that is over has these.
  ranks() { return this.#facts.ranks; }
  // A copy that plays on by itself, with the same guesses.
  clone() { return new State(this.#engine, this.#facts); }

  // Makes the actions in order. If one is illegal, it throws and changes nothing.
  async apply(...actions) { this.#facts = await this.#ask({ type: "apply", actions }); }
  async view(seat) { return (await this.#ask({ type: "view", seat })).view; }
  async greedyAction() { return (await this.#ask({ type: "greedy" })).action; }

  // The mean `scores` and `shares` by seat, after playing on `count` times, for at most `steps` actions.
  // The policy is "random" or "greedy". Playouts with the same `seed` meet the same luck.
  playout(count, policy, steps, seed) { return this.#ask({ type: "playout", count, policy, steps, seed }); }

  #ask(request) { return this.#engine.ask({ ...request, state: this.#facts.state }); }
}

export class Engine {
  #hello;
  #child;
  #answers;
  #started;

  constructor(hello) { this.#hello = hello; }

  // The first request starts it, if nothing has before.
  start() {
    if (this.#child) return this.#started;
    this.#child = spawn("showring", ["simulate"], { stdio: ["pipe", "pipe", "inherit"] });
    this.#answers = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
    this.#started = this.#exchange(this.#hello);
    return this.#started;
  }

  async ask(request) {
    await this.start();
    return this.#exchange(request);
  }

  async sample(view, seat, seed) { return new State(this, await this.ask({ type: "sample", view, seat, seed })); }

  // Drops every state. Later requests queue behind this one, so it needs no `await`.
  forget() { if (this.#child) this.ask({ type: "forget" }); }
  stop() { this.#child?.stdin.end(); }

  async #exchange(request) {
    this.#child.stdin.write(`${JSON.stringify(request)}\n`);
    const { value } = await this.#answers.next();
    const answer = value ? JSON.parse(value) : { error: "it has ended" };
    if (answer.error) throw new Error(`showring simulate: ${answer.error}`);
    return answer;
  }
}
