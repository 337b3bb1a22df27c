//! NIST's Matrix Market exchange format, as coordinates or as a dense array, in every field and symmetry.
//!
//! A file is a banner, comments, a line with the size, and then an entry a line.

use std::str::SplitAsciiWhitespace;

use matchplay_core::{MAX_EDGES, MAX_VERTICES};

use super::edges::{Edges, Room, fill_each};
use super::network::{Network, ROWS_AND_COLUMNS, check_square, index};
use crate::failure::{Result, bail};
use crate::instance::Names;
use crate::message::{Setting, message, quoted};
use crate::read::account::Account;
use crate::read::part::{Part, count_each, totals_before};
use crate::read::text::{Comma, Line, Text, count, exactly, glance, is_whole, words};
use crate::read::title;
use crate::reading::{Format, Options};

/// The first word of the banner, in lower case and without its `%%`.
const KEYWORD: &str = "matrixmarket";

#[derive(Clone, Copy)]
struct Banner {
    layout: Layout,
    /// How many numbers make the value of an entry.
    numbers_per_value: usize,
    stored: Stored,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Each entry gives its row and column.
    Coordinate,
    /// Every value is listed, column by column.
    Array,
}

/// The part of the matrix that the file holds. Symmetry gives the rest.
#[derive(Clone, Copy, PartialEq)]
enum Stored {
    Whole,
    FromDiagonal,
    BelowDiagonal,
}

impl Stored {
    fn first_row(self, column: usize) -> usize {
        match self {
            Self::Whole => 0,
            Self::FromDiagonal => column,
            Self::BelowDiagonal => column + 1,
        }
    }
}

#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    columns: usize,
    entries: usize,
}

/// From 0.
#[derive(Clone, Copy)]
struct Position {
    row: usize,
    column: usize,
}

/// The line of the banner.
pub(in crate::read) fn find_header(text: &Text) -> Option<usize> {
    let banner = text.top_lines().find(|line| is_banner(line.text))?;
    Some(banner.number)
}

fn is_banner(line: &str) -> bool {
    let start = line.trim_start_matches(['%', ' ']).get(..KEYWORD.len());
    line.starts_with('%') && start.is_some_and(|start| start.eq_ignore_ascii_case(KEYWORD))
}

/// A symmetric matrix is a graph, and any other is its rows against its columns, unless the options say otherwise.
pub(in crate::read) fn read(text: Text, options: &Options, account: &mut Account) -> Result<Network> {
    let banner_line = find_header(&text).unwrap_or(1);
    title::above_header(&text, banner_line, &['%'], account);
    let comma = meaning_of_comma(&text, banner_line);
    let text = text.into_words(banner_line, comma)?;
    let mut lines = text.filled_lines();
    let Some(first) = lines.next() else {
        bail!("the file is empty; expected a Matrix Market banner");
    };
    let banner = first.parse(read_banner)?;
    let mut lines = lines.filter(is_data);
    let Some(size_line) = lines.next() else {
        bail!(at first.number, "the file ends before the size of the matrix");
    };
    let size = size_line.parse(|text| read_size(text, banner))?;
    let entries = Entries {
        banner,
        size,
        keep_zeros: options.keep_zeros,
    };
    let parts = text.whole().below(size_line.number).split();
    let counts = count_each(&parts, |part| data_lines(part).count());
    let counts_before = totals_before(&counts);
    let (edges, last_lines) = Edges::in_rooms(&counts, |rooms| {
        fill_each(rooms, |index, room| {
            entries.read_part(parts[index], counts_before[index], room)
        })
    })?;
    let found: usize = counts.iter().sum();
    if found < size.entries {
        let last_line = last_lines.into_iter().fold(size_line.number, usize::max);
        bail!(at last_line, "the file ends after {found} entries, but the header declares {}", size.entries);
    }
    entries.into_network(edges, options, account)
}

