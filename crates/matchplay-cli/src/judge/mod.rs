//! Contest problems in their exact formats. Each has a solution, a checker, a validator and a writer of inputs.
//!
//! A solution and a checker read an input leniently and at any size. Only the validator and the writer hold it to the
//! statement's layout and limits.

mod bipartite_matching;
mod components;
mod edges;
mod fault;
mod general_matching;
mod hamilg;
mod jsoi2009;
mod limit;
mod matching;
mod material;
mod noi2011;
mod output;
mod picker;
mod spelling;
mod strict;
mod tokens;
mod uva1609;
mod words;

use std::io::{BufRead, Read, Write};

use matchplay::read::Source;
use matchplay::{Control, Failure, Tournament, unstable};

pub use self::fault::Fault;
use self::matching::{Maximum, ReadSize, Task};
pub use self::material::Material;
use self::picker::Picker;
use self::strict::Lines;
use self::tokens::Tokens;
pub use self::uva1609::tables;
use crate::Result;
use crate::messages::bail;

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Problem {
    /// JSOI2009 "Game": the winning starts of a board.
    Jsoi2009,
    /// UVa 1609 "Foul Play": a schedule that team 1 wins.
    Uva1609,
    /// CodeChef HAMILG: the number of winning starts of a graph.
    Hamilg,
    /// NOI2011 "Rabbit and Egg": the moves that threw away a win.
    Noi2011,
    /// Library Checker: a maximum matching of a bipartite graph.
    #[value(name = "bipartitematching")]
    BipartiteMatching,
    /// Library Checker: a maximum matching of any graph.
    #[value(name = "general_matching")]
    GeneralMatching,
}

/// Solves `input`, which messages call `name`. Nothing is written for a case that is bad, and `out` is flushed between cases.
pub fn solve(problem: Problem, name: &str, input: impl Read, out: &mut impl Write, control: &Control) -> Result<()> {
    let whole = |input| Source::from_reader(name, input);
    let solved = match problem {
        // This one reads a case at a time.
        Problem::Uva1609 => return uva1609::solve(name, input, out, control),
        Problem::Jsoi2009 => jsoi2009::solve(whole(input)?, out, control),
        Problem::Hamilg => hamilg::solve(whole(input)?, out, control),
        Problem::Noi2011 => noi2011::solve(whole(input)?, out, control),
        Problem::BipartiteMatching => read_task(whole(input)?, bipartite_matching::read_size)?.solve(out, control),
        Problem::GeneralMatching => read_task(whole(input)?, general_matching::read_size)?.solve(out, control),
    };
    solved.map_err(|failure| failure.in_file(name))
}

fn read_task(input: Source, read_size: ReadSize) -> Result<Task> {
    let name = input.name().to_owned();
    Task::read(input, read_size).map_err(|failure| failure.in_file(&name))
}

/// Checks that `input` is just as the statement says. `group` may name one of the statement's subtasks.
pub fn validate(problem: Problem, name: &str, mut input: impl BufRead, group: Option<&str>) -> Result<()> {
    let lines = &mut Lines::new(name, &mut input);
    match problem {
        Problem::Jsoi2009 => jsoi2009::validate(lines),
        Problem::Uva1609 => uva1609::validate(lines),
        Problem::Hamilg => hamilg::validate(lines, group),
        Problem::Noi2011 => noi2011::validate(lines),
        Problem::BipartiteMatching => bipartite_matching::validate(lines),
        Problem::GeneralMatching => general_matching::validate(lines),
    }?;
    lines.finish()
}

/// Whether the statement has subtasks, and `group` names none of them.
pub fn lacks_subtask(problem: Problem, group: &str) -> bool {
    problem == Problem::Hamilg && !group.is_empty() && hamilg::vertex_limit_in(group).is_none()
}

/// An input with these cases that [`validate`] accepts, or the reason why they make none.
pub fn compose(problem: Problem, cases: impl ExactSizeIterator<Item = Result<Material>>, seed: u64) -> Result<Vec<u8>> {
    let picker = &mut Picker::new(seed);
    let mut text = Vec::new();
    match problem {
        Problem::Jsoi2009 => jsoi2009::compose(only(cases)?, &mut text)?,
        Problem::Uva1609 => text = uva1609::compose(cases)?,
        Problem::Hamilg => hamilg::compose(cases, picker, &mut text)?,
        Problem::Noi2011 => noi2011::compose(only(cases)?, picker, &mut text)?,
        Problem::BipartiteMatching => bipartite_matching::compose(only(cases)?, &mut text)?,
        Problem::GeneralMatching => general_matching::compose(only(cases)?, &mut text)?,
    }
    Ok(text)
}

fn only(mut cases: impl ExactSizeIterator<Item = Result<Material>>) -> Result<Material> {
    let count = cases.len();
    match cases.next() {
        Some(material) if count == 1 => material,
        _ => bail!("an input of this problem has one case, not {count}"),
    }
}

/// The judge of the outputs for one input.
pub struct Checker(Standard);

/// What an output must be.
enum Standard {
    /// The words of this text, which is the one right output.
    Exactly(Vec<u8>),
    /// For each of these tournaments, any schedule that team 1 wins.
    Schedules(Vec<Tournament>),
    /// Any maximum matching.
    Matching(Maximum),
}

impl Checker {
    /// Solves `input`. So no verdict depends on the jury's answer.
    pub fn new(problem: Problem, input: Source) -> Result<Self> {
        let matching = |input, read_size| Maximum::new(read_task(input, read_size)?).map(Standard::Matching);
        Ok(Self(match problem {
            Problem::Uva1609 => Standard::Schedules(uva1609::read_all(&input)?),
            Problem::BipartiteMatching => matching(input, bipartite_matching::read_size)?,
            Problem::GeneralMatching => matching(input, general_matching::read_size)?,
            Problem::Jsoi2009 | Problem::Hamilg | Problem::Noi2011 => {
                let mut right = Vec::new();
                solve(
                    problem,
                    input.name(),
                    unstable::bytes(&input),
                    &mut right,
                    &Control::new(),
                )?;
                Standard::Exactly(right)
            }
        }))
    }

    /// Judges a contestant's output.
    pub fn check(&self, output: &[u8]) -> Result<(), Fault> {
        let tokens = Tokens::new(output);
        match &self.0 {
            Standard::Exactly(right) => tokens.compare_with(Tokens::new(right)),
            Standard::Schedules(cases) => uva1609::check(cases, tokens),
            Standard::Matching(maximum) => maximum.check(tokens),
        }
    }

    /// Holds the jury's answer to the same standard.
    pub fn check_jury(&self, answer: &Source) -> Result<()> {
        let failure = |fault| Failure::new(format!("the jury's answer is at fault ({fault})")).in_file(answer.name());
        self.check(unstable::bytes(answer)).map_err(failure)
    }
}
