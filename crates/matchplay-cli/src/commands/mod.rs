//! The command line, with a file for each command.

mod dmperm;
mod generate;
mod geography;
mod judge;
mod knockout;
mod manual;
mod matching;
mod play;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};

pub use self::judge::status_of_failure;
use crate::Result;

/// Exact, certified solvers for games that are won by matchings.
#[derive(Parser)]
#[command(name = "matchplay", bin_name = "matchplay", version, max_term_width = 110)]
#[command(
    after_help = "Exit status: 0 answered, 1 verify rejects, 2 bad input or usage, 3 stopped by a limit or Ctrl-C."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// A token moves to unvisited neighbours, and who cannot move loses
    #[command(subcommand)]
    Geography(geography::Command),
    /// A maximum matching and the Gallai-Edmonds decomposition
    Matching(matching::Command),
    /// Structural rank and Dulmage-Mendelsohn block triangular form
    Dmperm(dmperm::Command),
    /// Who can win a knockout tournament, how, and how likely
    #[command(subcommand)]
    Knockout(knockout::Command),
    /// Check an answer saved with --json --certificate
    Verify(verify::Command),
    /// Solve, check and validate contest problems in their exact formats
    #[command(subcommand)]
    Judge(judge::Command),
    /// Print a seeded instance
    Generate(generate::Command),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Manual,
}

impl Cli {
    pub fn run(self) -> Result<u8> {
        match self.command {
            Command::Geography(command) => command.run(),
            Command::Matching(command) => command.run(),
            Command::Dmperm(command) => command.run(),
            Command::Knockout(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Judge(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Completions { shell } => manual::completions(Self::command(), shell),
            Command::Manual => manual::manual(Self::command()),
        }
    }
}
