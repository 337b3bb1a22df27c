//! `matchplay generate`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use matchplay::{Board, Graph, Tournament, generate};

use crate::flags::{self, Output, Resources, chance};
use crate::messages::{bail, unwritable};
use crate::session::Session;
use crate::{Result, signals};

#[derive(Args)]
#[command(subcommand_value_name = "FAMILY", subcommand_help_heading = "Families")]
pub struct Command {
    #[command(subcommand)]
    family: Family,
    /// The same seed always gives the same instance
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write to this file instead of standard output
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args)]
#[command(next_help_heading = "Changes to a board or a graph (each gives a graph)")]
struct Changes {
    /// Write a board as a graph
    #[arg(long, global = true)]
    graph: bool,
    /// Add this many random edges that each close a triangle
    #[arg(long, global = true, value_name = "N")]
    odd: Option<usize>,
    /// Number the vertices at random
    #[arg(long, global = true)]
    shuffle: bool,
}

#[derive(Subcommand)]
enum Family {
    /// A board whose cells are blocked at random
    Board {
        #[command(flatten)]
        size: Size,
        /// The chance that a cell is blocked
        #[arg(value_parser = chance, default_value_t = 0.2)]
        blocked: f64,
    },
    /// A board with no blocked cell
    Open(Size),
    /// A board of corridors one cell wide, with a few loops
    Maze(Size),
    /// A board of open ground with diamond-shaped obstacles
    Rooms(Size),
    /// A board in the shape of an Aztec diamond
    Aztec {
        /// Cells along each side of its square
        side: usize,
    },
    /// A board in the shape of Sierpinski's carpet
    Carpet {
        /// Cells along each side
        side: usize,
    },
    /// A board that lacks cells of one colour on the left, and of the other on the right
    Halves(Diluted),
    /// A graph with uniformly random edges
    Gnm(Sparse),
    /// A random bipartite graph, with this many vertices on each side
    Bipartite(Sparse),
    /// A graph of random points in a square, joined when close
    Geometric(Sparse),
    /// A triangular lattice with sites removed at random
    Triangular(Diluted),
    /// A cubic lattice with sites removed at random
    Cubic {
        #[command(flatten)]
        lattice: Diluted,
        /// Join opposite faces
        #[arg(long)]
        periodic: bool,
    },
    /// A disc of the Penrose tiling with sites removed at random
    Penrose {
        /// It has about 6 × LINES² sites
        lines: usize,
        /// The chance that a site is removed
        #[arg(value_parser = chance)]
        blocked: f64,
    },
    /// A ring with random edges between vertices that are near
    Band {
        /// The number of vertices
        vertices: usize,
        /// The longest edge
        width: usize,
        /// The mean degree
        degree: f64,
    },
    /// A graph in which each two vertices are joined with the same chance
    Dense {
        /// The number of vertices, up to 65,536
        vertices: usize,
        /// The chance of an edge
        #[arg(value_parser = chance)]
        chance: f64,
    },
    /// A bipartite cycle with chords that lead backwards
    Chorded {
        /// The number of vertices
        vertices: usize,
        /// The longest chord [default: any length]
        reach: Option<usize>,
    },
    /// A bipartite graph with just one perfect matching
    Hilo {
        /// The number of vertices, rounded down to a multiple of 256
        vertices: usize,
        /// Give each leaf one more edge, so that no pair is plainly forced
        #[arg(long)]
        tied: bool,
    },
    /// A bipartite ring of groups, with random edges between adjacent ones
    Manyg {
        /// The number of vertices, rounded down to a multiple of 512
        vertices: usize,
    },
    /// A bipartite graph that traps depth-first search
    Ladder {
        /// The trap has 2^LAYERS routes
        layers: usize,
    },
    /// A path with shuffled vertex numbers
    Path {
        /// The number of vertices
        vertices: usize,
    },
    /// A graph of deeply nested odd cycles, with shuffled vertex numbers
    Blossoms {
        /// The number of vertices
        vertices: usize,
    },
    /// A tournament in which the weaker team of each pair wins with the same chance
    Condorcet {
        /// Team 1 is the strongest
        teams: usize,
        /// The chance of an upset
        #[arg(value_parser = chance)]
        upset: f64,
    },
    /// A tournament with upsets between teams of similar rank
    Local {
        /// Team 1 is the strongest
        teams: usize,
        /// The gap in rank over which the odds of an upset fall by a factor of e
        width: f64,
    },
    /// Tournaments that just keep the promise of UVa 1609
    King {
        /// A power of two
        teams: usize,
        /// How many tables to print, with consecutive seeds
        #[arg(long, value_name = "N", default_value_t = 1)]
        cases: u32,
    },
}

#[derive(Args)]
struct Size {
    /// The side of a square, or ROWSxCOLUMNS
    #[arg(value_parser = flags::size)]
    size: flags::Size,
}

#[derive(Args)]
struct Sparse {
    /// The number of vertices
    vertices: usize,
    /// The mean degree
    degree: f64,
}

#[derive(Args)]
struct Diluted {
    /// Sites along each side
    side: usize,
    /// The chance that a site is removed
    #[arg(value_parser = chance)]
    blocked: f64,
}

/// An instance is made in full before any of it is written, so that a failure prints nothing.
enum Made {
    Board(Board),
    Graph(Graph),
    Tournament(Tournament),
    /// Several instances, as they are to be written.
    Text(Vec<u8>),
}

