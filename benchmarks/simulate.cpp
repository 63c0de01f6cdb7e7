// A bot for the C++ kit, which times three kinds of work in turn in its first moves, and logs each rate.
#include <chrono>
#include <iostream>

#include "turn.hpp"

template <class Work>
static void log_rate(const char* name, int each, Work work) {
    const auto began = std::chrono::steady_clock::now();
    double seconds = 0, done = 0;
    for (; seconds < 0.15; done += each) {
        work();
        seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    }
    std::cerr << name << ' ' << done / seconds << '\n';
}

// A short line goes to a child that only sends it back.
static void log_bare_pipe() {
    int down[2], up[2];
    char line[64] = {};
    if (pipe(down) || pipe(up)) throw std::runtime_error("no pipe");
    if (!fork()) {
        close(down[1]);
        while (read(down[0], line, sizeof line) > 0 && write(up[1], line, sizeof line) > 0) {}
        _exit(0);
    }
    log_rate("pipe", 1, [&] {
        if (write(down[1], line, sizeof line) < 0 || read(up[0], line, sizeof line) < 1) throw std::runtime_error("no echo");
    });
    for (const int end : {down[0], down[1], up[0], up[1]}) close(end);
}

std::string act(Turn& turn) {
    static int moves = 0;
    if (++moves > turn.params["moves"].number()) return turn.legal[0];
    const State start = turn.sample();
    log_rate("playouts", 20, [&] { start.playout(20, "random"); });
    std::size_t next = 0;
    log_rate("applies", 1, [&] { start.clone().apply(turn.legal[next++ % turn.legal.size()]); });
    log_bare_pipe();
    return turn.legal[0];
}
