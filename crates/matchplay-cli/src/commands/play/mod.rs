//! `matchplay geography play`.

mod lines;
mod screen;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use matchplay::ask::Game;
use matchplay::geography::Player;
use matchplay::read::{self, Options};
use matchplay::unstable::Duel;
use matchplay::{Instance, generate};

use crate::Result;
use crate::files::Files;
use crate::flags::{InstanceFlags, Output, Resources, Size, chance, size};
use crate::messages::{bail, pass_on};
use crate::session::Session;

#[derive(Args)]
pub struct Command {
    /// A board or a graph [default: a generated board]
    file: Option<PathBuf>,
    /// Your side: the placer puts the token down, and the mover moves it first
    #[arg(long = "as", value_name = "SIDE", default_value = "placer")]
    side: Side,
    /// The size of a generated board
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = size, default_value = "7x11", conflicts_with = "file")]
    size: Size,
    /// The chance that a cell of it is blocked
    #[arg(long, value_name = "P", value_parser = chance, default_value_t = 0.25, conflicts_with = "file")]
    blocked: f64,
    /// Its seed
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "file")]
    seed: u64,
    /// Play line by line, even on a terminal
    #[arg(long)]
    lines: bool,
    #[command(flatten)]
    input: InstanceFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Placer,
    Mover,
}

impl Command {
    pub fn run(self) -> Result<u8> {
        let human = match self.side {
            Side::Placer => Player::Placer,
            Side::Mover => Player::Mover,
        };
        let is_dumb = std::env::var("TERM").as_deref() == Ok("dumb");
        let has_screen = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb;
        Session::run(Resources::default(), Output::default(), |session| {
            let instance = self.instance(&mut session.files)?;
            let duel = Duel::new(session.solve(|control| Game::new(&instance, control))?, human);
            match instance.board() {
                Some(board) if has_screen && !self.lines => screen::play(board, duel, &session.control),
                _ => lines::play(duel),
            }
        })
    }

    fn instance(&self, files: &mut Files) -> Result<Instance> {
        let Some(file) = &self.file else {
            if self.input.options() != Options::new() {
                bail!("the flags for reading need a file");
            }
            return Ok(generate::random_board(self.size.rows, self.size.columns, self.blocked, self.seed)?.into());
        };
        if file.as_os_str() == "-" {
            bail!("standard input is needed for your moves; give the board as a file");
        }
        let instance = read::instance(files.open(file)?, &self.input.options())?;
        pass_on(instance.notes());
        Ok(instance)
    }
}