/// The size has no decimals, so a comma on its line is a separator.
fn meaning_of_comma(text: &Text, banner_line: usize) -> Comma {
    let mut below_banner = text.filled_lines().skip_while(|line| line.number <= banner_line);
    match below_banner.find(|line| words(line.text).next().is_some_and(is_whole)) {
        Some(size_line) if !size_line.text.contains(',') => Comma::DecimalMark,
        _ => Comma::Separator,
    }
}

/// Whether a line is neither a comment nor an empty row of a spreadsheet.
fn is_data(line: &Line) -> bool {
    !line.text.starts_with('%') && line.text.bytes().any(|byte| byte != b',')
}

fn data_lines(part: Part<'_>) -> impl Iterator<Item = Line<'_>> {
    part.filled_lines().filter(is_data)
}

fn read_banner(line: &str) -> Result<Banner> {
    let lower = glance(line).trim_start_matches('%').to_ascii_lowercase();
    let Some([KEYWORD, "matrix", layout, field, symmetry]) = exactly(lower.split_whitespace()) else {
        let found = quoted(line);
        bail!("expected \"%%MatrixMarket matrix LAYOUT FIELD SYMMETRY\", found {found}");
    };
    let layout = match layout {
        "coordinate" => Layout::Coordinate,
        "array" => Layout::Array,
        _ => bail!("expected coordinate or array, found {}", quoted(layout)),
    };
    let numbers_per_value = match field {
        "pattern" if layout == Layout::Coordinate => 0,
        "real" | "double" | "integer" | "unsigned-integer" => 1,
        "complex" => 2,
        _ => bail!(
            "expected real, integer, complex or (with coordinates) pattern, found {}",
            quoted(field)
        ),
    };
    let stored = match symmetry {
        "general" => Stored::Whole,
        "symmetric" | "hermitian" => Stored::FromDiagonal,
        "skew-symmetric" => Stored::BelowDiagonal,
        _ => bail!(
            "expected general, symmetric, skew-symmetric or hermitian, found {}",
            quoted(symmetry)
        ),
    };
    Ok(Banner {
        layout,
        numbers_per_value,
        stored,
    })
}

fn read_size(line: &str, banner: Banner) -> Result<Size> {
    // A fourth word is enough to show that there are too many.
    let words: Vec<&str> = line.split_whitespace().take(4).collect();
    match (banner.layout, words.len()) {
        (Layout::Array, 2) | (Layout::Coordinate, 3) => {}
        (Layout::Array, _) => bail!("expected the numbers of rows and columns, found {}", quoted(line)),
        (Layout::Coordinate, _) => {
            bail!(
                "expected the numbers of rows and columns and entries, found {}",
                quoted(line)
            )
        }
    }
    let rows = count(words[0], "rows", MAX_VERTICES)?;
    let columns = count(words[1], "columns", MAX_VERTICES)?;
    if banner.stored != Stored::Whole && rows != columns {
        bail!("a symmetric matrix must be square, and this is {rows}×{columns}");
    }
    let triangle = rows.saturating_mul(rows + 1) / 2;
    let entries = match (banner.layout, banner.stored) {
        (Layout::Coordinate, _) => count(words[2], "entries", MAX_EDGES)?,
        (Layout::Array, Stored::Whole) => rows.saturating_mul(columns),
        (Layout::Array, Stored::FromDiagonal) => triangle,
        (Layout::Array, Stored::BelowDiagonal) => triangle - rows,
    };
    Ok(Size { rows, columns, entries })
}

/// How to read the entries.
struct Entries {
    banner: Banner,
    size: Size,
    keep_zeros: bool,
}

impl Entries {
    /// Reads the entries of a part, which has so many `before` it. Returns the line of the last, or 0.
    fn read_part(&self, part: Part, before: usize, room: &mut Room) -> Result<usize> {
        let mut last_line = 0;
        let mut positions = self.positions_in_array(before);
        for (found, line) in (before..).zip(data_lines(part)) {
            if found >= self.size.entries {
                bail!(at line.number, "the header declares {found} entries, and this is one more");
            }
            let in_array = if self.banner.layout == Layout::Array {
                positions.next()
            } else {
                None
            };
            line.parse(|text| self.read(text, in_array, room))?;
            last_line = line.number;
        }
        Ok(last_line)
    }

    /// Where the values of an array belong, but for the first `skipped`. It finds those a column at a time.
    fn positions_in_array(&self, mut skipped: usize) -> impl Iterator<Item = Position> {
        (0..self.size.columns).flat_map(move |column| {
            let rows = self.banner.stored.first_row(column)..self.size.rows;
            let skipped_here = skipped.min(rows.len());
            skipped -= skipped_here;
            (rows.start + skipped_here..rows.end).map(move |row| Position { row, column })
        })
    }

    fn read(&self, line: &str, in_array: Option<Position>, room: &mut Room) -> Result<()> {
        let mut words = line.split_ascii_whitespace();
        let Position { row, column } = match in_array {
            Some(position) => position,
            None => Position {
                row: index(words.next(), "row", self.size.rows)?,
                column: index(words.next(), "column", self.size.columns)?,
            },
        };
        if is_zero_value(words, self.banner.numbers_per_value)? && !self.keep_zeros {
            return Ok(());
        }
        room.push(row, column);
        Ok(())
    }

    fn into_network(self, mut edges: Edges, options: &Options, account: &mut Account) -> Result<Network> {
        let Size { rows, columns, entries } = self.size;
        let dropped = entries - edges.len();
        if dropped > 0 {
            let fact = format!("stored zeros are dropped ({dropped}); ");
            account.note(message![fact, Setting::KeepZeros, " keeps them"]);
        }
        let is_whole = self.banner.stored == Stored::Whole;
        if options.adjacency {
            check_square(rows, columns)?;
        }
        if options.adjacency && is_whole {
            return Ok(Network::of_arcs(Format::Mtx, Names::Counted(rows), edges));
        }
        if !is_whole && !options.bipartite {
            return Ok(Network::undirected(Format::Mtx, Names::Counted(rows), edges));
        }
        if !is_whole {
            for index in 0..edges.len() {
                let [row, column] = edges.list[index];
                edges.push(column as usize, row as usize)?;
            }
        }
        let sides = [rows, columns].map(Names::Counted);
        Ok(Network::of_sides(Format::Mtx, sides, ROWS_AND_COLUMNS, edges))
    }
}

/// Checks that the rest of an entry is a value of so many `numbers`, and says whether it is zero. A pattern has no
/// values: none of its entries is zero, and what follows them is ignored.
fn is_zero_value(mut words: SplitAsciiWhitespace, numbers: usize) -> Result<bool> {
    if numbers == 0 {
        return Ok(false);
    }
    let mut is_zero = true;
    for _ in 0..numbers {
        match words.next() {
            None => bail!("expected a value, found the end of the line"),
            Some(word) if !is_number(word) => bail!("expected a value, found {}", quoted(word)),
            Some(word) => is_zero = is_zero && has_only_zero_digits(word),
        }
    }
    if let Some(word) = words.next() {
        bail!("expected the end of the entry, found {}", quoted(word));
    }
    Ok(is_zero)
}

/// A number may have a decimal comma, and Fortran's `D` before its exponent.
fn is_number(word: &str) -> bool {
    let parses = |word: &str| word.parse::<f64>().is_ok();
    parses(word) || parses(&word.replacen(',', ".", 1).replacen(['d', 'D'], "e", 1))
}

/// Zero is judged by the digits before the exponent, so that a value too small for a float still counts as an entry.
fn has_only_zero_digits(number: &str) -> bool {
    let mut mantissa = number.bytes().take_while(|byte| !b"eEdD".contains(byte));
    mantissa.all(|byte| b"+-.,0".contains(&byte))
}
