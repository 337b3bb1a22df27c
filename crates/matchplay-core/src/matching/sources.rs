//! The nodes of a directed network's source components: the strong components that no arc enters from outside.
//!
//! Three searches, O(n + m). The first starts anew at each node that it has not reached. Invariant: no start reaches a
//! later one. So a start that no later one reaches lies in a source component, and every such component holds one.
//! The second search finds those starts, and the third all that leads to them. This is the first half of Kosaraju's
//! algorithm (Sharir, "A strong-connectivity algorithm and its applications in data flow analysis", 1981).

use crate::Pattern;

#[derive(Clone, Copy)]
enum Way {
    WithArcs,
    AgainstArcs,
}

struct Search {
    /// The nodes at which it had to start anew.
    starts: Vec<u32>,
    is_reached: Vec<bool>,
}

/// In increasing order. The pattern is square, with an entry `(u, v)` for each arc from u to v.
pub(super) fn source_nodes(network: &Pattern) -> Vec<usize> {
    debug_assert_eq!(network.rows(), network.columns());
    let nodes = network.rows();
    let first = search(network, Way::WithArcs, 0..nodes as u32);
    let second = search(network, Way::WithArcs, first.starts.into_iter().rev());
    let third = search(network, Way::AgainstArcs, second.starts.into_iter());
    (0..nodes).filter(|&node| third.is_reached[node]).collect()
}

fn search(network: &Pattern, way: Way, candidates: impl Iterator<Item = u32>) -> Search {
    // In the pattern's graph, the columns are numbered after the rows.
    let nodes = network.rows() as u32;
    let [own_side, other_side] = match way {
        Way::WithArcs => [0, nodes],
        Way::AgainstArcs => [nodes, 0],
    };
    let mut starts = Vec::new();
    let mut is_reached = vec![false; nodes as usize];
    let mut stack = Vec::new();
    for start in candidates {
        if std::mem::replace(&mut is_reached[start as usize], true) {
            continue;
        }
        starts.push(start);
        stack.push(start);
        while let Some(node) = stack.pop() {
            for &vertex in network.graph().list(own_side + node) {
                let next = vertex - other_side;
                if !std::mem::replace(&mut is_reached[next as usize], true) {
                    stack.push(next);
                }
            }
        }
    }
    Search { starts, is_reached }
}
