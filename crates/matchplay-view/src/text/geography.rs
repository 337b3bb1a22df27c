//! Winning starts.

use std::io::{self, Write};

use matchplay::geography::Solution;
use matchplay::{Arena, Board, Cell};
use matchplay_io::{Labelled, Vertex};

use super::{counted, grouped, some_of};

/// An arena that can be described in words, and perhaps drawn.
pub trait Described: Labelled {
    /// What labels mean, to follow a heading.
    const LABELS: &str;

    /// One line on its size.
    fn describe(&self) -> String;

    /// A drawing with a mark for each vertex, if it is small enough for a terminal.
    fn sketch(&self, mark: impl Fn(Vertex<Self>) -> char) -> Option<String>;
}

impl Described for Board {
    const LABELS: &str = " (row,column)";

    fn describe(&self) -> String {
        let open = counted(self.vertex_count(), "open cell", "open cells");
        format!("Board of {}×{} with {open}.", self.rows(), self.columns())
    }

    fn sketch(&self, mark: impl Fn(Cell) -> char) -> Option<String> {
        let mark = |cell| if self.contains(cell) { mark(cell) } else { '#' };
        let line = |row| format!("  {}\n", (0..self.columns()).map(|at| mark(Cell::new(row, at))).collect::<String>());
        (self.rows() <= 48 && self.columns() <= 78).then(|| (0..self.rows()).map(line).collect())
    }
}

/// Says whether the placer can win, and where.
pub fn solution<L: Described>(
    out: &mut dyn Write,
    input: &L,
    solution: &Solution<L::Arena>,
    summary: bool,
) -> io::Result<()> {
    let count = solution.winning_start_count();
    writeln!(out, "{}", input.describe())?;
    if count == 0 {
        return writeln!(out, "The placer cannot win: the mover wins from every start.");
    }
    writeln!(
        out,
        "The placer can win, from {} of the {} starts.",
        grouped(count),
        grouped(input.arena().vertex_count())
    )?;
    if summary {
        return Ok(());
    }
    if let Some(sketch) = input.sketch(|vertex| if solution.is_winning_start(vertex) { 'W' } else { '.' }) {
        writeln!(out, "\n{sketch}\n  W winning start   . losing start   # blocked\n")?;
    }
    let starts = some_of(solution.winning_starts().map(|start| input.label(start)), count);
    writeln!(out, "Winning starts{}: {starts}", L::LABELS)
}
