// What the peers share: reading a board or a DIMACS graph, and a clock.
#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <numeric>
#include <string>
#include <vector>

struct Instance {
    std::vector<long> numbers;  // Each vertex's 1-based number in the file; on a board, row by row.
    std::vector<bool> dark;     // Boards only.
    std::vector<std::pair<int, int>> edges;
};

inline Instance read(const char* path) {
    std::ifstream in(path);
    Instance instance;
    std::string word;
    int a, b;
    if (in.peek() == 'p') {
        in >> word >> word >> a >> b;
        instance.numbers.resize(a);
        std::iota(instance.numbers.begin(), instance.numbers.end(), 1);
        while (in >> word >> a >> b) instance.edges.emplace_back(a - 1, b - 1);
        return instance;
    }
    in >> a >> b;
    std::vector<int> latest(b, -1);
    for (long row = 0; row < a && in >> word; row++) {
        for (int column = 0; column < b; column++) {
            int above = latest[column], left = column ? latest[column - 1] : -1;
            int here = latest[column] = word[column] == '.' ? instance.numbers.size() : -1;
            if (here < 0) continue;
            instance.numbers.push_back(row * b + column + 1);
            instance.dark.push_back((row + column) % 2);
            if (above >= 0) instance.edges.emplace_back(above, here);
            if (left >= 0) instance.edges.emplace_back(left, here);
        }
    }
    return instance;
}

// If PEER_CAP gives a number of seconds, SIGALRM ends the process once `work` has taken that long.
template <class Work>
double seconds(Work work) {
    if (const char* cap = std::getenv("PEER_CAP")) alarm(std::atoi(cap));
    auto start = std::chrono::steady_clock::now();
    work();
    alarm(0);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}
