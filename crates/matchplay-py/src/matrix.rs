//! Sparse matrices.

use matchplay::ask::{Dmperm, Question};
use matchplay::matching::{Block, decompose};
use matchplay::show::Canvas;
use matchplay::{Control, Pattern, read};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::arena::render;
use crate::convert::{File, Numbers, Result, described, exception, keywords, notes};
use crate::run::Limits;

/// A matrix below both of these sizes is solved in less time than threads take to start.
const SMALL_SIDE: usize = 1 << 14;
const SMALL_ENTRIES: usize = 1 << 18;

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

    fn is_small(&self) -> bool {
        self.rows.max(self.columns) < SMALL_SIDE && self.row_of.len() < SMALL_ENTRIES
    }
}

/// Each row's column in a maximum matching, or each column's row; −1 for none.
#[pyfunction]
pub fn match_bipartite<'py>(py: Python<'py>, entries: Entries, of_rows: bool) -> PyResult<Bound<'py, PyArray1<i32>>> {
    let matrix = entries.borrow()?;
    // In the pattern's graph the columns follow the rows.
    let rows = 0..matrix.rows;
    let columns = matrix.rows..matrix.rows + matrix.columns;
    let [side, other_side] = if of_rows { [rows, columns] } else { [columns, rows] };
    let work = |control: &Control| -> Result<Vec<i32>> {
        let pattern = matrix.pattern()?;
        let found = decompose(pattern.graph(), control)?;
        let mate = |vertex| found.mate(vertex).map_or(-1, |mate| (mate - other_side.start) as i32);
        Ok(side.map(mate).collect())
    };
    let mates = if matrix.is_small() {
        py.detach(|| work(&Control::new())).map_err(exception)?
    } else {
        Limits::default().run(py, work)?
    };
    Ok(mates.into_pyarray(py))
}

#[pyclass(frozen, module = "matchplay._native")]
pub struct Matrix(matchplay::Matrix);

#[pymethods]
impl Matrix {
    /// The one matrix in a file.
    #[staticmethod]
    fn read(py: Python, file: File, options: &str) -> PyResult<Self> {
        Limits::default().run(py, |_| read::matrix(file.open()?, &keywords(options)?).map(Self))
    }

    #[staticmethod]
    fn from_entries(py: Python, entries: Entries) -> PyResult<Self> {
        let matrix = entries.borrow()?;
        Limits::default().run(py, |_| Ok(Self(matrix.pattern()?.into())))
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
        let has_row_names = || self.0.row_name(0).is_some_and(|name| name != "1");
        (self.0.has_column_names() || has_row_names()).then(|| (rows().collect(), columns.collect()))
    }

    /// The rank; the drivers needed; and the row order, column order, bounds of the blocks, bounds of the three parts,
    /// and possible drivers.
    fn dmperm<'py>(&self, py: Python<'py>, limits: Limits) -> PyResult<(usize, Option<usize>, Vec<Numbers<'py>>)> {
        let answer = limits.run(py, |control| Dmperm::new().ask(&self.0, control))?;
        let form = answer.form();
        let bounds = |block: Block| [block.rows.start, block.rows.end, block.columns.start, block.columns.end];
        let blocks: Vec<usize> = form.blocks().flat_map(bounds).collect();
        let parts = [form.under_determined(), form.well_determined(), form.over_determined()].map(bounds);
        let candidates = answer.drivers().map_or(&[][..], |drivers| &drivers.candidates);
        let array = |list: &[usize]| PyArray1::from_iter(py, list.iter().map(|&index| index as i64));
        let arrays = [form.rows(), form.columns(), &blocks, parts.as_flattened(), candidates].map(array);
        let needed = answer.drivers().map(|drivers| drivers.needed);
        Ok((form.structural_rank(), needed, arrays.into()))
    }

    /// A picture in the format that `name` ends in.
    fn picture(&self, py: Python, name: &str) -> PyResult<Vec<u8>> {
        Limits::default().run(py, |control| {
            let canvas = Canvas::for_file(name)?;
            render(&Dmperm::new().ask(&self.0, control)?, canvas)
        })
    }
}
