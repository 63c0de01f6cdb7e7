// A match at one moment, from turn.sample(). It lasts until the bot has answered.
#pragma once
#include <memory>

#include "engine.hpp"

// Each seat's mean score, and the mean share of its opponents that it is ahead of.
struct Means {
    std::vector<double> scores, shares;
};

class State {
public:
    static State sample(Engine& engine, const Json& view, int seat, const std::string& seed) {
        const std::string guess = field("view", view.source) + field("seat", seat) + field("seed", Json::quote(seed));
        return State(engine, engine.ask(R"({"type":"sample")" + guess + "}"));
    }

    // The seat to act, or -1 when the match is over.
    int to_act() const { return (*facts)["to_act"].number(-1); }
    std::vector<double> scores() const { return (*facts)["scores"].numbers(); }
    // Empty until the match is over.
    std::vector<double> ranks() const { return (*facts)["ranks"].numbers(); }
    Json view(int seat) const { return ask("view", field("seat", seat))["view"]; }
    std::string greedy_action() const { return ask("greedy", "")["action"].text; }
    // A copy that plays on by itself, with the same guesses. Any copy does.
    State clone() const { return *this; }

    std::vector<std::string> legal_actions() const {
        std::vector<std::string> legal;
        for (const Json& action : (*facts)["legal"].items) legal.push_back(action.text);
        return legal;
    }

    // Makes an action. If it is illegal, this throws std::invalid_argument and changes nothing.
    void apply(const std::string& action) {
        facts = std::make_shared<Json>(ask("apply", field("actions", "[" + Json::quote(action) + "]")));
    }

    // Plays on `count` times with the policy "random" or "greedy", to the end or for at most `steps` actions.
    // Playouts with the same seed meet the same luck.
    Means playout(int count, const std::string& policy, int steps = -1, int seed = -1) const {
        std::string fields = field("count", count) + field("policy", Json::quote(policy));
        if (steps >= 0) fields += field("steps", steps);
        if (seed >= 0) fields += field("seed", seed);
        const Json answer = ask("playout", fields);
        return {answer["scores"].numbers(), answer["shares"].numbers()};
    }

private:
    Engine* engine;
    std::shared_ptr<const Json> facts;

    State(Engine& engine, Json facts) : engine(&engine), facts(std::make_shared<Json>(std::move(facts))) {}

    static std::string field(const std::string& key, const std::string& json) { return ",\"" + key + "\":" + json; }
    static std::string field(const std::string& key, int number) { return field(key, std::to_string(number)); }

    Json ask(const std::string& type, const std::string& fields) const {
        return engine->ask("{\"type\":\"" + type + "\"" + field("state", (*facts)["state"].text) + fields + "}");
    }
};
