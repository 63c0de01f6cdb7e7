// The pipes to `showring simulate`, which ends when the bot does. State is the way to use it.
#pragma once
#include <fcntl.h>

#include <cstdio>
#include <stdexcept>
#include <utility>
#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <spawn.h>
#include <unistd.h>
extern char** environ;
#endif

#include "json.hpp"

class Engine {
public:
    explicit Engine(std::string hello) : hello(std::move(hello)) {}

    // The first request starts it, if nothing has before.
    void start() {
        if (answers) return;
        int down[2], up[2];
        if (!open_pipe(down) || !open_pipe(up)) throw std::runtime_error("no pipe could be made");
        // A child has its parent's standard streams, so the pipes stand in for those while it starts.
        const int input = dup(0), output = dup(1);
        dup2(down[0], 0);
        dup2(up[1], 1);
        const bool started = spawn();
        dup2(input, 0);
        dup2(output, 1);
        for (const int spare : {input, output, down[0], up[1]}) close(spare);
        if (!started) throw std::runtime_error("showring could not be started; is it on the PATH?");
        requests = fdopen(down[1], "w");
        answers = fdopen(up[0], "r");
        ask(hello);
    }

    // The answer to a request in JSON. A refusal throws std::invalid_argument.
    Json ask(const std::string& request) {
        start();
        std::fprintf(requests, "%s\n", request.c_str());
        std::fflush(requests);
        std::string line;
        for (char part[4096]; line.empty() || line.back() != '\n'; line += part)
            if (!std::fgets(part, sizeof part, answers)) throw std::runtime_error("showring simulate has ended");
        const char* at = line.c_str();
        Json answer = Json::parse(at);
        if (!answer["error"].is_null) throw std::invalid_argument("showring simulate: " + answer["error"].text);
        return answer;
    }

    // Drops every state.
    void forget() {
        if (answers) ask(R"({"type":"forget"})");
    }

private:
    std::string hello;
    std::FILE *requests = nullptr, *answers = nullptr;

#ifdef _WIN32
    static bool open_pipe(int ends[2]) { return _pipe(ends, 1 << 16, _O_BINARY | _O_NOINHERIT) == 0; }
    static bool spawn() { return _spawnlp(_P_NOWAIT, "showring", "showring", "simulate", nullptr) != -1; }
#else
    static bool open_pipe(int ends[2]) {
        return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
    }
    static bool spawn() {
        char program[] = "showring", command[] = "simulate", *words[] = {program, command, nullptr};
        pid_t child;
        return posix_spawnp(&child, program, nullptr, nullptr, words, environ) == 0;
    }
#endif
};
