// A searching bot: it tries each action, lets `greedy` play on from there, and keeps what leads best.
#pragma once
#include <algorithm>
#include <chrono>
#include <map>

#include "turn.hpp"

constexpr int STEPS = 16;      // The actions in a playout.
constexpr double TRUST = 0.1;  // The points by which another action must beat greedy's own.

// Forever Home has a great many places for a dog, so that choice is left to greedy.
static bool is_worth_trying(const Turn& turn, const std::string& action) {
    const std::string verb = action.substr(0, action.find(' '));
    return turn.game != "forever-home" || (verb != "dog" && verb != "draft" && verb != "move");
}

static std::string search(Turn& turn) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(turn.time_left / 2);
    const State start = turn.sample();
    const std::string usual = start.greedy_action();

    // Greedy's action and the others, the best first, as far as half of the time allows.
    const auto ranked = [&](std::vector<std::string> actions, int playouts) {
        const int seed = turn.random() * 1e9;  // All meet the same luck, so that it cancels out.
        std::map<std::string, double> leads;
        actions.insert(actions.begin(), usual);
        for (const std::string& action : actions) {
            State state = start.clone();
            state.apply(action);
            std::vector<double> scores = state.playout(playouts, "greedy", STEPS, seed).scores;
            const double own = scores[turn.seat];
            scores.erase(scores.begin() + turn.seat);
            leads[action] = own - *std::max_element(scores.begin(), scores.end()) + (action == usual ? TRUST : 0);
            if (std::chrono::steady_clock::now() > deadline) break;
        }
        actions.resize(leads.size());
        std::stable_sort(actions.begin(), actions.end(), [&](auto& one, auto& other) { return leads[one] > leads[other]; });
        return actions;
    };

    std::vector<std::string> others;
    for (const std::string& action : turn.legal)
        if (action != usual && is_worth_trying(turn, action)) others.push_back(action);
    if (others.empty()) return usual;
    others = ranked(others, 4);
    if (others[0] == usual) return usual;
    // The best of many was partly lucky, so the first few are tried again, more thoroughly.
    others.erase(std::find(others.begin(), others.end(), usual));
    if (others.size() > 3) others.resize(3);
    return ranked(others, 16)[0];
}
