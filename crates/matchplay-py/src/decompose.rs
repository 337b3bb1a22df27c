//! Decompositions as arrays, of one arena or of many at once.

use matchplay::ask::{Answer, Matching, MatchingAnswer, Question};
use matchplay::matching::Class;
use matchplay::{Control, Failure, Instance};
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arena::{Arena, Edges, Numbering, graph};
use crate::convert::{Numbers, Result};
use crate::run::Limits;

/// The pairs end to end, the sets D, A and C, and the number of the component of each member of D.
type Lists = [Vec<i64>; 5];

/// The lists of one arena, perhaps from a matching whose pairs stand end to end in `start`.
#[pyfunction]
pub fn decompose<'py>(
    py: Python<'py>,
    arena: &Arena,
    start: Option<Vec<i64>>,
    limits: Limits,
) -> PyResult<[Numbers<'py>; 5]> {
    let question = start.map_or_else(Matching::new, |ends| starting_from(arena, &ends));
    let found = limits.run_sized(py, arena.size(), |control| lists(&question, &arena.0, control))?;
    Ok(found.map(|list| list.into_pyarray(py)))
}

/// The JSON answer of `matching` with a certificate, for the maximum matching whose pairs stand end to end in `ends`.
#[pyfunction]
pub fn certify_matching(py: Python, arena: &Arena, ends: PyReadonlyArray1<i64>, limits: Limits) -> PyResult<String> {
    let ends = ends.as_slice()?;
    limits.run_sized(py, arena.size(), |control| {
        let question = starting_from(arena, ends).with_certificate(true);
        question.ask(&arena.0, control)?.to_json()
    })
}

fn starting_from(arena: &Arena, ends: &[i64]) -> Matching {
    let numbering = Numbering::of(&arena.0);
    let pairs = ends.chunks_exact(2);
    Matching::new().with_start(pairs.map(|ends| (numbering.place(ends[0]), numbering.place(ends[1]))))
}

/// One of many. Edges become a graph on the thread that solves it.
#[derive(FromPyObject)]
pub enum Subject<'py> {
    Edges(Edges<'py>),
    Arena(Bound<'py, Arena>),
}

/// The same, borrowed so that it can be used without the GIL.
enum Borrowed<'a> {
    Edges { vertices: usize, ends: &'a [i64] },
    Arena(&'a Arena),
}

impl Subject<'_> {
    fn borrow(&self) -> PyResult<Borrowed<'_>> {
        Ok(match self {
            Self::Edges(Edges(vertices, ends)) => Borrowed::Edges {
                vertices: *vertices,
                ends: ends.as_slice()?,
            },
            Self::Arena(arena) => Borrowed::Arena(arena.get()),
        })
    }
}

impl Borrowed<'_> {
    fn size(&self) -> usize {
        match self {
            Self::Edges { vertices, ends } => vertices + ends.len() / 2,
            Self::Arena(arena) => arena.size(),
        }
    }

    fn lists(&self, control: &Control) -> Result<Lists> {
        match self {
            Self::Edges { vertices, ends } => lists(&Matching::new(), &graph(*vertices, ends)?, control),
            Self::Arena(arena) => lists(&Matching::new(), &arena.0, control),
        }
    }
}

/// The lists of all subjects end to end in one array, and where each list begins and the last one ends.
#[pyfunction]
pub fn decompose_many<'py>(
    py: Python<'py>,
    subjects: Vec<Subject<'py>>,
    limits: Limits,
) -> PyResult<[Numbers<'py>; 2]> {
    let subjects = subjects.iter().map(Subject::borrow).collect::<PyResult<Vec<_>>>()?;
    let size = subjects.iter().map(Borrowed::size).sum();
    let arrays = limits.run_sized(py, size, |control| {
        let found = subjects.par_iter().map(|subject| subject.lists(control));
        let found = found.collect::<Result<Vec<Lists>, Failure>>()?;
        let mut bounds = vec![0];
        let mut joined = Vec::new();
        for list in found.into_iter().flatten() {
            joined.extend(list);
            bounds.push(joined.len() as i64);
        }
        Ok([joined, bounds])
    })?;
    Ok(arrays.map(|array| array.into_pyarray(py)))
}

fn lists(question: &Matching, instance: &Instance, control: &Control) -> Result<Lists> {
    lists_of(&question.ask(instance, control)?)
}

pub fn lists_of(answer: &MatchingAnswer) -> Result<Lists> {
    let numbering = Numbering::of(answer.instance());
    let pairs = numbering.ends(answer.pairs());
    let [missable, barrier, rest] =
        [Class::Missable, Class::Barrier, Class::Rest].map(|class| numbering.numbers(answer.members(class)));

    let mut component_of = vec![0; missable.last().map_or(0, |&last| last as usize + 1)];
    for (component, members) in (0u32..).zip(answer.components()?) {
        for member in members {
            component_of[numbering.number(member) as usize] = component;
        }
    }
    let components = missable
        .iter()
        .map(|&member| component_of[member as usize].into())
        .collect();
    Ok([pairs, missable, barrier, rest, components])
}
