// What the bot knows when it is asked for an action.
#pragma once
#include <cstdint>
#include <memory>

#include "json.hpp"
#include "state.hpp"

struct Turn {
    std::string game;
    int seat = 0, players = 0;
    double time_left = 0;
    Json view, options, components, params;
    std::vector<std::string> legal;
    std::vector<Json> history;  // Each action so far, as [seat, text].
    std::shared_ptr<Engine> engine;

    // A state that agrees with the view. Each call guesses the secrets and the future luck anew.
    State sample() { return State::sample(*engine, view, seat, std::to_string(random() * 1e9)); }

    // A number from 0 up to 1. They are seeded for this match and seat, so that it can be played again.
    double random() {
        state = state * 6364136223846793005u + 1442695040888963407u;
        return (state >> 32) / 4294967296.0;
    }

    // The legal action that is worth most, chosen at random among equals.
    template <class Worth>
    std::string best(Worth worth) {
        std::string chosen;
        double most = 0;
        for (const std::string& action : legal) {
            const double value = worth(action) + random() / 1e6;
            if (chosen.empty() || value > most) {
                chosen = action;
                most = value;
            }
        }
        return chosen;
    }

    // Takes in one of the referee's messages, and gives its type.
    std::string read(const std::string& line) {
        const char* at = line.c_str();
        const Json message = Json::parse(at);
        const std::string type = message["type"].text;
        if (type == "hello") {
            game = message["game"].text;
            players = message["players"].number();
            options = message["options"];
            components = message["components"];
            params = message["params"];
            engine = std::make_shared<Engine>(line);
        } else if (type == "start") {
            seat = message["seat"].number();
            state = 0;
            for (char letter : message["bot_seed"].text) state = state * 131 + letter;
            history.clear();
        } else if (type == "act") {
            view = message["view"];
            time_left = message["time_left"].number();
            for (const Json& step : message["since"].items) history.push_back(step);
            engine->forget();
            legal.clear();
            for (const Json& action : message["legal"].items) legal.push_back(action.text);
        }
        return type;
    }

private:
    std::uint64_t state = 0;
};

// The bot itself, which is in bot.cpp.
std::string act(Turn& turn);
