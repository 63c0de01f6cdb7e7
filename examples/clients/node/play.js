// Plays a live match at random against `greedy`, knowing nothing but the .proto files.
//
//   npm ci
//   node play.js 127.0.0.1:7460 fetch
//
// It prints the match's id and result as JSON. SHOWRING_TOKEN is sent if it is set.
import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const [address, game] = process.argv.slice(2);
if (!game) {
  console.error("usage: node play.js HOST:PORT GAME");
  process.exit(2);
}

const protos = fileURLToPath(new URL("../../../protos", import.meta.url));
const definition = protoLoader.loadSync("showring/v1/engine.proto", {
  includeDirs: [protos],
  defaults: true,
  longs: Number,
});
const { EngineService } = grpc.loadPackageDefinition(definition).showring.v1;
const engine = new EngineService(address, grpc.credentials.createInsecure(), {
  "grpc.enable_http_proxy": 0,
  "grpc.max_reconnect_backoff_ms": 1000,
});
const metadata = new grpc.Metadata();
if (process.env.SHOWRING_TOKEN) metadata.set("authorization", `Bearer ${process.env.SHOWRING_TOKEN}`);

// Your bot goes here. `position` follows the game's JSON Schema, which ListGames gives.
function choose(position, legalActions) {
  return legalActions[Math.floor(Math.random() * legalActions.length)];
}

// Every call is safe to repeat. A failure with no reason is not the server's own answer.
async function patiently(attempt) {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      const away = error.code === grpc.status.UNAVAILABLE || error.metadata?.get("showring-reason").length === 0;
      if (!away || tries === 30) throw error;
      await pause(500);
    }
  }
}

const history = [];

async function playSeat(seatToken) {
  const stream = engine.Play(metadata);
  stream.write({ join: { seatToken, fromStep: history.length } });
  let answered = -1;
  for await (const { view, refusal } of stream) {
    if (refusal) {
      if (refusal.reason === "MATCH_OVER") continue;
      throw new Error(`${refusal.reason}: ${refusal.message}`);
    }
    history.push(...view.moves);
    if (view.result) return view;
    if (view.legalActions.length > 0 && view.step > answered) {
      answered = view.step;
      stream.write({ move: { step: view.step, action: choose(JSON.parse(view.viewJson), view.legalActions) } });
    }
  }
}

try {
  const request = { requestId: randomUUID(), setup: { game }, players: [{ client: "node" }, { bot: "greedy" }] };
  const { tickets } = await patiently(() => promisify(engine.CreateLiveMatch).call(engine, request, metadata));
  const last = await patiently(() => playSeat(tickets[0].seatToken));
  console.log(JSON.stringify({ match: last.matchId, seat: last.seat, steps: history.length, ...last.result }));
} catch (error) {
  console.error(error.details ?? error.message);
  process.exitCode = 1;
} finally {
  engine.close();
}
