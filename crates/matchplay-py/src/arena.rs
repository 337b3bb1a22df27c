//! Boards and graphs. Across the boundary a place is a number: on a board, row · columns + column.

use matchplay::ask::{Answer, Matching, Question, Starts};
use matchplay::matching::Class;
use matchplay::show::{Canvas, Drawable, Show};
use matchplay::{Board, Cell, Failure, Graph, Instance, Place, generate, read};
use numpy::{IntoPyArray, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::convert::{File, Numbers, Result, described, exception, keywords, notes};
use crate::run::Limits;

#[pyclass(frozen, module = "matchplay._native")]
pub struct Arena(pub Instance);

/// Turns the places of one instance into numbers, and back.
#[derive(Clone, Copy)]
pub struct Numbering {
    /// Of a board.
    columns: Option<usize>,
}

impl Numbering {
    pub fn of(instance: &Instance) -> Self {
        Self {
            columns: instance.board().map(Board::columns),
        }
    }

    pub fn number(self, place: Place) -> i64 {
        match place {
            Place::Cell(cell) => (cell.row * self.columns.unwrap_or(0) + cell.column) as i64,
            Place::Vertex(vertex) => vertex as i64,
        }
    }

    pub fn numbers(self, places: impl IntoIterator<Item = Place>) -> Vec<i64> {
        places.into_iter().map(|place| self.number(place)).collect()
    }

    /// A negative number gives no place of the instance.
    pub fn place(self, number: i64) -> Place {
        let number = number as usize;
        match self.columns {
            Some(columns) => Cell::new(number / columns, number % columns).into(),
            None => number.into(),
        }
    }
}

/// Every instance in a file, and the reader's notes.
#[pyfunction]
pub fn read_arenas(py: Python, file: File, options: &str) -> PyResult<(Vec<Arena>, Vec<String>)> {
    Limits::default().run(py, |_| {
        let mut arenas = Vec::new();
        let mut all_notes = Vec::new();
        read::each_instance(file.open()?, &keywords(options)?, |instance| {
            all_notes.extend(notes(instance.notes()));
            arenas.push(Arena(instance));
            Ok(())
        })?;
        Ok((arenas, all_notes))
    })
}

#[pymethods]
impl Arena {
    #[staticmethod]
    fn from_mask(mask: PyReadonlyArray2<u8>) -> PyResult<Self> {
        let mask = mask.as_array();
        let board = Board::from_fn(mask.nrows(), mask.ncols(), |cell| mask[[cell.row, cell.column]] != 0);
        Ok(Self(board.map_err(exception)?.into()))
    }

    /// Rows of marks, as in a board's file. They are in memory, so a certificate records no way to read them.
    #[staticmethod]
    fn from_rows(py: Python, text: String) -> PyResult<Self> {
        Limits::default().run(py, |_| {
            let options = read::Options::new().with_format(read::Format::Board);
            let instance = read::instance(read::Source::new("rows", text)?, &options)?;
            Ok(Self(instance.board().cloned().map_or(instance, Instance::from)))
        })
    }

    #[staticmethod]
    fn from_edges(py: Python, vertices: usize, ends: PyReadonlyArray1<i64>) -> PyResult<Self> {
        let edges = ends
            .as_slice()?
            .chunks_exact(2)
            .map(|ends| (ends[0] as usize, ends[1] as usize));
        Limits::default().run(py, |_| Ok(Self(Graph::from_edges(vertices, edges)?.into())))
    }

    fn reading(&self) -> Option<String> {
        described(self.0.reading())
    }

    /// A board's rows and columns.
    fn shape(&self) -> Option<(usize, usize)> {
        self.0.board().map(|board| (board.rows(), board.columns()))
    }

    /// A graph's names.
    fn names(&self) -> Vec<String> {
        (0..).map_while(|vertex| self.0.name(Place::Vertex(vertex))).collect()
    }

    /// The arena as a file, with vertices numbered from 1.
    fn text(&self) -> PyResult<Vec<u8>> {
        let mut text = Vec::new();
        if let Some(board) = self.0.board() {
            generate::write_board(board, &mut text)?;
        } else if let Some(graph) = self.0.graph() {
            generate::write_graph(graph, &mut text)?;
        }
        Ok(text)
    }

    /// The matching size and the winning starts.
    fn solve<'py>(&self, py: Python<'py>, limits: Limits) -> PyResult<(usize, Numbers<'py>)> {
        let (size, starts) = limits.run(py, |control| {
            let answer = Starts::new().ask(&self.0, control)?;
            Ok((answer.matching_size(), Numbering::of(&self.0).numbers(answer.starts())))
        })?;
        Ok((size, starts.into_pyarray(py)))
    }

    /// The pairs end to end, the sets D, A and C, the components of D end to end, and their sizes.
    fn decompose<'py>(&self, py: Python<'py>, start: Option<Vec<i64>>, limits: Limits) -> PyResult<Vec<Numbers<'py>>> {
        let numbering = Numbering::of(&self.0);
        let mut question = Matching::new();
        if let Some(ends) = start {
            let pairs = ends.chunks_exact(2);
            question = question.with_start(pairs.map(|ends| (numbering.place(ends[0]), numbering.place(ends[1]))));
        }
        let lists = limits.run(py, |control| {
            let answer = question.ask(&self.0, control)?;
            let pairs = numbering.numbers(answer.pairs().flat_map(<[Place; 2]>::from));
            let [missable, barrier, rest] =
                [Class::Missable, Class::Barrier, Class::Rest].map(|class| numbering.numbers(answer.members(class)));
            let mut members = Vec::new();
            let mut sizes = Vec::new();
            for component in answer.components()? {
                let before = members.len();
                members.extend(component.map(|place| numbering.number(place)));
                sizes.push((members.len() - before) as i64);
            }
            Ok([pairs, missable, barrier, rest, members, sizes])
        })?;
        Ok(lists.into_iter().map(|list| list.into_pyarray(py)).collect())
    }

    /// The JSON answer of `geography solve`, with a certificate.
    fn certify_starts(&self, py: Python) -> PyResult<String> {
        let question = Starts::new().with_certificate(true);
        Limits::default().run(py, |control| question.ask(&self.0, control)?.to_json())
    }

    /// The same of `matching`.
    fn certify_matching(&self, py: Python) -> PyResult<String> {
        let question = Matching::new().with_certificate(true);
        Limits::default().run(py, |control| question.ask(&self.0, control)?.to_json())
    }

    /// A picture in the format that `name` ends in, with `labels` for a graph's vertices.
    fn picture(&self, py: Python, name: &str, dominoes: bool, regions: bool, labels: Vec<String>) -> PyResult<Vec<u8>> {
        Limits::default().run(py, |control| {
            let canvas = Canvas::for_file(name)?.with_dominoes(dominoes).with_regions(regions);
            // Two labels may print alike, such as 1 and "1". The vertices then keep their numbers.
            let labelled = self
                .0
                .graph()
                .and_then(|graph| Instance::from_named_graph(graph.clone(), labels).ok());
            let instance = labelled.as_ref().unwrap_or(&self.0);
            instance.check(&canvas)?;
            render(&Starts::new().ask(instance, control)?, canvas)
        })
    }
}

pub fn render(answer: &dyn Show, canvas: Canvas) -> Result<Vec<u8>> {
    let picture = answer
        .picture()
        .ok_or_else(|| Failure::new("this answer has no picture"))?;
    picture.render(&canvas)
}
