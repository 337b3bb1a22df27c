// Two plain methods on adjacency arrays. Each prints one JSON object. Reading and building the arrays are not timed.
// Usage: plain pass|pothen-fan FILE
//
// `pass` is the yardstick: one breadth-first search that reaches every vertex.
// `pothen-fan` finds a maximum matching, and no decomposition. It exits with status 3 unless the graph is bipartite.

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include "instance.h"

constexpr int NONE = -1;
constexpr int NOT_BIPARTITE = 3;

// The neighbours of v are targets[starts[v]] up to targets[starts[v + 1]].
struct Graph {
    std::vector<int> starts;
    std::vector<int> targets;

    explicit Graph(const Instance& instance) : starts(instance.numbers.size() + 1), targets(2 * instance.edges.size()) {
        for (auto [u, v] : instance.edges) {
            starts[u + 1]++;
            starts[v + 1]++;
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<int> cursors = starts;
        for (auto [u, v] : instance.edges) {
            targets[cursors[u]++] = v;
            targets[cursors[v]++] = u;
        }
    }

    int size() const { return starts.size() - 1; }
};

// Each vertex's distance from the first vertex of its component.
static std::vector<int> depths(const Graph& graph) {
    std::vector<int> depth(graph.size(), NONE);
    std::vector<int> queue(graph.size());
    int head = 0;
    int tail = 0;
    for (int root = 0; root < graph.size(); root++) {
        if (depth[root] != NONE) continue;
        depth[root] = 0;
        queue[tail++] = root;
        while (head < tail) {
            int vertex = queue[head++];
            for (int at = graph.starts[vertex]; at < graph.starts[vertex + 1]; at++) {
                int next = graph.targets[at];
                if (depth[next] != NONE) continue;
                depth[next] = depth[vertex] + 1;
                queue[tail++] = next;
            }
        }
    }
    return depth;
}

// Pothen and Fan, "Computing the block triangular form of a sparse matrix" (1990): phases of disjoint depth-first
// searches, each step of which first looks ahead for a free neighbour. Lists are read forwards and backwards in turn,
// which Duff, Kaya and Uçar (2011) call fairness.
class PothenFan {
  public:
    explicit PothenFan(const Graph& graph)
        : graph(graph), mate(graph.size(), NONE), visited(graph.size(), NONE), look_ahead(graph.starts) {}

    // `roots` are the vertices of one side. Returns the size of a maximum matching.
    int run(std::vector<int> roots) {
        int side = roots.size();
        for (int phase = 0;; phase++) {
            size_t still_free = 0;
            for (int root : roots) {
                if (!augment_from(root, phase)) roots[still_free++] = root;
            }
            if (still_free == roots.size()) return side - still_free;
            roots.resize(still_free);
        }
    }

  private:
    struct Step {
        int vertex;
        int tried;  // How many of its neighbours.
    };

    const Graph& graph;
    std::vector<int> mate;
    std::vector<int> visited;     // The last phase that came to a vertex.
    std::vector<int> look_ahead;  // The neighbours before this place in the list are matched.
    std::vector<Step> path;

    bool augment_from(int root, int phase) {
        path.assign({{root, 0}});
        while (!path.empty()) {
            int end = free_neighbour(path.back().vertex);
            if (end != NONE) {
                visited[end] = phase;
                flip_path(end);
                return true;
            }
            int next = unvisited_neighbour(path.back(), phase);
            if (next == NONE) {
                path.pop_back();
            } else {
                visited[next] = phase;
                path.push_back({mate[next], 0});
            }
        }
        return false;
    }

    int free_neighbour(int vertex) {
        for (int& at = look_ahead[vertex]; at < graph.starts[vertex + 1]; at++) {
            if (mate[graph.targets[at]] == NONE) return graph.targets[at];
        }
        return NONE;
    }

    int unvisited_neighbour(Step& step, int phase) {
        int first = graph.starts[step.vertex];
        int last = graph.starts[step.vertex + 1] - 1;
        while (first + step.tried <= last) {
            int next = graph.targets[phase % 2 == 0 ? first + step.tried : last - step.tried];
            step.tried++;
            if (visited[next] != phase) return next;
        }
        return NONE;
    }

    void flip_path(int end) {
        for (auto step = path.rbegin(); step != path.rend(); step++) {
            mate[end] = step->vertex;
            std::swap(mate[step->vertex], end);
        }
    }
};

static int run_pass(const Graph& graph) {
    std::vector<int> depth;
    double time = seconds([&] { depth = depths(graph); });
    // The result is used, so that the search cannot be optimised away.
    long reached = std::count_if(depth.begin(), depth.end(), [](int level) { return level != NONE; });
    printf(R"({"seconds": %f, "vertices": %ld})", time, reached);
    return 0;
}

static int run_pothen_fan(const Instance& instance, const Graph& graph) {
    std::vector<int> depth = depths(graph);
    for (auto [u, v] : instance.edges) {
        if (depth[u] == depth[v]) return NOT_BIPARTITE;
    }
    std::vector<int> roots;
    for (int vertex = 0; vertex < graph.size(); vertex++) {
        if (depth[vertex] % 2 == 0) roots.push_back(vertex);
    }
    int size = 0;
    double time = seconds([&] { size = PothenFan(graph).run(roots); });
    printf(R"({"seconds": %f, "size": %d})", time, size);
    return 0;
}

int main(int count, char** arguments) {
    if (count != 3) return 2;
    Instance instance = read(arguments[2]);
    Graph graph(instance);
    return std::string(arguments[1]) == "pass" ? run_pass(graph) : run_pothen_fan(instance, graph);
}
