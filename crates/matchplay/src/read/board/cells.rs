//! Boards with a cell between separators, as spreadsheets and programs write them: `0.0,1.0`, `['.', '#']` or `#,,#`.

use super::header::size_words;
use crate::failure::{Result, bail};
use crate::message::quoted;
use crate::read::table;
use crate::read::text::{Line, Text, words};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
const WRAPPING: [char; 9] = ['[', ']', '{', '}', '(', ')', '\'', '"', ' '];

/// The rows with one character for each cell, and a space for an empty one.
pub(super) struct Packed {
    pub text: Text,
    /// Whether an empty cell stands before a filled one. The others may be padding.
    pub has_gaps: bool,
}

/// How the rows are written, as the last of the first lines shows. That is a row if any is.
struct Style<'a> {
    model: Line<'a>,
    /// Without them, spaces stand between numbers such as `1.0`.
    has_separators: bool,
}

/// `None` if the first lines have no such cells.
pub(super) fn pack(text: &Text) -> Result<Option<Packed>> {
    let Some(style) = Style::of(text) else { return Ok(None) };
    let mut has_gaps = false;
    let text = text.rewritten(|line, out| {
        match style.marks_of(line)? {
            Some(marks) => {
                has_gaps |= marks.trim_end().contains(' ');
                out.push_str(&marks);
            }
            None => out.push_str(line.text),
        }
        Ok(())
    })?;
    Ok(Some(Packed { text, has_gaps }))
}

impl<'a> Style<'a> {
    fn of(text: &'a Text) -> Option<Self> {
        let model = text.top_lines().last()?;
        let are_marks = |line: &str| words(line).all(|word| mark_of(word.trim_matches(WRAPPING)).is_some());
        let is_row_of_cells =
            |line: Line| line.text.contains(SEPARATORS) && are_marks(line.text) && size_words(line.text).is_none();
        let has_separators = model.text.contains(SEPARATORS) || text.top_lines().any(is_row_of_cells);
        let has_floats = words(model.text).all(|word| word.contains('.') && table::number(word).is_some());
        (has_separators || has_floats).then_some(Self { model, has_separators })
    }

    /// `None` for a title or a size, which stay as they are.
    fn marks_of(&self, line: Line) -> Result<Option<String>> {
        if line.text.trim().is_empty() && !line.text.contains('\t') {
            return Ok(None);
        }
        if line.text.replace(' ', "").contains("],[") {
            bail!("this line holds several rows; write a row a line");
        }
        let cells: Vec<&str> = if self.has_separators {
            line.text
                .split(SEPARATORS)
                .map(|cell| cell.trim_matches(WRAPPING))
                .collect()
        } else {
            line.text.split_whitespace().collect()
        };
        let is_above_model = line.number < self.model.number;
        let is_like_model = words(line.text).count() == words(self.model.text).count();
        if is_above_model && !is_like_model && size_words(line.text).is_some() {
            return Ok(None);
        }
        match cells.iter().find(|cell| mark_of(cell).is_none()) {
            None => Ok(Some(cells.into_iter().filter_map(mark_of).collect())),
            Some(_) if is_above_model && !cells.iter().any(|cell| !cell.is_empty() && mark_of(cell).is_some()) => {
                Ok(None)
            }
            Some(long) => bail!("expected one mark in each cell, found {}", quoted(long)),
        }
    }
}

/// A number is its digit, however it is written, and a truth value is its first letter.
fn mark_of(cell: &str) -> Option<char> {
    let mut marks = cell.chars().filter(|&mark| mark != '\u{fe0f}');
    match (marks.next(), marks.next()) {
        (None, _) => Some(' '),
        (Some(mark), None) => Some(mark),
        (first, _) if cell.eq_ignore_ascii_case("true") || cell.eq_ignore_ascii_case("false") => first,
        _ => {
            let number = table::number(cell).filter(|number| number.fract() == 0.0 && *number >= 0.0)?;
            char::from_digit(number as u32, 10)
        }
    }
}
