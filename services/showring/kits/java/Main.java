import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;

/** The line protocol. Standard output is for answers alone, so whatever the bot prints goes to its log. */
public final class Main {
    public static void main(String[] arguments) throws IOException {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        PrintStream answers = new PrintStream(System.out, true, UTF_8);
        System.setOut(System.err);
        Turn turn = new Turn();
        for (String line; (line = questions.readLine()) != null; ) {
            String type = turn.read(line);
            boolean searches = turn.params.get("search").flag();
            if (type.equals("hello")) {
                if (searches) turn.engine.start(); // Now, so that no move pays for it.
                answers.println("ready");
            }
            if (type.equals("act")) answers.println(searches ? Search.act(turn) : Bot.act(turn));
        }
    }
}
