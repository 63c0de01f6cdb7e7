import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** What the bot knows when it is asked for an action. */
final class Turn {
    String game;
    int seat, players;
    double timeLeft;
    Json view, options, components, params;
    final List<String> legal = new ArrayList<>();
    /** Each action so far, as [seat, text]. */
    final List<Json> history = new ArrayList<>();
    /** Seeded for this match and seat, so that the match can be played again. */
    Random random;
    Engine engine;

    /** A state that agrees with the view. Each call guesses the secrets and the future luck anew. */
    State sample() {
        return new State(engine, engine.ask("sample", "view", view.source, "seat", seat, "seed", random.nextInt()));
    }

    /** Takes in one of the referee's messages, and gives its type. */
    String read(String line) {
        Json message = Json.parse(line);
        String type = message.get("type").text();
        if (type.equals("hello")) {
            game = message.get("game").text();
            players = (int) message.get("players").number();
            options = message.get("options");
            components = message.get("components");
            params = message.get("params");
            engine = new Engine(line);
        } else if (type.equals("start")) {
            seat = (int) message.get("seat").number();
            random = new Random(message.get("bot_seed").text().hashCode());
            history.clear();
        } else if (type.equals("act")) {
            view = message.get("view");
            timeLeft = message.get("time_left").number();
            history.addAll(message.get("since").items);
            engine.forget();
            legal.clear();
            for (Json action : message.get("legal").items) legal.add(action.text());
        }
        return type;
    }

    /** The legal action that is worth most, chosen at random among equals. */
    String best(ToDoubleFunction<String> worth) {
        String best = null;
        double most = 0;
        for (String action : legal) {
            double value = worth.applyAsDouble(action) + random.nextDouble() / 1e6;
            if (best == null || value > most) {
                best = action;
                most = value;
            }
        }
        return best;
    }
}
