//! What GML, GraphML and Pajek share: nodes that have an id for the edges to use, and perhaps a label for people.

use super::network::{Links, Network};
use crate::failure::{Result, bail, push};
use crate::instance::{Names, Words};
use crate::message::quoted;
use crate::read::account::Account;
use crate::reading::Format;

/// The nodes and edges of a file, in which an edge may come before its nodes.
#[derive(Default)]
pub(super) struct Nodes {
    /// Every id, in the order of first use.
    ids: Words,
    nodes: Vec<Node>,
    links: Links,
}

struct Node {
    is_declared: bool,
    label: Option<String>,
}

impl Nodes {
    /// Returns its index.
    pub fn declare(&mut self, id: &str) -> Result<usize> {
        let index = self.index_of(id)?;
        if std::mem::replace(&mut self.nodes[index].is_declared, true) {
            bail!("two nodes have the id {}", quoted(id));
        }
        Ok(index)
    }

    pub fn set_label(&mut self, index: usize, label: &str) {
        self.nodes[index].label = Some(label.trim().to_owned()).filter(|label| !label.is_empty());
    }

    pub fn link(&mut self, is_arc: bool, from: &str, to: &str) -> Result<()> {
        let from = self.index_of(from)?;
        let to = self.index_of(to)?;
        self.links.push(is_arc, from, to)
    }

    /// Makes every edge so far an arc.
    pub fn direct_all(&mut self) {
        debug_assert!(self.links.arcs.is_empty());
        std::mem::swap(&mut self.links.arcs, &mut self.links.edges);
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.ids.iter()
    }

    /// The vertices go by their labels if those are `wanted`, and otherwise by their ids.
    pub fn into_network(self, format: Format, labels_wanted: bool, account: &mut Account) -> Result<Network> {
        if let Some(stray) = self.nodes.iter().position(|node| !node.is_declared) {
            bail!("an edge ends at {}, which is no node's id", quoted(&self.ids[stray]));
        }
        let mut labels = None;
        if labels_wanted && self.nodes.iter().any(|node| node.label.is_some()) {
            let names = self
                .nodes
                .iter()
                .zip(self.ids())
                .map(|(node, id)| node.label.as_deref().unwrap_or(id));
            labels = different_labels(names, account)?;
        }
        account.detail(format!(
            "vertices go by their {}",
            if labels.is_some() { "labels" } else { "ids" }
        ));
        account.detail("other attributes are ignored");
        self.links
            .into_network(format, Names::Words(labels.unwrap_or(self.ids)))
    }

    fn index_of(&mut self, id: &str) -> Result<usize> {
        let index = self.ids.insert(id)?;
        if index == self.nodes.len() {
            let node = Node {
                is_declared: false,
                label: None,
            };
            push(&mut self.nodes, node, "nodes")?;
        }
        Ok(index)
    }
}

/// The labels as names, unless two are the same.
pub(super) fn different_labels(
    labels: impl Iterator<Item: AsRef<str>>,
    account: &mut Account,
) -> Result<Option<Words>> {
    let mut names = Words::default();
    for (index, label) in labels.enumerate() {
        if names.insert(label.as_ref())? < index {
            account.note(format!(
                "two vertices have the label {}, so all go by their ids",
                quoted(label.as_ref())
            ));
            return Ok(None);
        }
    }
    Ok(Some(names))
}
