//! Sparse matrices.

use matchplay::ask::{Dmperm, Links, Question};
use matchplay::matching::{Block, Occurrence};
use matchplay::show::Canvas;
use matchplay::unstable;
use matchplay::{Pattern, read};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::arena::render;
use crate::convert::{File, Numbers, Result, described, keywords, notes};
use crate::run::{Limits, size_of_graph};

/// A matrix's shape, and the rows and columns of its entries.
#[derive(FromPyObject)]
pub struct Entries<'py>((usize, usize), PyReadonlyArray1<'py, u32>, PyReadonlyArray1<'py, u32>);

/// The same, borrowed so that it can be used without the GIL.
struct Coordinates<'a> {
    rows: usize,
    columns: usize,
    row_of: &'a [u32],
    column_of: &'a [u32],
}

impl Entries<'_> {
    fn borrow(&self) -> PyResult<Coordinates<'_>> {
        let Self((rows, columns), row_of, column_of) = self;
        Ok(Coordinates {
            rows: *rows,
            columns: *columns,
            row_of: row_of.as_slice()?,
            column_of: column_of.as_slice()?,
        })
    }
}

impl Coordinates<'_> {
    fn pattern(&self) -> Result<Pattern> {
        let entries = self.row_of.iter().zip(self.column_of);
        let entries = entries.map(|(&row, &column)| (row as usize, column as usize));
        Ok(Pattern::from_entries(self.rows, self.columns, entries)?)
    }

    fn size(&self) -> usize {
        self.rows.saturating_add(self.columns).saturating_add(self.row_of.len())
    }
}

/// Python gets this as a dictionary. Entries stand as a row and a column in turn.
#[derive(IntoPyObject)]
pub struct Form<'py> {
    structural_rank: usize,
    row_order: Numbers<'py>,
    column_order: Numbers<'py>,
    /// The four bounds of each.
    blocks: Numbers<'py>,
    /// The same of the three parts.
    parts: Numbers<'py>,
    driver_count: Option<usize>,
    possible_drivers: Numbers<'py>,
    /// In the order of [`OCCURRENCES`].
    nodes: [Numbers<'py>; 3],
    /// The same, if they were asked for.
    links: Option<[Numbers<'py>; 3]>,
}

const OCCURRENCES: [Occurrence; 3] = [Occurrence::Always, Occurrence::Sometimes, Occurrence::Never];

#[pyclass(frozen, module = "matchplay._native")]
pub struct Matrix(matchplay::Matrix);

#[pymethods]
impl Matrix {
    /// The one matrix in a file.
    #[staticmethod]
    fn read(py: Python, file: File, options: &str, limits: Limits) -> PyResult<Self> {
        limits.run(py, |_| read::matrix(file.open()?, &keywords(options)?).map(Self))
    }

    #[staticmethod]
    fn from_entries(py: Python, entries: Entries, limits: Limits) -> PyResult<Self> {
        let matrix = entries.borrow()?;
        limits.run_sized(py, matrix.size(), |_| Ok(Self(matrix.pattern()?.into())))
    }

    fn notes(&self) -> Vec<String> {
        notes(self.0.notes())
    }

    fn reading(&self) -> Option<String> {
        described(self.0.reading())
    }

    /// The names of the rows and of the columns, unless they are just counted.
    fn names(&self) -> Option<(Vec<String>, Vec<String>)> {
        let rows = || (0..).map_while(|row| self.0.row_name(row));
        let columns = (0..).map_while(|column| self.0.column_name(column));
        let has_names = self.0.has_column_names() || self.0.has_row_names();
        has_names.then(|| (rows().collect(), columns.collect()))
    }

    fn is_square_without_nodes(&self) -> bool {
        unstable::is_square_without_nodes(&self.0)
    }

    fn transposed(&self, py: Python, limits: Limits) -> PyResult<Self> {
        let size = size_of_graph(self.0.pattern().graph());
        limits.run_sized(py, size, |_| self.0.transposed().map(Self))
    }

    fn dmperm<'py>(&self, py: Python<'py>, links: bool, limits: Limits) -> PyResult<Form<'py>> {
        let question = Dmperm::new().with_links(links);
        let size = size_of_graph(self.0.pattern().graph());
        let answer = limits.run_sized(py, size, |control| question.ask(&self.0, control))?;
        let form = answer.form();
        let bounds = |block: Block| [block.rows.start, block.rows.end, block.columns.start, block.columns.end];
        let parts = [form.under_determined(), form.well_determined(), form.over_determined()];
        let candidates = answer.drivers().map_or(&[][..], |drivers| &drivers.candidates);
        let entries = |links: &Links, occurrence| array(py, links.entries(occurrence).flat_map(<[usize; 2]>::from));
        Ok(Form {
            structural_rank: form.structural_rank(),
            row_order: array(py, form.rows().iter().copied()),
            column_order: array(py, form.columns().iter().copied()),
            blocks: array(py, form.blocks().flat_map(bounds)),
            parts: array(py, parts.into_iter().flat_map(bounds)),
            driver_count: answer.drivers().map(|drivers| drivers.needed),
            possible_drivers: array(py, candidates.iter().copied()),
            nodes: OCCURRENCES.map(|occurrence| array(py, answer.nodes(occurrence))),
            links: answer
                .links()
                .map(|links| OCCURRENCES.map(|occurrence| entries(links, occurrence))),
        })
    }

    /// A picture in the format that `name` ends in.
    fn picture(&self, py: Python, name: &str, limits: Limits) -> PyResult<Vec<u8>> {
        limits.run(py, |control| {
            let canvas = Canvas::for_file(name)?;
            render(&Dmperm::new().ask(&self.0, control)?, canvas)
        })
    }
}

fn array(py: Python<'_>, indices: impl Iterator<Item = usize>) -> Numbers<'_> {
    PyArray1::from_iter(py, indices.map(|index| index as i64))
}