impl Command {
    pub fn run(self) -> Result<u8> {
        Session::run(Resources::default(), Output::default(), |session| {
            let destination = match &self.output {
                Some(path) => Some(session.files.claim(path)?),
                None => None,
            };
            let made = self.changes.apply(self.family.generate(self.seed)?, self.seed)?;
            match destination {
                Some(destination) => signals::deferred(|| destination.write(|out| Ok(made.write(out)?))),
                None => made.write(&mut session.out).map_err(unwritable),
            }
        })
    }
}

impl Family {
    fn generate(self, seed: u64) -> Result<Made> {
        Ok(match self {
            Self::Board {
                size: Size { size },
                blocked,
            } => Made::Board(generate::random_board(size.rows, size.columns, blocked, seed)?),
            Self::Open(Size { size }) => Made::Board(Board::from_fn(size.rows, size.columns, |_| true)?),
            Self::Maze(Size { size }) => Made::Board(generate::maze(size.rows, size.columns, seed)?),
            Self::Rooms(Size { size }) => Made::Board(generate::rooms(size.rows, size.columns, seed)?),
            Self::Gnm(Sparse { vertices, degree }) => Made::Graph(generate::gnm(vertices, degree, seed)?),
            Self::Bipartite(Sparse { vertices, degree }) => Made::Graph(generate::bipartite(vertices, degree, seed)?),
            Self::Geometric(Sparse { vertices, degree }) => Made::Graph(generate::geometric(vertices, degree, seed)?),
            Self::Aztec { side } => Made::Board(generate::aztec(side)?),
            Self::Carpet { side } => Made::Board(generate::carpet(side)?),
            Self::Halves(Diluted { side, blocked }) => Made::Board(generate::halves(side, blocked, seed)?),
            Self::Triangular(Diluted { side, blocked }) => Made::Graph(generate::triangular(side, blocked, seed)?),
            Self::Cubic { lattice, periodic } => {
                Made::Graph(generate::cubic(lattice.side, lattice.blocked, periodic, seed)?)
            }
            Self::Penrose { lines, blocked } => Made::Graph(generate::penrose(lines, blocked, seed)?),
            Self::Band {
                vertices,
                width,
                degree,
            } => Made::Graph(generate::band(vertices, width, degree, seed)?),
            Self::Dense { vertices, chance } => Made::Graph(generate::dense(vertices, chance, seed)?),
            Self::Chorded { vertices, reach } => Made::Graph(generate::chorded(vertices, reach, seed)?),
            Self::Hilo { vertices, tied } => Made::Graph(generate::hilo(vertices, tied, seed)?),
            Self::Manyg { vertices } => Made::Graph(generate::manyg(vertices, seed)?),
            Self::Ladder { layers } => Made::Graph(generate::ladder(layers)?),
            Self::Path { vertices } => Made::Graph(generate::path(vertices, seed)?),
            Self::Blossoms { vertices } => Made::Graph(generate::blossoms(vertices, seed)?),
            Self::Condorcet { teams, upset } => Made::Tournament(generate::condorcet(teams, upset, seed)?),
            Self::Local { teams, width } => Made::Tournament(generate::local(teams, width, seed)?),
            Self::King { teams, cases } => Made::Text(king_tables(teams, cases, seed)?),
        })
    }
}

impl Changes {
    fn apply(&self, made: Made, seed: u64) -> Result<Made> {
        if !self.graph && self.odd.is_none() && !self.shuffle {
            return Ok(made);
        }
        let mut graph = match made {
            Made::Board(board) => generate::graph_of(&board)?,
            Made::Graph(graph) => graph,
            Made::Tournament(_) | Made::Text(_) => {
                bail!("--graph, --odd and --shuffle are for boards and graphs, and this family is of tournaments")
            }
        };
        if let Some(count) = self.odd {
            graph = generate::with_odd_chords(&graph, count, seed)?;
        }
        if self.shuffle {
            graph = generate::shuffled(&graph, seed)?;
        }
        Ok(Made::Graph(graph))
    }
}

/// The tables for `cases` consecutive seeds. They are kept as text, so that one allocation says whether all will fit.
fn king_tables(teams: usize, cases: u32, first_seed: u64) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    for case in 0..cases {
        let tournament = generate::king(teams, first_seed.wrapping_add(case.into()))?;
        if case == 0 {
            reserve_tables(&mut text, teams, cases)?;
        }
        generate::write_table(&tournament, &mut text)?;
    }
    Ok(text)
}

/// `teams` must be within the limit already.
fn reserve_tables(text: &mut Vec<u8>, teams: usize, cases: u32) -> Result<()> {
    let heading_bytes = format!("{teams}\n").len();
    let table_bytes = heading_bytes + teams * (teams + 1);
    let bytes = table_bytes.saturating_mul(cases as usize);
    if text.try_reserve_exact(bytes).is_err() {
        bail!("not enough memory for the tables: {bytes} bytes are needed");
    }
    Ok(())
}

impl Made {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Board(board) => generate::write_board(board, out),
            Self::Graph(graph) => generate::write_graph(graph, out),
            Self::Tournament(tournament) => generate::write_table(tournament, out),
            Self::Text(text) => out.write_all(text),
        }
    }
}
