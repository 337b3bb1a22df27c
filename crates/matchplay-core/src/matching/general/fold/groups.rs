//! Merges and deletes vertices until none of degree 2 or less is left. O(n + m log n).
//!
//! A *group* is a set of merged vertices, held by union-find and named by its *leader*. The graph's lists are never
//! changed. A group's list is those of its members, one after another, and an entry is *stale* if it leads to a deleted
//! group or to the group itself. No degrees are kept: a group is *examined* by reading its list until it shows three
//! different neighbours. Stale and repeated entries are dropped as they are read, so that costs O(1) amortised.
//!
//! Invariant: a group that may have fewer than three neighbours is waiting to be examined.

use super::chosen::Chosen;
use crate::graph::{NONE, Slots};
use crate::{Control, Graph, Result, bits, memory};

/// The link of a deleted group's leader.
const DELETED: u32 = NONE;
/// How many groups ahead to prefetch.
const AHEAD: usize = 8;
/// An examination seldom reads more entries of a list than this.
const PREFETCHED_NEIGHBOURS: usize = 4;

/// An edge of the graph, from a member of the group in hand.
#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
}

const NO_EDGE: Edge = Edge { from: NONE, to: NONE };

/// The part of a group's list that is left.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct List {
    /// Entries that have been read, and were neither stale nor repeated then.
    known: [Edge; 2],
    /// The member whose entries come next. The others follow by [`Groups::next_members`].
    member: u32,
    /// How many of that member's entries have been read.
    read: u32,
    last_member: u32,
    /// The entries that its members had at first, which decides the direction of a merge.
    weight: u32,
}

/// A neighbouring group, and an edge to it.
#[derive(Clone, Copy)]
struct Neighbour {
    group: u32,
    edge: Edge,
}

pub(super) struct Groups<'a> {
    graph: &'a Graph,
    /// The union-find links. A leader has itself, or [`DELETED`].
    links: Vec<u32>,
    /// By leader.
    lists: Vec<List>,
    next_members: Vec<u32>,
    waiting: Vec<u32>,
    /// The same, as a bit set.
    is_waiting: Vec<u64>,
    chosen: Chosen,
}

impl<'a> Groups<'a> {
    /// Each vertex is a group.
    pub fn new(graph: &'a Graph) -> Result<Self> {
        let count = graph.slot_count();
        let mut is_waiting = memory::zeroed(count.div_ceil(64))?;
        let mut waiting = memory::reserved(count)?;
        for vertex in graph.slots().filter(|&vertex| graph.list(vertex).len() <= 2) {
            bits::set(&mut is_waiting, vertex as usize);
            waiting.push(vertex);
        }
        Ok(Self {
            graph,
            links: memory::from_fn(count, |vertex| vertex as u32)?,
            lists: memory::from_fn(count, |vertex| List {
                known: [NO_EDGE; 2],
                member: vertex as u32,
                read: 0,
                last_member: vertex as u32,
                weight: graph.list(vertex as u32).len() as u32,
            })?,
            next_members: memory::from_fn(count, |_| NONE)?,
            waiting,
            is_waiting,
            chosen: Chosen::new(count)?,
        })
    }

    /// Examines groups until none is waiting.
    pub fn reduce(&mut self, control: &Control) -> Result<()> {
        let mut batch = memory::reserved(self.links.len())?;
        let mut examined = 0;
        while !self.waiting.is_empty() {
            std::mem::swap(&mut batch, &mut self.waiting);
            for (index, &group) in batch.iter().enumerate() {
                control.check_now_and_then(examined)?;
                examined += 1;
                self.graph.look_ahead(&batch[index..], &self.links);
                if let Some(&ahead) = batch.get(index + AHEAD) {
                    memory::prefetch(&self.lists, ahead as usize);
                }
                bits::clear(&mut self.is_waiting, group as usize);
                if self.links[group as usize] == group {
                    self.examine(group);
                }
            }
            batch.clear();
        }
        Ok(())
    }

    /// For each vertex the number of its group among those that are left, or `NONE`; and how many are left.
    pub fn number(&mut self) -> Result<(Vec<u32>, usize)> {
        let mut numbers = memory::filled(self.links.len(), NONE)?;
        let mut count = 0;
        for vertex in self.graph.slots() {
            let Some(group) = self.group_of(vertex) else { continue };
            if numbers[group as usize] == NONE {
                numbers[group as usize] = count;
                count += 1;
            }
            numbers[vertex as usize] = numbers[group as usize];
        }
        Ok((numbers, count as usize))
    }

