//! The formats that a file names itself, by a banner, a keyword or a header that nothing else has.

use super::board::movingai;
use super::foreign;
use super::graph::{dimacs, gml, graphml, matrix_market, pajek};
use super::text::Text;
use crate::failure::Result;
use crate::reading::Format;

/// The format whose signature a text has. It fails for that of a format which is not read.
pub(super) fn find(text: &Text) -> Result<Option<Format>> {
    Ok(Some(if matrix_market::find_header(text).is_some() {
        Format::Mtx
    } else if movingai::find_header(text).is_some() {
        Format::Map
    } else if dimacs::find_header(text).is_some() {
        Format::Dimacs
    } else if pajek::find_header(text).is_some() {
        Format::Pajek
    } else if graphml::detect(text) {
        Format::Graphml
    } else if gml::find_header(text).is_some() {
        Format::Gml
    } else if text.top_lines().any(|line| is_pgn_tag(line.text)) {
        Format::Pgn
    } else if is_preflib(text) {
        Format::Preflib
    } else {
        foreign::check_text(text)?;
        return Ok(None);
    }))
}

fn is_pgn_tag(line: &str) -> bool {
    ["[Event \"", "[White \""].iter().any(|tag| {
        line.get(..tag.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(tag))
    })
}

/// The files that PrefLib had before 2022 have no comments, but end their names alike.
fn is_preflib(text: &Text) -> bool {
    let is_key = |line: &str| {
        ["# NUMBER ALTERNATIVES:", "# ALTERNATIVE NAME "]
            .iter()
            .any(|key| line.to_ascii_uppercase().starts_with(key))
    };
    text.top_lines().any(|line| is_key(line.text)) || ["soc", "soi", "toc", "toi"].contains(&text.extension().as_str())
}
