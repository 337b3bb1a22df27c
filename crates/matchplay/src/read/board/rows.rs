//! What the text formats for boards share: a row of marks a line.
//!
//! One pass checks the rows and finds the size, and a second fills the board.

use matchplay_core::Board;

use crate::failure::{Result, bail};
use crate::instance::check_size;
use crate::message::Setting;
use crate::read::text::{Text, is_filler};

/// The marks of a format.
pub(super) struct Legend {
    pub open: &'static [u8],
    pub blocked: &'static [u8],
    /// Whether a user may name other marks in their place.
    pub is_default: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub rows: usize,
    /// `None` where only the rows are declared.
    pub columns: Option<usize>,
}

impl Size {
    /// Refuses an empty board, and one past the limit.
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        check_size(rows, columns)?;
        let columns = Some(columns);
        Ok(Self { rows, columns })
    }
}

/// What stands above the rows.
pub(super) struct Header {
    /// How many lines it takes, with any titles.
    pub lines: usize,
    /// The size that it declares.
    pub size: Option<Size>,
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Open,
    Blocked,
}

/// A legend as a table with an entry for each byte.
struct Marks<'a> {
    legend: &'a Legend,
    cell_of: [Option<Cell>; 256],
}

impl<'a> Marks<'a> {
    fn new(legend: &'a Legend) -> Self {
        let mut cell_of = [None; 256];
        for &mark in legend.open {
            cell_of[usize::from(mark)] = Some(Cell::Open);
        }
        for &mark in legend.blocked {
            cell_of[usize::from(mark)] = Some(Cell::Blocked);
        }
        Self { legend, cell_of }
    }

    /// The cells of a line, without whatever stands between them.
    fn cells(&self, line: &str) -> impl Iterator<Item = Cell> {
        line.bytes().filter_map(|byte| self.cell_of[usize::from(byte)])
    }

    fn is_stray(&self, mark: char) -> bool {
        let is_cell = mark.is_ascii() && self.cell_of[mark as usize].is_some();
        !is_cell && !is_filler(mark)
    }

    /// Counts the cells of a line, and refuses any other mark but fillers. `row` is from 1.
    fn count_cells(&self, line: &str, row: usize) -> Result<usize> {
        let count = self.cells(line).count();
        if count < line.len()
            && let Some(stray) = line.chars().find(|&mark| self.is_stray(mark))
        {
            let open = list_for_message(self.legend.open);
            let blocked = list_for_message(self.legend.blocked);
            let fault =
                format!("row {row} holds {stray:?}; expected {open} for an open cell or {blocked} for a blocked one");
            if !self.legend.is_default {
                bail!([fault]);
            }
            bail!([fault, "; for other marks, name the open ones with ", Setting::Open]);
        }
        Ok(count)
    }
}

/// Lower-case marks are left out, since they only repeat the capitals.
fn list_for_message(marks: &[u8]) -> String {
    let shown = marks.iter().filter(|mark| !mark.is_ascii_lowercase());
    let quoted: Vec<String> = shown.map(|&mark| format!("{:?}", char::from(mark))).collect();
    quoted.join(", ")
}

/// Reads the rows below a header. They must have its size, if it declares one.
pub(super) fn read(text: &Text, header: &Header, legend: &Legend) -> Result<Board> {
    let marks = Marks::new(legend);
    let [rows, columns] = measure(text, header, &marks)?;
    let mut cells = text.lines().skip(header.lines).flat_map(|line| marks.cells(line.text));
    let board = Board::from_fn(rows, columns, |_| cells.next() == Some(Cell::Open))?;
    debug_assert!(cells.next().is_none(), "the size counts every cell");
    Ok(board)
}

/// Checks every row, and returns the numbers of rows and columns.
fn measure(text: &Text, header: &Header, marks: &Marks) -> Result<[usize; 2]> {
    let mut rows = 0;
    let mut columns = header.size.and_then(|size| size.columns);
    let mut last_line = header.lines;
    for line in text.lines().skip(header.lines).filter(|line| !line.is_blank()) {
        rows += 1;
        last_line = line.number;
        if let Some(declared) = header.size
            && rows > declared.rows
        {
            bail!(at line.number, "this would be row {rows}, but the header declares {} rows", declared.rows);
        }
        let found = line.parse(|text| marks.count_cells(text, rows))?;
        let wanted = *columns.get_or_insert(found);
        if found != wanted {
            bail!(at line.number, "row {rows} has {found} cells; expected {wanted}");
        }
        check_size(rows, wanted).map_err(|error| error.at(line.number))?;
    }
    if let Some(declared) = header.size
        && rows < declared.rows
    {
        bail!(at last_line, "the file ends after {rows} rows, but the header declares {}", declared.rows);
    }
    match columns {
        Some(columns) => Ok([rows, columns]),
        None => bail!("the file is empty; expected the rows of a board"),
    }
}
