//! What the page draws of a board or a graph. It knows a place by a number: a cell's, row by row, or a vertex's.

use matchplay::unstable::page::Colouring;
use matchplay::{Cell, Instance, Place};
use serde::Serialize;
use tsify::Tsify;

use crate::sentence::shown;

/// A graph lists so many vertices. The others are found by name.
const MOST_LISTED: usize = 240;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Figure {
    Board(Squares),
    Graph(Vertices),
}

#[derive(Serialize, Tsify)]
pub struct Squares {
    rows: usize,
    columns: usize,
    /// Row by row. The low four bits are a place in `colours`; the others, from the lowest, are a thick line to the
    /// right and one down, and the same for thin lines.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    squares: Vec<u8>,
    /// The square of a blocked cell, and that of an open one with nothing to show.
    blocked: u8,
    plain: u8,
    /// As in CSS, like the colours of the lines.
    colours: Vec<String>,
    thick: String,
    thin: String,
}

#[derive(Serialize, Tsify)]
pub struct Vertices {
    listed: Vec<Vertex>,
    /// How many more there are that could be listed.
    more: usize,
}

#[derive(Serialize, Tsify)]
struct Vertex {
    place: usize,
    name: String,
    colour: String,
    /// In an explanation, the name of the winner's answer to a move here.
    partner: Option<String>,
}

/// What a graph may list. A board has no use for it.
pub struct Listing<'a> {
    pub candidates: &'a mut dyn Iterator<Item = Place>,
    pub partner_of: &'a dyn Fn(Place) -> Option<Place>,
}

#[derive(Serialize, Tsify)]
pub struct Swatch {
    colour: String,
    /// If it is empty, the colour shares the label of the next.
    label: String,
}

pub fn place_of(instance: &Instance, number: usize) -> Place {
    match instance.board() {
        Some(board) => Cell::new(number / board.columns(), number % board.columns()).into(),
        None => Place::Vertex(number),
    }
}

pub fn number_of(instance: &Instance, place: Place) -> usize {
    match place {
        Place::Cell(cell) => cell.row * instance.board().map_or(0, |board| board.columns()) + cell.column,
        Place::Vertex(vertex) => vertex,
    }
}

/// A graph is drawn without lines, so its legend has only the colours of its vertices.
pub fn legend(instance: &Instance, colouring: &Colouring) -> Vec<Swatch> {
    let palette = Colouring::palette();
    let is_drawn = |colour: &String| {
        let has_it = |&square: &u8| palette[usize::from(square)] == *colour;
        instance.board().is_some() || colouring.squares.iter().any(has_it)
    };
    let drawn = colouring.legend.iter().filter(|swatch| is_drawn(&swatch.colour));
    let swatches = drawn.map(|swatch| Swatch {
        colour: swatch.colour.clone(),
        label: swatch.label.clone(),
    });
    swatches.collect()
}

impl Figure {
    /// A whole board, or those of a graph's candidates whose names hold what is `sought`.
    pub fn new(instance: &Instance, colouring: Colouring, listing: Listing, sought: &str) -> Self {
        let Some(board) = instance.board() else {
            return Self::Graph(Vertices::new(instance, &colouring, listing, sought));
        };
        Self::Board(Squares {
            rows: board.rows(),
            columns: board.columns(),
            squares: colouring.squares,
            blocked: Colouring::blocked(),
            plain: Colouring::plain(),
            colours: Colouring::palette(),
            thick: Colouring::thick_colour(),
            thin: Colouring::thin_colour(),
        })
    }
}

impl Vertices {
    fn new(instance: &Instance, colouring: &Colouring, listing: Listing, sought: &str) -> Self {
        let name_of = |place| instance.name(place).unwrap_or_default();
        let exact = instance.find(sought.trim());
        let sought = sought.trim().to_lowercase();
        let is_sought = |&place: &Place| sought.is_empty() || name_of(place).to_lowercase().contains(&sought);
        let mut found: Vec<Place> = listing.candidates.filter(is_sought).collect();
        // Among numbers, "7" is part of far more names than can be listed.
        if let Some(index) = found.iter().position(|&place| Some(place) == exact) {
            found[..=index].rotate_right(1);
        }
        let palette = Colouring::palette();
        let vertex = |&place: &Place| {
            let number = number_of(instance, place);
            Vertex {
                place: number,
                name: shown(name_of(place)),
                colour: palette[usize::from(colouring.squares[number])].clone(),
                partner: (listing.partner_of)(place).map(name_of).map(shown),
            }
        };
        Self {
            listed: found.iter().take(MOST_LISTED).map(vertex).collect(),
            more: found.len().saturating_sub(MOST_LISTED),
        }
    }
}
