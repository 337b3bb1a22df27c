//! Seeded inputs and plain reference answers.
#![allow(dead_code, reason = "each test file uses a part")]

pub mod knockouts;

use std::collections::HashMap;
use std::sync::LazyLock;

use matchplay::{Arena, Board, Control, VectorLevel};
pub use rand::RngExt;
use rand::SeedableRng;
pub use rand_pcg::Pcg64 as Rng;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `case` with `count` seeded generators. `MATCHPLAY_CASES` overrides the count.
pub fn cases(count: u64, mut case: impl FnMut(&mut Rng)) {
    struct Seed(u64);
    impl Drop for Seed {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the failing case has seed {}", self.0);
            }
        }
    }
    let count = std::env::var("MATCHPLAY_CASES").map_or(count, |count| count.parse().unwrap());
    for seed in (0..count).map(Seed) {
        case(&mut Rng::seed_from_u64(seed.0));
    }
}

const LEVELS: [VectorLevel; 4] = [VectorLevel::Baseline, VectorLevel::Sse4, VectorLevel::Avx2, VectorLevel::Best];
static POOLS: LazyLock<[ThreadPool; 4]> =
    LazyLock::new(|| [1, 2, 3, 8].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap()));

fn run_at<T: Send>(level: usize, pool: usize, work: impl FnOnce(&Control) -> T + Send) -> T {
    POOLS[pool].install(|| work(&Control::new().with_vector_level(LEVELS[level])))
}

/// Runs `work` at a random vector level and thread count.
pub fn somewhere<T: Send>(rng: &mut Rng, work: impl FnOnce(&Control) -> T + Send) -> T {
    run_at(rng.random_range(0..LEVELS.len()), rng.random_range(0..POOLS.len()), work)
}

/// Runs `work` on the plain path, and checks that every vector level and thread count gives the same. Which level goes
/// with which count varies from case to case.
pub fn same_everywhere<T: PartialEq + Send>(rng: &mut Rng, work: impl Fn(&Control) -> T + Sync) -> T {
    let (plain, turn) = (run_at(0, 0, &work), rng.random_range(0..POOLS.len()));
    for (level, name) in LEVELS.iter().enumerate() {
        let pool = (level + turn) % POOLS.len();
        let threads = POOLS[pool].current_num_threads();
        assert!(run_at(level, pool, &work) == plain, "{name:?} on {threads} threads differs from the plain path");
    }
    plain
}

pub fn random_board(rng: &mut Rng, rows: usize, columns: usize) -> Board {
    let blocked = [0.0, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5][rng.random_range(0..7)];
    Board::from_fn(rows, columns, |_| !rng.random_bool(blocked)).unwrap()
}

/// Geography by playing out every game, on up to 32 vertices.
pub struct GameTree<V> {
    vertices: Vec<V>,
    adjacent: Vec<u32>,
    known: HashMap<(usize, u32), bool>,
}

impl<V: Copy + Ord> GameTree<V> {
    pub fn new(arena: &impl Arena<Vertex = V>) -> Self {
        let vertices: Vec<V> = arena.vertices().collect();
        let bit = |v| 1 << vertices.binary_search(&v).unwrap();
        let adjacent = vertices.iter().map(|&v| arena.neighbours(v).map(bit).sum()).collect();
        Self { vertices, adjacent, known: HashMap::new() }
    }

    /// The moves that win after `played`, whose first entry is the start.
    pub fn winning_moves(&mut self, played: &[V]) -> Vec<V> {
        let played: Vec<usize> = played.iter().map(|v| self.vertices.binary_search(v).unwrap()).collect();
        let visited: u32 = played.iter().map(|v| 1 << v).sum();
        let legal = played.last().map_or(u32::MAX, |&v| self.adjacent[v]) & !visited;
        let wins: Vec<_> =
            (0..self.vertices.len()).filter(|&v| legal >> v & 1 != 0 && !self.wins(v, visited | 1 << v)).collect();
        wins.into_iter().map(|v| self.vertices[v]).collect()
    }

    fn wins(&mut self, at: usize, visited: u32) -> bool {
        if let Some(&known) = self.known.get(&(at, visited)) {
            return known;
        }
        let legal = self.adjacent[at] & !visited;
        let wins = (0..self.vertices.len()).any(|v| legal >> v & 1 != 0 && !self.wins(v, visited | 1 << v));
        self.known.insert((at, visited), wins);
        wins
    }
}

/// Solves, checks the certificate and that it proves this very answer, and returns the winning starts.
pub fn certified_starts<A: Arena>(arena: &A, control: &Control) -> Vec<A::Vertex> {
    let solution = matchplay::geography::solve(arena, control).unwrap();
    let certificate = solution.certificate().unwrap();
    let proven = certificate.verify().unwrap();
    let starts: Vec<_> = solution.winning_starts().collect();
    assert!(arena.vertices().filter(|&v| proven.is_missable(v)).eq(starts.iter().copied()));
    assert_eq!((proven.size(), starts.len()), (solution.decomposition().size(), solution.winning_start_count()));
    starts
}

/// A graph of about this mean degree, which is bipartite, has short edges, or is uniformly random.
pub fn random_graph(rng: &mut Rng, vertices: usize) -> matchplay::Graph {
    let (kind, degree) = (rng.random_range(0..4), rng.random_range(1.0..5.0));
    let mut names: Vec<usize> = (0..vertices).collect();
    rand::seq::SliceRandom::shuffle(&mut names[..], rng);
    let edges = (0..(vertices as f64 * degree / 2.0) as usize).filter_map(|_| {
        let a = rng.random_range(0..vertices);
        let b = if kind < 2 { rng.random_range(0..vertices) } else { (a + rng.random_range(1..6)) % vertices };
        (kind % 2 == 0 || (a + b) % 2 == 1).then_some((names[a], names[b]))
    });
    matchplay::Graph::from_edges(vertices, edges).unwrap()
}
