// Times a peer on a board or a DIMACS graph, and prints one JSON object. Reading and graph building are not timed.
// Usage: peer lemon|lemon-sparse|btf FILE

#include <lemon/matching.h>
#include <lemon/smart_graph.h>
#include <suitesparse/btf.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <string>
#include <vector>

struct Instance {
    std::vector<long> numbers;  // Each vertex's 1-based number in the file; on a board, row by row.
    std::vector<bool> dark;     // Boards only.
    std::vector<std::pair<int, int>> edges;
};

static Instance read(const char* path) {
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

template <class Work>
static double seconds(Work work) {
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

static void run_lemon(const Instance& instance, bool sparse) {
    lemon::SmartGraph graph;
    for (size_t v = 0; v < instance.numbers.size(); v++) graph.addNode();
    for (auto [u, v] : instance.edges) graph.addEdge(graph.nodeFromId(u), graph.nodeFromId(v));
    lemon::MaxMatching<lemon::SmartGraph> matching(graph);
    double time = seconds([&] {
        if (!sparse) return matching.run();
        matching.greedyInit();
        matching.startSparse();
    });
    long starts = 0, digest = 0;
    for (size_t v = 0; v < instance.numbers.size(); v++) {
        if (matching.status(graph.nodeFromId(v)) != matching.EVEN) continue;
        starts++;
        digest += instance.numbers[v] * instance.numbers[v] % 1000000007;
    }
    printf(R"({"seconds": %f, "size": %d, "starts": %ld, "digest": %ld})", time, matching.matchingSize(), starts, digest);
}

static void run_btf(const Instance& instance) {
    int counts[2] = {0, 0};
    std::vector<int> index;
    for (bool dark : instance.dark) index.push_back(counts[dark]++);
    std::vector<std::vector<int>> columns(counts[1]);
    for (auto [u, v] : instance.edges) {
        if (instance.dark[u]) std::swap(u, v);
        columns[index[v]].push_back(index[u]);
    }
    std::vector<int> starts{0}, rows, match(counts[0]);
    for (auto& column : columns) {
        rows.insert(rows.end(), column.begin(), column.end());
        starts.push_back(rows.size());
    }
    std::vector<int> scratch(5 * counts[1]);
    int size;
    double work, time = seconds([&] {
        size = btf_maxtrans(counts[0], counts[1], starts.data(), rows.data(), 0, &work, match.data(), scratch.data());
    });
    printf(R"({"seconds": %f, "size": %d})", time, size);
}

int main(int count, char** arguments) {
    if (count != 3) return 2;
    std::string peer = arguments[1];
    Instance instance = read(arguments[2]);
    peer == "btf" ? run_btf(instance) : run_lemon(instance, peer == "lemon-sparse");
}
