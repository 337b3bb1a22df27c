//! What the picture of a board or a graph shows of each answer: a colour for each place, and a line for each edge.

use foldhash::HashMap;
use matchplay_core::matching::{Class, Occurrence};

use super::canvas::Canvas;
use super::legend::Legend;
use crate::ask::solved::Solved;
use crate::ask::{ExplainAnswer, Game, Structure};
use crate::instance::Place;
use crate::show::palette::{BLUE, Colour, HUES, ORANGE, PALE, PAPER, PLUM, SKY};

pub(super) const THICK_COLOUR: Colour = PLUM;
pub(super) const THIN_COLOUR: Colour = BLUE;
/// On a longer board, a line for each edge that is sometimes a pair would hide the regions.
const LONGEST_WITH_THIN_LINES: usize = 80;

/// How an edge stands out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Line {
    /// Not at all. A board does not draw it.
    Plain,
    Thin,
    Thick,
}

pub(super) trait Marking {
    /// What the colours and the lines mean.
    fn legend(&self) -> Legend;

    /// The colour of an open cell, or of a vertex.
    fn fill(&self, place: Place) -> Colour;

    /// The line between two neighbours, on a canvas with dominoes.
    fn line(&self, a: Place, b: Place) -> Line;
}

/// The winning starts or the Gallai-Edmonds sets, and one matching.
pub(super) struct Sets<'a> {
    pub solved: &'a Solved,
    pub canvas: &'a Canvas,
}

impl Sets<'_> {
    #[inline]
    pub fn colour_of(&self, class: Class) -> Colour {
        match class {
            Class::Missable => ORANGE,
            Class::Barrier if self.canvas.regions => BLUE,
            Class::Barrier | Class::Rest => PALE,
        }
    }
}

impl Marking for Sets<'_> {
    fn legend(&self) -> Legend {
        let mut legend = Legend::default();
        if self.canvas.regions {
            legend.add(ORANGE, "D: winning start");
            legend.add(BLUE, "A: next to D");
            legend.add(PALE, "C: the rest");
        } else {
            legend.add(ORANGE, "winning start");
            legend.add(PALE, "losing start");
        }
        if self.canvas.dominoes {
            legend.add(THICK_COLOUR, "matched pair");
        }
        legend
    }

    #[inline]
    fn fill(&self, place: Place) -> Colour {
        self.solved.class(place).map_or(PALE, |class| self.colour_of(class))
    }

    fn line(&self, a: Place, b: Place) -> Line {
        if self.solved.mate(a) == Some(b) {
            Line::Thick
        } else {
            Line::Plain
        }
    }
}

/// The regions, and the edges that are in every maximum matching or in some.
pub(super) struct Shared<'a> {
    solved: &'a Solved,
    structure: Structure<'a>,
    has_thin_lines: bool,
}

impl<'a> Shared<'a> {
    pub fn new(solved: &'a Solved, structure: Structure<'a>) -> Self {
        let board = solved.instance().board();
        let has_thin_lines = board.is_none_or(|board| board.rows().max(board.columns()) <= LONGEST_WITH_THIN_LINES);
        Self {
            solved,
            structure,
            has_thin_lines,
        }
    }
}

impl Marking for Shared<'_> {
    fn legend(&self) -> Legend {
        let mut legend = Legend::default();
        let hues = &HUES[..self.structure.monomer_regions().len().min(HUES.len())];
        if let Some((last, others)) = hues.split_last() {
            for hue in others {
                legend.add(hue.full, "");
            }
            legend.add(last.full, "monomer regions, with A lighter");
        }
        legend.add(PALE, "perfect regions");
        legend.add(THICK_COLOUR, "always a pair");
        if self.has_thin_lines {
            legend.add(THIN_COLOUR, "sometimes");
        }
        legend
    }

    fn fill(&self, place: Place) -> Colour {
        let hue = HUES[self.structure.region(place).unwrap_or(0) % HUES.len()];
        match self.solved.class(place) {
            Some(Class::Missable) => hue.full,
            Some(Class::Barrier) => hue.tint,
            Some(Class::Rest) | None => PALE,
        }
    }

    fn line(&self, a: Place, b: Place) -> Line {
        match self.structure.occurrence(a, b) {
            Some(Occurrence::Always) => Line::Thick,
            Some(Occurrence::Sometimes) if self.has_thin_lines => Line::Thin,
            _ => Line::Plain,
        }
    }
}

/// The pairing that wins from a start, and the path that frees the start.
pub(super) struct Strategy<'a> {
    answer: &'a ExplainAnswer,
    /// The index of each place on the path.
    steps: HashMap<Place, usize>,
}

impl<'a> Strategy<'a> {
    pub fn new(answer: &'a ExplainAnswer) -> Self {
        let steps = answer.path().zip(0..).collect();
        Self { answer, steps }
    }
}

impl Marking for Strategy<'_> {
    fn legend(&self) -> Legend {
        let mut legend = Legend::default();
        legend.add(ORANGE, "start");
        legend.add(THICK_COLOUR, "move and answer");
        if self.steps.len() > 1 {
            legend.add(SKY, "path that frees it");
            legend.add(THIN_COLOUR, "former pair");
        }
        legend.add(PAPER, "no partner");
        legend
    }

    fn fill(&self, place: Place) -> Colour {
        if place == self.answer.start() {
            ORANGE
        } else if self.steps.contains_key(&place) {
            SKY
        } else if self.answer.partner(place).is_some() {
            PALE
        } else {
            PAPER
        }
    }

    fn line(&self, a: Place, b: Place) -> Line {
        if self.answer.partner(a) == Some(b) {
            return Line::Thick;
        }
        if are_successive(&self.steps, a, b) {
            Line::Thin
        } else {
            Line::Plain
        }
    }
}

/// A game so far, with the moves that a hint names.
pub(super) struct Trail<'a> {
    /// The number of the move to each place that the token has been on.
    steps: HashMap<Place, usize>,
    token: Option<Place>,
    /// In increasing order.
    hinted: &'a [Place],
}

impl<'a> Trail<'a> {
    pub fn new(game: &Game, hinted: &'a [Place]) -> Self {
        Self {
            steps: game.moves().zip(0..).collect(),
            token: game.token(),
            hinted,
        }
    }
}

impl Marking for Trail<'_> {
    fn legend(&self) -> Legend {
        let mut legend = Legend::default();
        legend.add(BLUE, "token");
        legend.add(SKY, "visited");
        if !self.hinted.is_empty() {
            legend.add(ORANGE, "winning move");
        }
        legend
    }

    fn fill(&self, place: Place) -> Colour {
        if Some(place) == self.token {
            BLUE
        } else if self.steps.contains_key(&place) {
            SKY
        } else if self.hinted.binary_search(&place).is_ok() {
            ORANGE
        } else {
            PALE
        }
    }

    fn line(&self, a: Place, b: Place) -> Line {
        if are_successive(&self.steps, a, b) {
            Line::Thick
        } else {
            Line::Plain
        }
    }
}

/// Whether a path, given as the index of each of its places, goes straight from one of these to the other.
fn are_successive(steps: &HashMap<Place, usize>, a: Place, b: Place) -> bool {
    match (steps.get(&a), steps.get(&b)) {
        (Some(first), Some(&second)) => first.abs_diff(second) == 1,
        _ => false,
    }
}
