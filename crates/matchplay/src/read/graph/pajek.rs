//! Pajek's networks, as its reference manual defines them: `*Vertices N`, a label a line, and then sections of edges.
//!
//! `*Vertices N N1` is a network of two modes, whose first N1 vertices are one side. The partitions and vectors of a
//! project file are passed over.

use matchplay_core::MAX_VERTICES;

use super::network::{LEFT_AND_RIGHT, Links, Network, index};
use super::nodes::different_labels;
use crate::failure::{Result, bail, push};
use crate::instance::{Names, Words};
use crate::message::quoted;
use crate::read::account::Account;
use crate::read::table;
use crate::read::text::{Line, Text, count, is_filler, is_whole, words};
use crate::read::title;
use crate::reading::Format;

const COMMENTS: &[char] = &['%', '#'];
/// What a project file holds beside networks. Each has a `*Vertices` of its own.
const OTHER_OBJECTS: [&str; 5] = ["partition", "vector", "permutation", "cluster", "hierarchy"];

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Vertices,
    /// Two ends a line.
    Pairs {
        are_arcs: bool,
    },
    /// A vertex and its neighbours a line.
    Lists {
        are_arcs: bool,
    },
    /// So many of its values have been read.
    Matrix {
        values: usize,
    },
    OtherObject,
}

struct Parser<'a> {
    vertices: usize,
    /// The vertices of the first mode, if there are two.
    first_mode: Option<usize>,
    labels: Vec<(usize, &'a str)>,
    links: Links,
    section: Section,
}

/// The line `*Vertices N`.
pub(in crate::read) fn find_header(text: &Text) -> Option<usize> {
    let is_header = |line: &Line| keyword(line.text).is_some_and(|keyword| keyword == "vertices");
    text.top_lines_without(COMMENTS).find(is_header).map(|line| line.number)
}

/// The word after a line's `*`, in lower case.
fn keyword(line: &str) -> Option<String> {
    let word = words(line.trim_start_matches(is_filler).strip_prefix('*')?).next()?;
    Some(word.to_ascii_lowercase())
}

pub(in crate::read) fn read(text: &Text, account: &mut Account) -> Result<Network> {
    let Some(header_line) = find_header(text) else {
        bail!("expected a line \"*Vertices N\"");
    };
    title::above_header(text, header_line, &['%', '#', '*'], account);
    let is_content = |line: &Line| line.number >= header_line && !line.is_blank() && !line.text.starts_with(COMMENTS);
    let mut lines = text.filled_lines().filter(is_content);
    let Some(header) = lines.next() else {
        bail!("expected a line \"*Vertices N\"");
    };
    let mut parser = header.parse(Parser::new)?;
    for line in lines {
        line.parse(|line| parser.read_line(line))?;
    }
    parser.check_section_is_whole()?;
    parser.into_network(account)
}

impl<'a> Parser<'a> {
    fn new(header: &str) -> Result<Self> {
        let mut numbers = words(header)
            .skip_while(|word| !word.ends_with(char::is_alphabetic))
            .skip(1);
        let vertices = count(numbers.next().unwrap_or(""), "vertices", MAX_VERTICES)?;
        let first_mode = numbers.next().filter(|word| is_whole(word));
        let first_mode = first_mode
            .map(|word| count(word, "vertices of the first mode", vertices))
            .transpose()?;
        Ok(Self {
            vertices,
            first_mode: first_mode.filter(|&count| 0 < count && count < vertices),
            labels: Vec::new(),
            links: Links::default(),
            section: Section::Vertices,
        })
    }

    fn read_line(&mut self, line: &'a str) -> Result<()> {
        if let Some(keyword) = keyword(line) {
            return self.start_section(&keyword);
        }
        let mut ends = words(line);
        match self.section {
            Section::Vertices => {
                let vertex = self.vertex(ends.next())?;
                push(&mut self.labels, (vertex, label_in(line)?), "labels")?;
            }
            Section::Pairs { are_arcs } => {
                self.links
                    .push(are_arcs, self.vertex(ends.next())?, self.vertex(ends.next())?)?
            }
            Section::Lists { are_arcs } => {
                let from = self.vertex(ends.next())?;
                for word in ends {
                    // A minus gives the link a negative value.
                    self.links
                        .push(are_arcs, from, self.vertex(Some(word.trim_start_matches('-')))?)?;
                }
            }
            Section::Matrix { mut values } => {
                for word in line.split([' ', '\t', ';']).filter(|word| !word.is_empty()) {
                    self.read_value(word, values)?;
                    values += 1;
                }
                self.section = Section::Matrix { values };
            }
            Section::OtherObject => {}
        }
        Ok(())
    }

