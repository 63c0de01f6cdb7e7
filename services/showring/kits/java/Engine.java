import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;

/** The pipes to `showring simulate`, which ends when the bot does. State is the way to use it. */
final class Engine {
    private final String hello;
    private Writer requests;
    private BufferedReader answers;

    Engine(String hello) { this.hello = hello; }

    /** The first request starts it, if nothing has before. */
    synchronized void start() {
        if (answers != null) return;
        try {
            Process child = new ProcessBuilder("showring", "simulate").redirectError(ProcessBuilder.Redirect.INHERIT).start();
            requests = child.outputWriter(UTF_8);
            answers = child.inputReader(UTF_8);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        exchange(hello);
    }

    /** The answer to a request. Each of its keys is followed by its value, as JSON. */
    synchronized Json ask(String type, Object... fields) {
        start();
        StringBuilder request = new StringBuilder("{\"type\":").append(Json.quote(type));
        for (int at = 0; at < fields.length; at += 2) {
            request.append(",\"").append(fields[at]).append("\":").append(fields[at + 1]);
        }
        return exchange(request.append('}').toString());
    }

    /** Drops every state. */
    synchronized void forget() {
        if (answers != null) ask("forget");
    }

    private Json exchange(String request) {
        try {
            requests.append(request).append('\n').flush();
            String line = answers.readLine();
            if (line == null) throw new IOException("showring simulate has ended");
            Json answer = Json.parse(line);
            if (answer.get("error").isNull()) return answer;
            throw new IllegalArgumentException("showring simulate: " + answer.get("error").text());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
