//! What all maximum matchings of an arena share, as arrays.

use matchplay::Place;
use matchplay::ask::{Matching, MatchingAnswer, Question, Structure};
use matchplay::matching::{Class, Occurrence};
use matchplay::show::Canvas;
use numpy::IntoPyArray;
use pyo3::prelude::*;

use crate::arena::{Arena, Numbering};
use crate::convert::{Numbers, exception};
use crate::decompose::lists_of;
use crate::run::Limits;

/// The region of a blocked cell.
const NO_REGION: i64 = -1;
/// A graph is charged one more pass for each this many vertices and edges.
const SIZE_A_PASS: usize = 256;

/// Edges stand end to end. Python gets this as a dictionary.
#[derive(IntoPyObject)]
pub struct Shared<'py> {
    decomposition: [Numbers<'py>; 5],
    always: Numbers<'py>,
    sometimes: Numbers<'py>,
    never: Numbers<'py>,
    monomer_regions: Numbers<'py>,
    perfect_regions: Numbers<'py>,
    /// By the number of each place.
    region: Numbers<'py>,
    edge_cover: Numbers<'py>,
    vertex_cover: Option<Numbers<'py>>,
    independent_set: Option<Numbers<'py>>,
}

#[pyfunction]
pub fn structure<'py>(py: Python<'py>, arena: &Arena, limits: Limits) -> PyResult<Shared<'py>> {
    let answer = limits.run_sized(py, worst_cost(arena), |control| question().ask(&arena.0, control))?;
    let shared = answer.structure().expect("the question asks for it");
    let numbering = Numbering::of(&arena.0);

    let array = |list: &(dyn Fn() -> Vec<i64> + Sync)| py.detach(list).into_pyarray(py);
    let edges = |occurrence| array(&|| numbering.ends(shared.edges(occurrence)));
    let sizes = |sizes: &[usize]| array(&|| sizes.iter().map(|&size| size as i64).collect());
    let vertex_cover = py.detach(|| shared.vertex_cover().map(|set| numbering.numbers(set)));
    let independent_set = py.detach(|| shared.independent_set().map(|set| numbering.numbers(set)));
    let decomposition = py.detach(|| lists_of(&answer)).map_err(exception)?;
    Ok(Shared {
        decomposition: decomposition.map(|list| list.into_pyarray(py)),
        always: edges(Occurrence::Always),
        sometimes: edges(Occurrence::Sometimes),
        never: edges(Occurrence::Never),
        monomer_regions: sizes(shared.monomer_regions()),
        perfect_regions: sizes(shared.perfect_regions()),
        region: array(&|| regions(&answer, shared)),
        edge_cover: array(&|| numbering.ends(shared.edge_cover())),
        vertex_cover: vertex_cover.map(|set| set.into_pyarray(py)),
        independent_set: independent_set.map(|set| set.into_pyarray(py)),
    })
}

/// A picture in the format that `name` ends in, with `labels` for a graph's vertices.
#[pyfunction]
pub fn draw_structure(py: Python, arena: &Arena, name: &str, labels: Vec<String>, limits: Limits) -> PyResult<Vec<u8>> {
    let canvas = Canvas::for_file(name).map_err(exception)?;
    arena.draw(py, &question(), canvas, labels, limits)
}

/// The size of a matching problem that may take as long. A call that passes for small cannot be interrupted, and the
/// odd cycles of a graph may take quadratic time.
fn worst_cost(arena: &Arena) -> usize {
    let size = arena.size();
    match arena.0.board() {
        Some(_) => size,
        None => size.saturating_mul(size.div_ceil(SIZE_A_PASS)),
    }
}

fn question() -> Matching {
    Matching::new().with_structure(true)
}

fn regions(answer: &MatchingAnswer, shared: Structure) -> Vec<i64> {
    let instance = answer.instance();
    let cells = instance.board().map(|board| board.rows() * board.columns());
    let mut regions = vec![NO_REGION; cells.unwrap_or(instance.vertex_count())];
    let numbering = Numbering::of(instance);
    let label = |place: Place| {
        let region = shared.region(place).map_or(NO_REGION, |region| region as i64);
        regions[numbering.number(place) as usize] = region;
    };
    let classes = [Class::Missable, Class::Barrier, Class::Rest];
    classes
        .into_iter()
        .flat_map(|class| answer.members(class))
        .for_each(label);
    regions
}
