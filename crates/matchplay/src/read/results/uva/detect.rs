//! Recognises a table of UVa 1609 in a text, perhaps below a title.

use crate::read::text::{Line, Text, is_filler, is_whole};

/// How many marks of each kind a line has, without fillers.
#[derive(Default)]
struct Marks {
    binary: usize,
    other: usize,
}

impl Marks {
    fn of(line: &Line) -> Self {
        let mut marks = Self::default();
        for mark in line.text.chars() {
            if matches!(mark, '0' | '1') {
                marks.binary += 1;
            } else if !is_filler(mark) {
                marks.other += 1;
            }
        }
        marks
    }
}

/// The line that gives the number of teams. Below a title, a whole row of binary digits must follow it.
pub(in crate::read::results) fn find_header(text: &Text) -> Option<usize> {
    let top: Vec<Line> = text.top_lines().collect();
    let marks_below = |index: usize| top.get(index + 1).map(Marks::of).unwrap_or_default();
    for (index, line) in top.iter().enumerate() {
        let next = marks_below(index);
        if is_whole(line.text) && line.text.parse() == Ok(next.binary) && next.other == 0 {
            return Some(line.number);
        }
        // The header cannot stand below what looks like a row.
        if Marks::of(line).other == 0 {
            break;
        }
    }
    // A number at the very top needs only mostly binary digits below it, so a faulty row gets this format's message.
    let first = top.first()?;
    let next = marks_below(0);
    let is_row_of_square = first.text.len() > 1 && Marks::of(first).other == 0 && first.text.len() == next.binary;
    let has_chances = top.get(1).is_some_and(|row| row.text.contains('.'));
    (is_whole(first.text) && next.binary >= next.other && !is_row_of_square && !has_chances).then_some(first.number)
}
