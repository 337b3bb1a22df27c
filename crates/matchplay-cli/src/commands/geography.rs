//! `matchplay geography`.

use clap::{Args, Subcommand};
use matchplay::ask::{Hint, Question, Review, Starts};
use matchplay::show::Show;
use matchplay::{Instance, Moves, read};

use crate::Result;
use crate::exports::Wanted;
use crate::flags::{InstanceFile, Output, PictureFlag, ProvenOutput, Resources};
use crate::session::Session;

#[derive(Subcommand)]
pub enum Command {
    /// Every start at which the placer wins
    Solve(Solve),
    /// Who wins a position, and every winning move
    Hint(Position),
    /// The moves of a game that threw away a win
    Review(Position),
    /// Play against perfect play, in the terminal
    Play(super::play::Command),
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    input: InstanceFile,
    #[command(flatten)]
    output: ProvenOutput,
    #[command(flatten)]
    picture: PictureFlag,
    /// In the picture, show the matching
    #[arg(long, requires = "picture", help_heading = "Output")]
    dominoes: bool,
    /// In the picture, show the Gallai-Edmonds sets
    #[arg(long, requires = "picture", help_heading = "Output")]
    regions: bool,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Args)]
pub struct Position {
    #[command(flatten)]
    input: InstanceFile,
    /// The moves so far, the start first: "2,3 2,2" on a board, "a,b,c" on a graph, or a file
    #[arg(long, value_name = "M", default_value = "", hide_default_value = true)]
    moves: String,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    resources: Resources,
}

impl Command {
    pub fn run(self) -> Result<u8> {
        match self {
            Self::Solve(solve) => solve.run(),
            Self::Hint(position) => position.run(Hint::new),
            Self::Review(position) => position.run(Review::new),
            Self::Play(play) => play.run(),
        }
    }
}

impl Solve {
    fn run(self) -> Result<u8> {
        let question = Starts::new().with_certificate(self.output.certificate);
        Session::run(self.resources, self.output.output(), |session| {
            session.export(Wanted {
                picture: self.picture.path.as_deref(),
                dominoes: self.dominoes,
                regions: self.regions,
                ..Wanted::default()
            })?;
            self.input
                .each(session, |session, instance| session.answer(&question, instance))
        })
    }
}

impl Position {
    fn run<Q>(self, question: fn(Moves) -> Q) -> Result<u8>
    where
        Q: Question<Subject = Instance, Answer: Show>,
    {
        Session::run(self.resources, self.output, |session| {
            let list = session.files.list("--moves", &self.moves, self.input.encoding())?;
            let instance = self.input.read(session)?;
            let moves = read::moves(list, &instance)?;
            session.answer(&question(moves), &instance)
        })
    }
}
