//! The winning starts in one of their colourings, or why one start wins or loses.

use matchplay::ask::{Explain, ExplainAnswer, Matching, Question, Starts};
use matchplay::show::{Canvas, Picture, Show};
use matchplay::unstable::page;
use matchplay::{Control, Instance, Place};
use serde::Deserialize;
use tsify::Tsify;

use super::figure::place_of;
use crate::sentence::{Result, shown};

#[derive(Deserialize, Tsify)]
pub struct Look {
    colours: Colours,
    dominoes: bool,
    /// The start to explain, in place of the above.
    start: Option<usize>,
}

#[derive(PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Colours {
    Starts,
    /// The Gallai-Edmonds sets.
    Regions,
    /// What all maximum matchings share.
    Structure,
}

/// An answer with the words that go with its picture.
pub struct Finding {
    found: Found,
    pub headline: String,
    pub paragraphs: Vec<String>,
}

enum Found {
    OneStart(ExplainAnswer),
    AllStarts(Box<dyn Show>),
}

impl Look {
    pub fn find(&self, instance: &Instance, control: &Control) -> Result<Finding> {
        let start = self.start.map(|number| place_of(instance, number));
        if let Some(start) = start.filter(|&start| instance.name(start).is_some()) {
            let answer = Explain::new(start).ask(instance, control)?;
            let mut lines = page::why_lines(&answer).into_iter().map(shown);
            return Ok(Finding {
                found: Found::OneStart(answer),
                headline: lines.next().unwrap_or_default(),
                paragraphs: vec![Vec::from_iter(lines).join(" ")],
            });
        }
        let starts = Starts::new().ask(instance, control)?;
        Ok(Finding {
            headline: match start {
                Some(_) => "That cell is blocked. Choose an open one.".into(),
                None => page::starts_heading(&starts),
            },
            paragraphs: Vec::from_iter(self.colours.gloss().map(String::from)),
            found: Found::AllStarts(match self.colours {
                Colours::Starts | Colours::Regions => Box::new(starts),
                Colours::Structure => Box::new(Matching::new().with_structure(true).ask(instance, control)?),
            }),
        })
    }

    pub fn on(&self, canvas: Canvas) -> Canvas {
        let has_regions = self.colours == Colours::Regions;
        canvas.with_dominoes(self.dominoes).with_regions(has_regions)
    }
}

impl Colours {
    /// What the terms of the legend mean.
    fn gloss(&self) -> Option<&'static str> {
        match self {
            Self::Starts => None,
            Self::Regions => Some(
                "Pair up as many neighbours as can be. Some way of doing so leaves out any one of D, and that is why \
                 it wins. Every way pairs each of A with one of D, and those of C among themselves.",
            ),
            Self::Structure => Some(
                "Pair up as many neighbours as can be. Some pairs are in every way of doing so. Those who are left \
                 out, the monomers, can move about only within their own regions; a perfect region has none.",
            ),
        }
    }
}

impl Finding {
    pub fn picture(&self) -> Option<Picture<'_>> {
        match &self.found {
            Found::OneStart(answer) => answer.picture(),
            Found::AllStarts(answer) => answer.picture(),
        }
    }

    /// In an explanation, the winner's answer to a move to `place`.
    pub fn partner(&self, place: Place) -> Option<Place> {
        match &self.found {
            Found::OneStart(answer) => answer.partner(place),
            Found::AllStarts(_) => None,
        }
    }
}
