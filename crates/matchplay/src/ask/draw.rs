//! A random legal draw.

use std::io::Write;

use matchplay_core::{Control, Draw};
use serde::Serialize;

use super::answer::{Answer, Kind, Question, Sealed, Style};
use crate::failure::Result;
use crate::league::Event;

/// Which draw does this seed give? All legal draws are equally likely, unless the answer says otherwise.
///
/// The same entries in the same order, the same rules and the same seed give the same draw on any machine.
#[derive(Clone, Debug)]
pub struct RandomDraw {
    seed: u64,
}

/// A legal draw.
#[derive(Clone, Debug)]
pub struct DrawAnswer {
    event: Event,
    seed: u64,
    draw: Draw,
}

impl RandomDraw {
    /// The question for this seed. For a fair draw, nobody may know it beforehand.
    pub fn new(seed: u64) -> Self {
        Self { seed }
    }
}

impl Sealed for RandomDraw {}
impl Question for RandomDraw {
    type Subject = Event;
    type Answer = DrawAnswer;

    fn ask(&self, event: &Event, control: &Control) -> Result<DrawAnswer> {
        control.check()?;
        Ok(DrawAnswer {
            event: event.clone(),
            seed: self.seed,
            draw: event.lottery().draw(self.seed, control)?,
        })
    }
}

impl DrawAnswer {
    /// What was asked about.
    pub fn event(&self) -> &Event {
        &self.event
    }

    /// The teams in bracket order.
    pub fn draw(&self) -> &Draw {
        &self.draw
    }

    /// The seed that repeats it.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// False if so few draws keep the groups apart that this one comes from a random walk, which may favour some draws.
    pub fn is_uniform(&self) -> bool {
        self.event.lottery().is_uniform()
    }
}

impl Sealed for DrawAnswer {}
impl Answer for DrawAnswer {
    fn write_json(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        #[derive(Serialize)]
        struct Keys<'a> {
            seed: u64,
            uniform: bool,
            draw: Vec<Option<&'a str>>,
        }
        let keys = Keys {
            seed: self.seed,
            uniform: self.is_uniform(),
            draw: self.event.teams().in_draw(&self.draw),
        };
        Kind::Draw.write(keys, style, out)
    }
}