    fn start_section(&mut self, keyword: &str) -> Result<()> {
        self.check_section_is_whole()?;
        self.section = match keyword {
            "edges" | "arcs" => Section::Pairs {
                are_arcs: keyword == "arcs",
            },
            "edgeslist" | "arcslist" => Section::Lists {
                are_arcs: keyword == "arcslist",
            },
            "matrix" => Section::Matrix { values: 0 },
            "vertices" if self.section == Section::OtherObject => Section::OtherObject,
            "vertices" | "network" => bail!("the file holds more than one network; save one as a .net file"),
            _ if OTHER_OBJECTS.contains(&keyword) => Section::OtherObject,
            _ => bail!(
                "expected *Edges, *Arcs, *Edgeslist, *Arcslist or *Matrix, found {}",
                quoted(keyword)
            ),
        };
        Ok(())
    }

    fn vertex(&self, word: Option<&str>) -> Result<usize> {
        index(word, "vertex", self.vertices)
    }

    /// The rows and columns of a matrix. With two modes, those are the first and the second.
    fn matrix_size(&self) -> [usize; 2] {
        self.first_mode
            .map_or([self.vertices; 2], |first| [first, self.vertices - first])
    }

    /// Reads the value that has so many `before` it.
    fn read_value(&mut self, word: &str, before: usize) -> Result<()> {
        let [rows, columns] = self.matrix_size();
        if before >= rows.saturating_mul(columns) {
            bail!("the matrix has more than {rows}×{columns} values");
        }
        match table::number(word) {
            Some(0.0) => Ok(()),
            Some(_) => self
                .links
                .push(true, before / columns, self.first_mode.unwrap_or(0) + before % columns),
            None => bail!("expected a value, found {}", quoted(word)),
        }
    }

    fn check_section_is_whole(&self) -> Result<()> {
        let [rows, columns] = self.matrix_size();
        match self.section {
            Section::Matrix { values } if values < rows.saturating_mul(columns) => {
                bail!("the matrix ends after {values} of its {rows}×{columns} values")
            }
            _ => Ok(()),
        }
    }

    fn into_network(mut self, account: &mut Account) -> Result<Network> {
        self.labels.retain(|(_, label)| !label.is_empty());
        self.labels.sort_by_key(|&(vertex, _)| vertex);
        if let Some(pair) = self.labels.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            bail!("vertex {} has two lines", pair[0].0 + 1);
        }
        let mut labels = self.labels.iter().peekable();
        let name_of = |vertex: usize| match labels.next_if(|labelled| labelled.0 == vertex) {
            Some((_, label)) => (*label).to_owned(),
            None => (vertex + 1).to_string(),
        };
        let mut names = None;
        if !self.labels.is_empty() {
            names = different_labels((0..self.vertices).map(name_of), account)?;
        }
        account.detail(format!(
            "vertices go by their {}",
            if names.is_some() { "labels" } else { "numbers" }
        ));
        account.detail("weights and places are ignored");
        let network = self
            .links
            .into_network(Format::Pajek, names.map_or(Names::Counted(self.vertices), Names::Words))?;
        match self.first_mode {
            Some(first_mode) => into_sides(network, first_mode),
            None => Ok(network),
        }
    }
}

/// The label after a vertex's number: a word, or whatever stands in quotes.
fn label_in(line: &str) -> Result<&str> {
    let after_number = line
        .trim_start_matches(is_filler)
        .trim_start_matches(|mark: char| mark.is_ascii_digit());
    let rest = after_number.trim_start_matches(|mark| is_filler(mark) && mark != '"');
    match rest.strip_prefix('"') {
        Some(rest) => match rest.split_once('"') {
            Some((label, _)) => Ok(label.trim()),
            None => bail!("a quote opens here and is never closed"),
        },
        None => Ok(words(rest).next().unwrap_or("")),
    }
}

/// Makes the two modes the sides of the network, unless an edge lies within one.
fn into_sides(mut network: Network, first_mode: usize) -> Result<Network> {
    if network.edges.pairs().any(|(a, b)| (a < first_mode) == (b < first_mode)) {
        return Ok(network);
    }
    for edge in &mut network.edges.list {
        edge.sort_unstable();
        edge[1] -= first_mode as u32;
    }
    let mut sides = [Words::default(), Words::default()];
    for vertex in 0..network.names.count() {
        sides[usize::from(vertex >= first_mode)].insert(&network.names.name(vertex).to_string())?;
    }
    Ok(Network::of_sides(
        Format::Pajek,
        sides.map(Names::Words),
        LEFT_AND_RIGHT,
        network.edges,
    ))
}
