//! What GML, GraphML and Pajek share: nodes that have an id for the edges to use, and perhaps a label for people.

use std::mem;
use std::ops::Range;

use super::network::{Links, Network};
use crate::failure::{Result, bail, push};
use crate::instance::{Hash, Names, Words};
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
    waiting: Waiting,
}

/// The last few edges. Their ends are looked up together, so that the cache misses overlap.
#[derive(Default)]
struct Waiting {
    links: Vec<WaitingLink>,
    text: String,
}

struct WaitingLink {
    is_arc: bool,
    /// Where the id of each end is in the text.
    spellings: [Range<usize>; 2],
    hashes: [Hash; 2],
}

struct Node {
    is_declared: bool,
    label: Option<String>,
}

impl Nodes {
    /// Returns its index.
    pub fn declare(&mut self, id: &str) -> Result<usize> {
        self.add_waiting()?;
        let index = self.index_of(id, self.ids.hash(id))?;
        if mem::replace(&mut self.nodes[index].is_declared, true) {
            bail!("two nodes have the id {}", quoted(id));
        }
        Ok(index)
    }

    pub fn set_label(&mut self, index: usize, label: &str) {
        self.nodes[index].label = Some(label.trim().to_owned()).filter(|label| !label.is_empty());
    }

    pub fn link(&mut self, is_arc: bool, from: &str, to: &str) -> Result<()> {
        let text = &mut self.waiting.text;
        let spellings = [from, to].map(|id| {
            let start = text.len();
            text.push_str(id);
            start..text.len()
        });
        self.waiting.links.push(WaitingLink {
            is_arc,
            spellings,
            hashes: [from, to].map(|id| self.ids.hash(id)),
        });
        if 2 * self.waiting.links.len() >= Words::AT_ONCE {
            self.add_waiting()?;
        }
        Ok(())
    }

    /// Makes every edge so far an arc.
    pub fn direct_all(&mut self) -> Result<()> {
        self.add_waiting()?;
        debug_assert!(self.links.arcs.is_empty());
        mem::swap(&mut self.links.arcs, &mut self.links.edges);
        Ok(())
    }

    /// The id of every node that is declared is among these.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.ids.iter()
    }

    /// The vertices go by their labels if those are `wanted`, and otherwise by their ids.
    pub fn into_network(mut self, format: Format, labels_wanted: bool, account: &mut Account) -> Result<Network> {
        self.add_waiting()?;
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

    fn add_waiting(&mut self) -> Result<()> {
        let mut waiting = mem::take(&mut self.waiting);
        self.ids.prefetch(waiting.links.iter().flat_map(|link| link.hashes));
        for link in waiting.links.drain(..) {
            let [from, to] = link.spellings.map(|spelling| &waiting.text[spelling]);
            let from = self.index_of(from, link.hashes[0])?;
            let to = self.index_of(to, link.hashes[1])?;
            self.links.push(link.is_arc, from, to)?;
        }
        // Its memory serves the next few.
        waiting.text.clear();
        self.waiting = waiting;
        Ok(())
    }

    fn index_of(&mut self, id: &str, hash: Hash) -> Result<usize> {
        let index = self.ids.insert_hashed(id, hash)?;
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
