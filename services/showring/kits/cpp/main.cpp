// The line protocol. Standard output is for answers alone, so log to std::cerr.
#include <iostream>

#include "search.hpp"
#include "turn.hpp"

int main() {
    std::ios::sync_with_stdio(false);
    Turn turn;
    for (std::string line; std::getline(std::cin, line);) {
        const std::string type = turn.read(line);
        const bool searches = turn.params["search"].flag();
        if (type == "hello") {
            if (searches) turn.engine->start();  // Now, so that no move pays for it.
            std::cout << "ready" << std::endl;   // std::endl flushes, as each answer must be.
        }
        if (type == "act") std::cout << (searches ? search(turn) : act(turn)) << std::endl;
    }
}
