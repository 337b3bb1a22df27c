//! Boards and graphs. Across the boundary a place is a number: on a board, row · columns + column.

use matchplay::ask::{Question, Starts};
use matchplay::show::{Canvas, Drawable, Show};
use matchplay::{Board, Cell, Failure, Graph, Instance, Place, generate, read};
use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::convert::{File, Result, described, exception, keywords, notes};
use crate::run::{Limits, size_of_graph};

#[pyclass(frozen, module = "matchplay._native")]
pub struct Arena(pub Instance);

impl Arena {
    /// For [`Limits::run_sized`].
    pub fn size(&self) -> usize {
        match self.0.board() {
            // A cell has an edge to the right and one below.
            Some(board) => 3 * board.rows() * board.columns(),
            None => self.0.graph().map_or(0, size_of_graph),
        }
    }

    /// The picture of the answer to a question, with `labels` for a graph's vertices.
    pub fn draw<Q>(
        &self,
        py: Python,
        question: &Q,
        canvas: Canvas,
        labels: Vec<String>,
        limits: Limits,
    ) -> PyResult<Vec<u8>>
    where
        Q: Question<Subject = Instance, Answer: Show> + Sync,
    {
        limits.run(py, |control| {
            // Two labels may print alike, such as 1 and "1". The vertices then keep their numbers.
            let labelled = self
                .0
                .graph()
                .and_then(|graph| Instance::from_named_graph(graph.clone(), labels).ok());
            let instance = labelled.as_ref().unwrap_or(&self.0);
            instance.check(&canvas)?;
            render(&question.ask(instance, control)?, canvas)
        })
    }
}

/// A number of vertices, and the ends of each edge in turn.
#[derive(FromPyObject)]
pub struct Edges<'py>(pub usize, pub PyReadonlyArray1<'py, i64>);

pub fn graph(vertices: usize, ends: &[i64]) -> Result<Instance> {
    let edges = ends.chunks_exact(2).map(|ends| (ends[0] as usize, ends[1] as usize));
    Ok(Graph::from_edges(vertices, edges)?.into())
}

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

    /// The two ends of each edge in turn.
    pub fn ends(self, edges: impl Iterator<Item = (Place, Place)>) -> Vec<i64> {
        self.numbers(edges.flat_map(<[Place; 2]>::from))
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
pub fn read_arenas(py: Python, file: File, options: &str, limits: Limits) -> PyResult<(Vec<Arena>, Vec<String>)> {
    limits.run(py, |_| {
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
    fn from_rows(py: Python, text: String, limits: Limits) -> PyResult<Self> {
        limits.run_sized(py, text.len(), |_| {
            let options = read::Options::new().with_format(read::Format::Board);
            let instance = read::instance(read::Source::new("rows", text)?, &options)?;
            Ok(Self(instance.board().cloned().map_or(instance, Instance::from)))
        })
    }

    #[staticmethod]
    fn from_edges(py: Python, vertices: usize, ends: PyReadonlyArray1<i64>, limits: Limits) -> PyResult<Self> {
        let ends = ends.as_slice()?;
        let size = vertices.saturating_add(ends.len() / 2);
        limits.run_sized(py, size, |_| graph(vertices, ends).map(Self))
    }

    fn reading(&self) -> Option<String> {
        described(self.0.reading())
    }

    /// A board's rows and columns.
    fn shape(&self) -> Option<(usize, usize)> {
        self.0.board().map(|board| (board.rows(), board.columns()))
    }

    /// Whether this is the number of an open cell or a vertex.
    fn holds(&self, number: i64) -> bool {
        self.0.name(Numbering::of(&self.0).place(number)).is_some()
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

    /// A picture in the format that `name` ends in, with `labels` for a graph's vertices.
    fn picture(
        &self,
        py: Python,
        name: &str,
        dominoes: bool,
        regions: bool,
        labels: Vec<String>,
        limits: Limits,
    ) -> PyResult<Vec<u8>> {
        let canvas = Canvas::for_file(name).map_err(exception)?;
        let canvas = canvas.with_dominoes(dominoes).with_regions(regions);
        self.draw(py, &Starts::new(), canvas, labels, limits)
    }
}

pub fn render(answer: &dyn Show, canvas: Canvas) -> Result<Vec<u8>> {
    let picture = answer
        .picture()
        .ok_or_else(|| Failure::new("this answer has no picture"))?;
    picture.render(&canvas)
}
