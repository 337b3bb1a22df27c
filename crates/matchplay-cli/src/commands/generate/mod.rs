//! `matchplay generate`.

mod family;

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use matchplay::generate;

use self::family::Family;
use crate::flags::{Output, Resources, TimeLimit};
use crate::judge::{self, Material, Problem};
use crate::messages::unwritable;
use crate::session::Session;
use crate::{Result, stdout};

#[derive(Args)]
#[command(subcommand_value_name = "FAMILY", subcommand_help_heading = "Families")]
#[command(mut_arg("time_limit", |flag| flag.global(true)))]
pub struct Command {
    #[command(subcommand)]
    family: Family,
    /// The same seed always gives the same instance
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write to this file instead of standard output
    #[arg(long, short, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a valid input of this contest problem
    #[arg(long, global = true)]
    problem: Option<Problem>,
    /// How many tournaments, or graphs for hamilg, to write, with consecutive seeds
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    cases: u32,
    #[command(flatten)]
    time_limit: TimeLimit,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args)]
#[command(next_help_heading = "Changes to a board or a graph (in this order; the last three give a graph)")]
struct Changes {
    /// Block the fewest cells of a board that leave no winning start, so that JSOI2009's answer is LOSE
    #[arg(long, global = true)]
    lose: bool,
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

/// All is made before any of it is written, so that a failure prints nothing.
enum Made {
    One(Material),
    /// As it is to be written.
    Text(Vec<u8>),
}

impl Command {
    pub fn run(self) -> Result<u8> {
        let resources = Resources {
            time_limit: self.time_limit,
            ..Resources::default()
        };
        Session::run(resources, Output::default(), |session| {
            let destination = match &self.output {
                Some(path) => Some(session.files.claim(path)?),
                None => None,
            };
            let made = self.make()?;
            session.control.check()?;
            match destination {
                Some(destination) => destination.write(|out| Ok(made.write(out)?)),
                None => made.write(&mut *stdout::lock()).map_err(unwritable),
            }
        })
    }

    fn make(&self) -> Result<Made> {
        let cases = (0..self.cases).map(|case| self.make_case(self.seed.wrapping_add(case.into())));
        match self.problem {
            Some(problem) => judge::compose(problem, cases, self.seed).map(Made::Text),
            None if self.cases == 1 => self.make_case(self.seed).map(Made::One),
            None => {
                let tournaments = cases.map(|material| material?.into_tournament("without --problem hamilg, --cases"));
                judge::tables(tournaments).map(Made::Text)
            }
        }
    }

    fn make_case(&self, seed: u64) -> Result<Material> {
        self.changes.apply(self.family.generate(seed)?, seed)
    }
}

impl Changes {
    fn apply(&self, mut material: Material, seed: u64) -> Result<Material> {
        if self.lose {
            material = Material::Board(generate::without_winning_start(&material.into_board("--lose")?, seed)?);
        }
        if self.graph {
            material = Material::Graph(material.into_graph("--graph")?);
        }
        if let Some(count) = self.odd {
            material = Material::Graph(generate::with_odd_chords(&material.into_graph("--odd")?, count, seed)?);
        }
        if self.shuffle {
            material = Material::Graph(generate::shuffled(&material.into_graph("--shuffle")?, seed)?);
        }
        Ok(material)
    }
}

impl Made {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::One(material) => material.write(out),
            Self::Text(text) => out.write_all(text),
        }
    }
}
