import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON value, as in view.get("players").get(0).get("at").text(). A missing key gives a null value. */
final class Json {
    final List<Json> items = new ArrayList<>();
    final Map<String, Json> fields = new LinkedHashMap<>();
    /** An object, as it was written. */
    String source;
    private String text;

    Json get(String key) { return fields.containsKey(key) ? fields.get(key) : new Json(); }
    Json get(int index) { return items.get(index); }
    boolean isNull() { return text == null; }
    String text() { return text; }
    double number() { return Double.parseDouble(text); }
    double number(double otherwise) { return isNull() ? otherwise : number(); }
    boolean flag() { return "true".equals(text); }

    double[] numbers() {
        double[] numbers = new double[items.size()];
        for (int index = 0; index < numbers.length; index++) numbers[index] = get(index).number();
        return numbers;
    }

    /** A text as a JSON string. */
    static String quote(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter == '"' || letter == '\\') json.append(String.format("\\u%04x", (int) letter));
            else json.append(letter);
        }
        return json.append('"').toString();
    }

    /** Reads well-formed JSON, which is all that Showring sends. */
    static Json parse(String line) { return new Reader(line).value(); }

    private static final class Reader {
        private final String line;
        private int at;

        Reader(String line) { this.line = line; }

        Json value() {
            Json json = new Json();
            json.text = "";
            char first = peek();
            int start = at;
            if (first == '{') {
                for (at++; peek() != '}'; ) json.fields.put(string(), value());
                json.source = line.substring(start, ++at);
            } else if (first == '[') {
                for (at++; peek() != ']'; ) json.items.add(value());
                at++;
            } else if (first == '"') {
                json.text = string();
            } else {
                while (",]} ".indexOf(line.charAt(at)) < 0) at++;
                json.text = first == 'n' ? null : line.substring(start, at);
            }
            return json;
        }

        private char peek() {
            while (",: \t".indexOf(line.charAt(at)) >= 0) at++;
            return line.charAt(at);
        }

        private String string() {
            StringBuilder text = new StringBuilder();
            for (at++; line.charAt(at) != '"'; at++) {
                if (line.charAt(at) != '\\') {
                    text.append(line.charAt(at));
                } else if (line.charAt(++at) == 'u') {
                    text.append((char) Integer.parseInt(line.substring(at + 1, at + 5), 16));
                    at += 4;
                } else {
                    text.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(line.charAt(at))));
                }
            }
            at++;
            return text.toString();
        }
    }
}
