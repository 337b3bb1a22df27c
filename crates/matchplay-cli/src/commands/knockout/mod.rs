//! `matchplay knockout`.

mod field;
mod fix;

use clap::Subcommand;
use matchplay_io::Result;

#[derive(Subcommand)]
pub enum Command {
    /// A bracket that a team wins, or why there is none
    Fix(fix::Fix),
    /// That answer for every team
    Winners(fix::Winners),
}

impl Command {
    pub fn run(self) -> Result<u8> {
        match self {
            Self::Fix(command) => command.run(),
            Self::Winners(command) => command.run(),
        }
    }
}
