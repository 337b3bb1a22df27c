//! `matchplay geography`.

use clap::{Args, Subcommand};
use matchplay::geography;
use matchplay_io::{Result, Source, answer, arena};
use matchplay_view::text;

use crate::flags::{ArenaFile, ProvenOutput, Resources};
use crate::session::Session;
use crate::status;

#[derive(Subcommand)]
pub enum Command {
    /// Every start at which the placer wins
    Solve(Solve),
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: ArenaFile,
    #[command(flatten)]
    output: ProvenOutput,
    #[command(flatten)]
    resources: Resources,
}

impl Command {
    pub fn run(self) -> Result<u8> {
        let Self::Solve(Solve { input, output, resources }) = self;
        Session::run(resources, output.output(), |session| {
            let board = arena::read(Source::open(&input.file)?, input.format)?;
            let solution = session.solve(|control| geography::solve(&board, control))?;
            let json = answer::geography::solution(&board, &solution, output.detail())?;
            session.print(json, |out| text::geography::solution(out, &board, &solution, output.detail().summary))?;
            Ok(status::ANSWERED)
        })
    }
}
