// Run this with `node --test`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { act } from "./bot.mjs";
import { Turns } from "./turns.mjs";

test("it answers each saved position with a legal action", async (context) => {
  const lines = readFileSync(new URL("positions.jsonl", import.meta.url), "utf8").trim();
  const turns = new Turns();
  context.after(() => turns.engine.stop());
  for (const line of lines.split("\n")) {
    const turn = turns.read(JSON.parse(line));
    if (turn) assert.ok(turn.legal.includes(await act(turn)), line);
  }
});
