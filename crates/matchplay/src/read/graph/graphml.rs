//! GraphML, as its primer defines it. The nodes of nested graphs are vertices of the whole.
//!
//! A vertex goes by its id. But where a program made the ids up, as `n0`, `n1`, …, it goes by its name or label.

use std::collections::HashSet;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::network::Network;
use super::nodes::Nodes;
use crate::failure::{Failure, Result, bail};
use crate::read::account::Account;
use crate::read::decode::line_of;
use crate::read::text::{Text, is_whole};
use crate::reading::Format;

/// The attributes of a node that may be its label, in lower case.
const LABELS: [&str; 2] = ["name", "label"];

/// An element that is open, as far as it matters to what is in it.
#[derive(Clone, Copy)]
enum Element {
    Graph {
        is_directed: bool,
    },
    Node(usize),
    /// It holds the label of this node.
    Label(usize),
    Other,
}

#[derive(Default)]
struct Parser {
    nodes: Nodes,
    open: Vec<Element>,
    /// The ids of the keys that are among [`LABELS`].
    label_keys: HashSet<String>,
    /// The text of the label that is open.
    label: String,
    has_graph: bool,
}

pub(in crate::read) fn detect(text: &Text) -> bool {
    let is_root = |line: &str| line.contains("<graphml") || line.contains(":graphml ");
    text.top_lines()
        .any(|line| line.text.starts_with('<') && is_root(line.text))
}

pub(in crate::read) fn read(text: &Text, account: &mut Account) -> Result<Network> {
    let mut reader = Reader::from_str(text.as_str());
    reader.config_mut().expand_empty_elements = true;
    let mut parser = Parser::default();
    parser.read_all(&mut reader).map_err(|failure| {
        let at = text.as_str().len().min(reader.buffer_position() as usize);
        failure.at(line_of(text.as_str().as_bytes(), at))
    })?;
    let are_made_up = parser
        .nodes
        .ids()
        .all(|id| id.split("::").all(|part| part.strip_prefix('n').is_some_and(is_whole)));
    parser.nodes.into_network(Format::Graphml, are_made_up, account)
}

impl Parser {
    fn read_all(&mut self, reader: &mut Reader<&[u8]>) -> Result<()> {
        loop {
            let is_in_label = matches!(self.open.last(), Some(Element::Label(_)));
            match reader.read_event().map_err(damaged)? {
                Event::Start(tag) => {
                    let element = self.enter(&tag)?;
                    self.open.push(element);
                }
                Event::End(_) => {
                    if let Some(Element::Label(node)) = self.open.pop()
                        && !self.label.trim().is_empty()
                    {
                        self.nodes.set_label(node, &std::mem::take(&mut self.label));
                    }
                }
                Event::Text(text) if is_in_label => self.label += &text.xml10_content(),
                Event::CData(text) if is_in_label => self.label += &text.xml10_content(),
                Event::GeneralRef(entity) if is_in_label => {
                    self.label +=
                        &quick_xml::escape::unescape(&format!("&{};", entity.xml10_content())).map_err(damaged)?;
                }
                Event::Eof if !self.open.is_empty() => bail!("the file ends inside an element; it is cut off"),
                Event::Eof if !self.has_graph => bail!("the file has no <graph>"),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn enter(&mut self, tag: &BytesStart) -> Result<Element> {
        let parent = self.open.last().copied().unwrap_or(Element::Other);
        Ok(match (tag.local_name().as_ref(), parent) {
            ("key", _) => {
                let name = attribute(tag, "attr.name")?.unwrap_or_default();
                if LABELS.contains(&name.to_lowercase().as_str()) {
                    self.label_keys.insert(required(tag, "id")?);
                }
                Element::Other
            }
            ("graph", _) => {
                // The root is all that is open around a graph that is not nested.
                if self.open.len() <= 1 && std::mem::replace(&mut self.has_graph, true) {
                    bail!("the file holds more than one graph");
                }
                let is_directed = attribute(tag, "edgedefault")?.is_some_and(|default| default == "directed");
                Element::Graph { is_directed }
            }
            ("node", Element::Graph { .. }) => Element::Node(self.nodes.declare(&required(tag, "id")?)?),
            ("edge", Element::Graph { is_directed }) => {
                let is_arc = attribute(tag, "directed")?.map_or(is_directed, |flag| flag == "true" || flag == "1");
                self.nodes
                    .link(is_arc, &required(tag, "source")?, &required(tag, "target")?)?;
                Element::Other
            }
            ("hyperedge", Element::Graph { .. }) => {
                bail!("a hyperedge has no place in a matching; only edges are read")
            }
            ("data", Element::Node(node)) if self.label_keys.contains(&required(tag, "key")?) => Element::Label(node),
            // yEd keeps a node's label among its graphics, three elements down.
            ("NodeLabel", _) => match self.open.iter().rev().nth(2) {
                Some(&Element::Node(node)) => Element::Label(node),
                _ => Element::Other,
            },
            _ => Element::Other,
        })
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>> {
    let Some(attribute) = tag.try_get_attribute(name).map_err(damaged)? else {
        return Ok(None);
    };
    Ok(Some(
        attribute
            .normalized_value(XmlVersion::Implicit1_0)
            .map_err(damaged)?
            .into_owned(),
    ))
}

fn required(tag: &BytesStart, name: &str) -> Result<String> {
    match attribute(tag, name)? {
        Some(value) => Ok(value),
        None => bail!("this <{}> has no {name}", tag.local_name().as_ref()),
    }
}

fn damaged(error: impl std::fmt::Display) -> Failure {
    Failure::new(format!("the XML is cut off or damaged ({error})"))
}
