// From the referee's messages to the turns that `act` is given.

import { createHash } from "node:crypto";
import { Engine } from "./state.mjs";

export class Turns {
  // Gives a turn if the message asks for an action.
  read(message) {
    if (message.type === "hello") {
      this.hello = message;
      this.engine = new Engine(message);
    }
    if (message.type === "start") {
      this.history = [];
      this.random = seeded(message.bot_seed);
    }
    if (message.type !== "act") return null;
    this.history = [...this.history, ...message.since];
    const { engine, history, random } = this;
    const view = JSON.stringify(message.view); // A copy, since the bot may change its own.
    const sample = () => engine.sample(JSON.parse(view), message.seat, String(random()));
    engine.forget();
    return { ...this.hello, ...message, history, random, engine, sample };
  }
}

// Numbers from 0 up to 1. Unlike Math.random, they are the same whenever a match is played again.
function seeded(seed) {
  let state = createHash("sha256").update(seed).digest().readUInt32BE();
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}
