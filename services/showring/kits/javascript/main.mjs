// The line protocol. Standard output is for answers alone, so log with console.error.

import { createInterface } from "node:readline";
import { act } from "./bot.mjs";
import { search } from "./search.mjs";
import { Turns } from "./turns.mjs";

const turns = new Turns();
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  const turn = turns.read(message);
  if (message.type === "hello") {
    if (message.params.search) await turns.engine.start(); // Now, so that no move pays for it.
    console.log("ready");
  }
  if (turn) console.log(await (turn.params.search ? search(turn) : act(turn)));
}
turns.engine?.stop();
