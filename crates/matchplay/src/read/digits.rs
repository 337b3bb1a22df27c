//! Rows of binary digits with nothing between them, such as `0110`.

use super::text::Text;
use crate::failure::Result;

/// The text with a space after each digit of such rows, if it ends in several of one length.
pub(super) fn spaced_out(text: &Text) -> Result<Option<Text>> {
    let is_binary = |line: &str| line.bytes().all(|digit| matches!(digit, b'0' | b'1'));
    let top: Vec<_> = text.top_lines().collect();
    let Some(last) = top.last().filter(|last| last.text.len() > 1) else {
        return Ok(None);
    };
    let rows = top
        .iter()
        .rev()
        .take_while(|line| is_binary(line.text) && line.text.len() == last.text.len());
    let Some(first) = rows.last().filter(|first| first.number < last.number) else {
        return Ok(None);
    };
    let spaced = text.rewritten(|line, out| {
        if line.number >= first.number && is_binary(line.text.trim()) {
            out.extend(line.text.trim().chars().flat_map(|digit| [digit, ' ']));
        } else {
            out.push_str(line.text);
        }
        Ok(())
    });
    spaced.map(Some)
}
