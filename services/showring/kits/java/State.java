import java.util.ArrayList;
import java.util.List;

/** A match at one moment, from turn.sample(). It lasts until the bot has answered. */
final class State {
    /** Each seat's mean score, and the mean share of its opponents that it is ahead of. */
    record Means(double[] scores, double[] shares) {}

    private final Engine engine;
    private Json facts;

    State(Engine engine, Json facts) {
        this.engine = engine;
        this.facts = facts;
    }

    /** The seat to act, or -1 when the match is over. */
    int toAct() { return (int) facts.get("to_act").number(-1); }
    double[] scores() { return facts.get("scores").numbers(); }
    /** Empty until the match is over. */
    double[] ranks() { return facts.get("ranks").numbers(); }
    Json view(int seat) { return engine.ask("view", "state", number(), "seat", seat).get("view"); }
    String greedyAction() { return engine.ask("greedy", "state", number()).get("action").text(); }

    /** A copy that plays on by itself, with the same guesses. */
    @Override
    public State clone() { return new State(engine, facts); }

    List<String> legalActions() {
        List<String> legal = new ArrayList<>();
        for (Json action : facts.get("legal").items) legal.add(action.text());
        return legal;
    }

    /** Makes the actions in order. If one is illegal, it throws IllegalArgumentException and changes nothing. */
    void apply(String... actions) {
        List<String> quoted = new ArrayList<>();
        for (String action : actions) quoted.add(Json.quote(action));
        facts = engine.ask("apply", "state", number(), "actions", quoted);
    }

    /** Plays to the end `count` times, with the policy "random" or "greedy". */
    Means playout(int count, String policy) {
        return means(engine.ask("playout", "state", number(), "count", count, "policy", Json.quote(policy)));
    }

    /** The same for at most `steps` actions. Playouts with the same seed meet the same luck. */
    Means playout(int count, String policy, int steps, int seed) {
        return means(engine.ask(
            "playout", "state", number(), "count", count, "policy", Json.quote(policy), "steps", steps, "seed", seed));
    }

    private String number() { return facts.get("state").text(); }
    private static Means means(Json answer) { return new Means(answer.get("scores").numbers(), answer.get("shares").numbers()); }
}
