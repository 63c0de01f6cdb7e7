// A JSON value, as in view["players"][0]["at"].text. A missing key gives a null value.
#pragma once
#include <string>
#include <vector>

struct Json {
    bool is_null = true;
    std::string text;         // A string, or a number or flag as it was written.
    std::string key;          // Its name, if it is one of an object's items.
    std::string source;       // An object, as it was written.
    std::vector<Json> items;  // Those of an array or object.

    const Json& operator[](int index) const { return items.at(index); }
    const Json& operator[](const std::string& name) const {
        static const Json missing;
        for (const Json& item : items)
            if (item.key == name) return item;
        return missing;
    }
    double number(double otherwise = 0) const { return is_null ? otherwise : std::stod(text); }
    bool flag() const { return text == "true"; }

    std::vector<double> numbers() const {
        std::vector<double> found;
        for (const Json& item : items) found.push_back(item.number());
        return found;
    }

    // A text as a JSON string.
    static std::string quote(const std::string& text) {
        std::string json = "\"";
        for (const unsigned char letter : text) {
            if (letter >= ' ' && letter != '"' && letter != '\\') json += letter;
            else json += {'\\', 'u', '0', '0', "012345"[letter / 16], "0123456789abcdef"[letter % 16]};
        }
        return json + '"';
    }

    // Reads well-formed JSON, which is all that Showring sends, and moves `at` past it.
    static Json parse(const char*& at) {
        Json json;
        const char first = peek(at);
        const char* const start = at;
        json.is_null = first == 'n';
        if (first == '{' || first == '[') {
            for (++at; peek(at) != '}' && *at != ']';) {
                std::string name = first == '{' ? string(at) : "";
                json.items.push_back(parse(at));
                json.items.back().key = name;
            }
            ++at;
            if (first == '{') json.source.assign(start, at);
        } else if (first == '"') {
            json.text = string(at);
        } else {
            while (*at != ',' && *at != ']' && *at != '}' && *at != ' ') json.text += *at++;
        }
        return json;
    }

private:
    static char peek(const char*& at) {
        while (*at == ',' || *at == ':' || *at == ' ') ++at;
        return *at;
    }
    static std::string string(const char*& at) {
        std::string text;
        for (++at; *at != '"'; ++at) {
            if (*at != '\\') {
                text += *at;
            } else if (*++at == 'u') {  // Showring escapes only control characters like this.
                text += static_cast<char>(std::stoi(std::string(at + 1, 4), nullptr, 16));
                at += 4;
            } else {
                text += "\"\\/\b\f\n\r\t"[std::string("\"\\/bfnrt").find(*at)];
            }
        }
        ++at;
        return text;
    }
};
