// A searching bot: it tries each action, lets `greedy` play on from there, and keeps what leads best.

const STEPS = 16; // The actions in a playout.
const TRUST = 0.1; // The points by which another action must beat greedy's own.

export async function search(turn) {
  const deadline = performance.now() + turn.time_left * 500;
  const start = await turn.sample();
  const usual = await start.greedyAction();

  // Greedy's action and the others, the best first, as far as half of the time allows.
  async function ranked(others, playouts) {
    const seed = Math.floor(turn.random() * 1e9); // All meet the same luck, so that it cancels out.
    const rated = [];
    for (const action of [usual, ...others]) {
      const state = start.clone();
      await state.apply(action);
      const { scores } = await state.playout(playouts, "greedy", STEPS, seed);
      const [own] = scores.splice(turn.seat, 1);
      rated.push({ action, lead: own - Math.max(...scores) + (action === usual ? TRUST : 0) });
      if (performance.now() > deadline) break;
    }
    return rated.sort((one, other) => other.lead - one.lead).map(({ action }) => action);
  }

  const others = turn.legal.filter((action) => action !== usual && isWorthTrying(turn, action));
  if (!others.length) return usual;
  const glance = await ranked(others, 4);
  if (glance[0] === usual) return usual;
  // The best of many was partly lucky, so the first few are tried again, more thoroughly.
  return (await ranked(glance.filter((action) => action !== usual).slice(0, 3), 16))[0];
}

// Forever Home has a great many places for a dog, so that choice is left to greedy.
function isWorthTrying(turn, action) {
  return turn.game !== "forever-home" || !/^(dog|draft|move) /.test(action);
}