    /// The edges that the rules used: one for each leaf, and two for each fold.
    pub fn into_chosen(self) -> Chosen {
        self.chosen
    }

    /// The leader of a vertex's group, unless that is deleted.
    #[inline]
    fn group_of(&mut self, mut vertex: u32) -> Option<u32> {
        loop {
            let link = self.links[vertex as usize];
            if link == vertex {
                return Some(vertex);
            }
            if link == DELETED {
                return None;
            }
            self.links[vertex as usize] = self.links[link as usize];
            vertex = link;
        }
    }

    /// Applies a rule to a group, if it has fewer than three neighbours.
    fn examine(&mut self, group: u32) {
        let Some(neighbours) = self.few_neighbours(group) else {
            return;
        };
        self.links[group as usize] = DELETED;
        for Neighbour { edge, .. } in neighbours.into_iter().flatten() {
            self.chosen.add(edge.from, edge.to);
        }
        match neighbours {
            [Some(first), Some(second)] => self.merge(first.group, second.group),
            [Some(mate), None] => {
                self.links[mate.group as usize] = DELETED;
                self.alert_neighbours(mate.group);
            }
            _ => {}
        }
    }

    /// The group's neighbours; `None` if there are more than two.
    #[inline]
    fn few_neighbours(&mut self, group: u32) -> Option<[Option<Neighbour>; 2]> {
        let mut list = self.lists[group as usize];
        let mut found = [None; 2];
        for edge in list.known {
            if edge.to != NONE {
                self.note(group, edge, &mut found);
            }
        }
        loop {
            let unread = &self.graph.list(list.member)[list.read as usize..];
            self.prefetch(unread);
            for &to in unread {
                if !self.note(group, Edge { from: list.member, to }, &mut found) {
                    list.known = found.map(|neighbour| neighbour.map_or(NO_EDGE, |neighbour| neighbour.edge));
                    self.lists[group as usize] = list;
                    return None;
                }
                list.read += 1;
            }
            if list.member == list.last_member {
                return Some(found);
            }
            list.member = self.next_members[list.member as usize];
            list.read = 0;
        }
    }

    /// One fold often leads to just one more, so that each cache miss would wait for the last. This starts loading all
    /// that may be needed of the first few `vertices` at once.
    #[inline(always)]
    fn prefetch(&self, vertices: &[u32]) {
        for &vertex in vertices.iter().take(PREFETCHED_NEIGHBOURS) {
            memory::prefetch(&self.links, vertex as usize);
            memory::prefetch(&self.lists, vertex as usize);
            self.graph.prefetch_start(vertex);
        }
    }

    /// Adds the group that an edge leads to, if it is new. Returns false if there is no room for it.
    #[inline(always)]
    fn note(&mut self, own: u32, edge: Edge, found: &mut [Option<Neighbour>; 2]) -> bool {
        let Some(group) = self.group_of(edge.to).filter(|&group| group != own) else {
            return true;
        };
        for place in found {
            if place.get_or_insert(Neighbour { group, edge }).group == group {
                return true;
            }
        }
        false
    }

    fn merge(&mut self, a: u32, b: u32) {
        let is_a_lighter = self.lists[a as usize].weight < self.lists[b as usize].weight;
        let (light, heavy) = if is_a_lighter { (a, b) } else { (b, a) };
        self.links[light as usize] = heavy;
        // A group that was next to both has lost a neighbour.
        self.alert_neighbours(light);
        self.alert(heavy);

        let added = self.lists[light as usize];
        let list = &mut self.lists[heavy as usize];
        self.next_members[list.last_member as usize] = light;
        list.last_member = added.last_member;
        list.weight += added.weight;
    }

    /// Has the groups next to the members of this one examined.
    fn alert_neighbours(&mut self, group: u32) {
        let last_member = self.lists[group as usize].last_member;
        let mut member = group;
        loop {
            self.prefetch(self.graph.list(member));
            for next in self.graph.adjacent(member) {
                if let Some(neighbour) = self.group_of(next) {
                    self.alert(neighbour);
                }
            }
            if member == last_member {
                return;
            }
            member = self.next_members[member as usize];
        }
    }

    #[inline]
    fn alert(&mut self, group: u32) {
        if !bits::get(&self.is_waiting, group as usize) {
            bits::set(&mut self.is_waiting, group as usize);
            memory::prefetch(self.graph.list(group), 0);
            self.waiting.push(group);
        }
    }
}
