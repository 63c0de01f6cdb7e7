import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A searching bot: it tries each action, lets `greedy` play on from there, and keeps what leads best. */
final class Search {
    /** The actions in a playout. */
    static final int STEPS = 16;
    /** The points by which another action must beat greedy's own. */
    static final double TRUST = 0.1;

    static String act(Turn turn) {
        long deadline = System.nanoTime() + (long) (turn.timeLeft / 2 * 1e9);
        State start = turn.sample();
        String usual = start.greedyAction();
        List<String> actions = new ArrayList<>(List.of(usual));
        for (String action : turn.legal) {
            if (!action.equals(usual) && isWorthTrying(turn, action)) actions.add(action);
        }
        if (actions.size() == 1) return usual;
        List<String> glance = ranked(turn, start, actions, 4, deadline);
        if (glance.get(0).equals(usual)) return usual;
        // The best of many was partly lucky, so the first few are tried again, more thoroughly.
        glance.remove(usual);
        glance.add(0, usual);
        return ranked(turn, start, glance.subList(0, Math.min(4, glance.size())), 16, deadline).get(0);
    }

    /** The actions, the best first, as far as the time allows. Greedy's own is given first. */
    static List<String> ranked(Turn turn, State start, List<String> actions, int playouts, long deadline) {
        int seed = turn.random.nextInt(); // All meet the same luck, so that it cancels out.
        Map<String, Double> leads = new LinkedHashMap<>();
        for (String action : actions) {
            State state = start.clone();
            state.apply(action);
            double[] scores = state.playout(playouts, "greedy", STEPS, seed).scores();
            double rival = Double.NEGATIVE_INFINITY;
            for (int seat = 0; seat < turn.players; seat++) {
                if (seat != turn.seat) rival = Math.max(rival, scores[seat]);
            }
            leads.put(action, scores[turn.seat] - rival + (leads.isEmpty() ? TRUST : 0));
            if (System.nanoTime() - deadline > 0) break;
        }
        List<String> ranked = new ArrayList<>(leads.keySet());
        ranked.sort((one, other) -> Double.compare(leads.get(other), leads.get(one)));
        return ranked;
    }

    /** Forever Home has a great many places for a dog, so that choice is left to greedy. */
    static boolean isWorthTrying(Turn turn, String action) {
        return !turn.game.equals("forever-home") || !List.of("dog", "draft", "move").contains(action.split(" ")[0]);
    }
}
