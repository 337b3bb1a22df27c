//! What the comments at the top of an edge list say.
//!
//! | Collection | Kind of graph | Size |
//! |---|---|---|
//! | SNAP | `# Undirected graph: …` | `# Nodes: N Edges: M` |
//! | KONECT | `% sym`, `% asym` or `% bip` | `% M N1 N2` |
//!
//! The second word of KONECT's first line is `dynamic` if rows may remove edges as well as add them.

use super::declared::{Declared, Numbering};
use crate::failure::{Result, bail};
use crate::message::Setting;
use crate::read::text::{Line, Text, is_digit, words};
use crate::reading::Format;

/// What a comment starts with.
pub(in crate::read) const COMMENTS: &[char] = &['#', '%'];

/// More words than any of those comments needs.
const MOST_WORDS: usize = 8;

#[derive(Default)]
pub(super) struct Preamble {
    pub is_konect: bool,
    /// Whether the two columns name different vertices, even by the same number.
    pub is_bipartite: bool,
    pub is_undirected: bool,
    pub is_dynamic: bool,
    pub vertices: Option<Declared>,
    edge_count: Option<EdgeCount>,
}

#[derive(Clone, Copy)]
struct EdgeCount {
    line: usize,
    declared: usize,
}

impl Preamble {
    /// Reads the comments above the first line that starts with a digit.
    pub fn read(text: &Text) -> Self {
        let mut preamble = Self::default();
        for line in text.top_lines().take_while(|line| !line.text.starts_with(is_digit)) {
            if let Some(comment) = line.text.strip_prefix(COMMENTS) {
                preamble.read_comment(line, &comment.to_lowercase());
            }
        }
        preamble
    }

    /// `comment` is the text of `line` in lower case, without its first mark.
    fn read_comment(&mut self, line: Line, comment: &str) {
        let edge_count = |word: &str| {
            let declared = word.parse().ok()?;
            let line = line.number;
            Some(EdgeCount { line, declared })
        };
        let declared = |counts: &[&str], numbering| {
            let counts: Option<Vec<u32>> = counts.iter().map(|word| word.parse().ok()).collect();
            Some(Declared::new(line.number, counts?, numbering))
        };
        let words: Vec<&str> = words(comment).take(MOST_WORDS).collect();
        match words[..] {
            [kind @ ("sym" | "asym" | "bip"), ..] if line.text.starts_with('%') => {
                self.is_konect = true;
                self.is_bipartite = kind == "bip";
                self.is_undirected = kind != "asym";
                self.is_dynamic = words.get(1) == Some(&"dynamic");
            }
            ["nodes:", vertices, "edges:", edges, ..] => {
                self.edge_count = edge_count(edges);
                self.vertices = declared(&[vertices], Numbering::Free);
            }
            [edges, first, second] if self.is_konect && self.edge_count.is_none() => {
                self.edge_count = edge_count(edges);
                let sides = if self.is_bipartite {
                    &[first, second][..]
                } else {
                    &[first]
                };
                self.vertices = declared(sides, Numbering::FromOne);
            }
            ["undirected", ..] => self.is_undirected = true,
            _ => {}
        }
    }

    /// Refuses a file that is cut off. A comment may count each edge in both directions, so exactly half is enough.
    pub fn check_edge_count(&self, found: usize) -> Result<()> {
        if let Some(EdgeCount { line, declared }) = self.edge_count
            && found < declared
            && 2 * found != declared
        {
            let shortage = format!("this declares {declared} edges, but the file ends after {found}; ");
            let advice = "if the count is wrong and nothing is missing, say ";
            bail!(at line, [shortage, advice, Setting::Format.to(Format::Edges)]);
        }
        Ok(())
    }
}
