// Times a peer on a board or a DIMACS graph, and prints one JSON object. Reading and graph building are not timed.
// Usage: peer lemon|lemon-sparse|btf FILE

#include <lemon/matching.h>
#include <lemon/smart_graph.h>
#include <suitesparse/btf.h>

#include <cstdio>
#include <string>
#include <vector>

#include "instance.h"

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
