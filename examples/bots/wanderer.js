#!/usr/bin/env node
// A bot for any game, on the line protocol. It picks at random, but never stands still if it can do more.
// Try it with: showring check-bot fetch "exec:node wanderer.js"

const { createHash } = require("node:crypto");
const { createInterface } = require("node:readline");

const IDLE = new Set(["stop", "skip", "pass", "done"]);
let seed = "";

// Drawing from bot_seed, and not from Math.random, makes its matches repeatable.
function below(bound) {
  const hash = createHash("sha256").update(seed).digest();
  seed = hash.toString("hex");
  return hash.readUInt32BE() % bound;
}

function act({ legal }) {
  const active = legal.filter((action) => !IDLE.has(action));
  const choices = active.length ? active : legal;
  return choices[below(choices.length)];
}

// Standard output is for answers alone. Whatever goes to console.error is kept as the bot's log.
createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "hello") console.log("ready");
  else if (message.type === "start") seed = message.bot_seed;
  else if (message.type === "act") console.log(act(message));
});
