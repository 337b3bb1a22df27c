//! The Graph Modelling Language, as Himsolt's "GML: A portable Graph File Format" defines it.
//!
//! A file is a list of keys and values, and a value is a number, a string, or such a list in square brackets. Only the
//! keys of `graph`, and those of its nodes and edges, are looked at.

use std::borrow::Cow;

use super::network::Network;
use super::nodes::Nodes;
use crate::failure::{Result, bail};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::text::Text;
use crate::reading::Format;

/// What stands above a graph in files of yEd and igraph.
const PREAMBLE: [&str; 2] = ["creator", "version"];

#[derive(Clone, Copy)]
enum Token<'a> {
    Open,
    Close,
    /// A key, a number, or a string without its quotes.
    Word(&'a str),
}

struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

/// The line of `graph [`, where the bracket may stand on the next line.
pub(in crate::read) fn find_header(text: &Text) -> Option<usize> {
    let top: Vec<_> = text.top_lines_without(&['#']).collect();
    let opens = |index: &usize| {
        let line = top[*index].text.to_ascii_lowercase();
        let after = line
            .split_once("graph")
            .filter(|(before, _)| before.is_empty() || is_preamble(before));
        let next = top.get(index + 1).map_or("", |line| line.text);
        after.is_some_and(|(_, after)| if after.is_empty() { next } else { after.trim_start() }.starts_with('['))
    };
    (0..top.len()).find(opens).map(|index| top[index].number)
}

fn is_preamble(line: &str) -> bool {
    PREAMBLE.iter().any(|key| line.to_ascii_lowercase().starts_with(key))
}

pub(in crate::read) fn read(text: &Text, account: &mut Account) -> Result<Network> {
    let first_line = find_header(text).unwrap_or(1);
    let above = text
        .top_lines_without(&['#'])
        .take_while(|line| line.number < first_line);
    account.titles(above.filter(|line| !is_preamble(line.text)).count(), first_line);
    let mut tokens = Tokens {
        rest: text.whole().below(first_line - 1).text,
        line: first_line,
    };
    let nodes = tokens.read_file().map_err(|failure| failure.at(tokens.line))?;
    nodes.into_network(Format::Gml, true, account)
}

impl<'a> Tokens<'a> {
    fn read_file(&mut self) -> Result<Nodes> {
        let mut graph = None;
        while let Some(token) = self.next()? {
            let (key, value) = self.pair_from(token)?;
            match value {
                Token::Open if key.eq_ignore_ascii_case("graph") && graph.is_some() => {
                    bail!("the file holds more than one graph")
                }
                Token::Open if key.eq_ignore_ascii_case("graph") => graph = Some(self.read_graph()?),
                value => self.skip(value)?,
            }
        }
        match graph {
            Some(graph) => Ok(graph),
            None => bail!("the file ends before \"graph [\""),
        }
    }

    fn read_graph(&mut self) -> Result<Nodes> {
        let mut nodes = Nodes::default();
        let mut is_directed = false;
        while let Some((key, value)) = self.next_pair()? {
            match (key.to_ascii_lowercase().as_str(), value) {
                ("directed", Token::Word(flag)) => is_directed = flag != "0",
                ("node", Token::Open) => {
                    let [Some(id), label, name] = self.read_values(["id", "label", "name"])? else {
                        bail!("this node has no id");
                    };
                    let node = nodes.declare(id)?;
                    nodes.set_label(node, &unescape(label.or(name).unwrap_or("")));
                }
                ("edge", Token::Open) => {
                    let [Some(source), Some(target)] = self.read_values(["source", "target"])? else {
                        bail!("this edge lacks its source or its target");
                    };
                    nodes.link(false, source, target)?;
                }
                (_, value) => self.skip(value)?,
            }
        }
        // The key may follow the edges.
        if is_directed {
            nodes.direct_all()?;
        }
        Ok(nodes)
    }

    /// Reads to the end of a list, and returns the plain values of these keys in it.
    fn read_values<const N: usize>(&mut self, keys: [&str; N]) -> Result<[Option<&'a str>; N]> {
        let mut values = [None; N];
        while let Some((key, value)) = self.next_pair()? {
            match (keys.iter().position(|wanted| key.eq_ignore_ascii_case(wanted)), value) {
                (Some(index), Token::Word(word)) => values[index] = Some(word),
                (_, value) => self.skip(value)?,
            }
        }
        Ok(values)
    }

    /// Passes over the rest of a value that starts with this token.
    fn skip(&mut self, start: Token) -> Result<()> {
        let mut depth = usize::from(matches!(start, Token::Open));
        while depth > 0 {
            match self.next_in_list()? {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::Word(_) => {}
            }
        }
        Ok(())
    }

    /// The next key and the start of its value, or `None` at the end of the list.
    fn next_pair(&mut self) -> Result<Option<(&'a str, Token<'a>)>> {
        match self.next_in_list()? {
            Token::Close => Ok(None),
            token => self.pair_from(token).map(Some),
        }
    }

    fn pair_from(&mut self, token: Token<'a>) -> Result<(&'a str, Token<'a>)> {
        let Token::Word(key) = token else {
            bail!("expected a key, found a bracket");
        };
        match self.next()? {
            Some(Token::Close) | None => bail!("{} has no value", quoted(key)),
            Some(value) => Ok((key, value)),
        }
    }

    fn next_in_list(&mut self) -> Result<Token<'a>> {
        match self.next()? {
            Some(token) => Ok(token),
            None => bail!("the file ends before its last \"]\"; it is cut off"),
        }
    }

    fn next(&mut self) -> Result<Option<Token<'a>>> {
        self.take(self.rest.len() - self.rest.trim_start().len());
        while self.rest.starts_with('#') {
            let below = self.rest.split_once('\n').map_or("", |(_, below)| below);
            self.take(self.rest.len() - below.trim_start().len());
        }
        let Some(mark) = self.rest.chars().next() else {
            return Ok(None);
        };
        let (length, token) = match mark {
            '[' => (1, Token::Open),
            ']' => (1, Token::Close),
            '"' => match self.rest[1..].split_once('"') {
                Some((string, _)) => (string.len() + 2, Token::Word(string)),
                None => bail!("a quote opens here and is never closed"),
            },
            _ => {
                let end = self
                    .rest
                    .find(|mark: char| mark.is_whitespace() || "[]\"".contains(mark));
                let word = &self.rest[..end.unwrap_or(self.rest.len())];
                (word.len(), Token::Word(word))
            }
        };
        self.take(length);
        Ok(Some(token))
    }

    fn take(&mut self, length: usize) {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }
}

/// A string has XML's entities. One with a bare `&` stays as it is.
fn unescape(string: &str) -> Cow<'_, str> {
    quick_xml::escape::unescape(string).unwrap_or(string.into())
}
