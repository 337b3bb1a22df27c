//! What the search knows of a vertex, in a quarter of a cache line.

use crate::graph::MAX_VERTICES;

/// How a vertex came into its tree. The numbers are chosen so that one bit tells the two even labels from the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Label {
    /// In no tree.
    Unseen = 0,
    /// Reached from an even vertex, by an edge that is no pair.
    Odd = 1,
    /// A root, or the mate of an odd vertex.
    Even = 2,
    /// Odd at first, and even since a blossom took it in.
    Bridged = 3,
}

const LABEL_BITS: u32 = 2;
const LABEL_MASK: u32 = (1 << LABEL_BITS) - 1;
/// Set in `Even` and `Bridged`.
const EVEN_BIT: u32 = 2;

/// The tag of a vertex that is in the graph and in no tree.
const UNSEEN: u32 = 0;
/// The tag of a vertex that is not part of the graph for now: unseen, and yet with a tree.
const REMOVED: u32 = 1 << LABEL_BITS;

/// Set beside the parent of an odd vertex that another tree has come to.
const CONTESTED_BIT: u32 = 1 << (u32::BITS - 1);

// There are fewer trees than vertices, so the number of a tree fits beside its label. A parent leaves a bit free too.
const _: () = assert!(MAX_VERTICES <= 1 << (u32::BITS - LABEL_BITS));

#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Node {
    pub mate: u32,
    /// No vertex needs both: see [`depth`](Self::depth) and [`parent`](Self::parent).
    depth_or_parent: u32,
    /// The union-find link towards the base of its blossom.
    pub base: u32,
    /// The label, and above it the number of its tree.
    tag: u32,
}

impl Node {
    /// An unseen vertex.
    #[inline]
    pub fn new(mate: u32) -> Self {
        Self {
            mate,
            depth_or_parent: 0,
            base: 0,
            tag: UNSEEN,
        }
    }

    #[inline]
    pub fn label(&self) -> Label {
        match self.tag & LABEL_MASK {
            0 => Label::Unseen,
            1 => Label::Odd,
            2 => Label::Even,
            _ => Label::Bridged,
        }
    }

    /// Whether it is `Even` or `Bridged`.
    #[inline]
    pub fn is_even(&self) -> bool {
        self.tag & EVEN_BIT != 0
    }

    #[inline]
    pub fn tree(&self) -> u32 {
        self.tag >> LABEL_BITS
    }

    /// For an `Even` vertex: 0 at a root, and otherwise one more than that of the base above it when it was labelled.
    #[inline]
    pub fn depth(&self) -> u32 {
        debug_assert_eq!(self.label(), Label::Even);
        self.depth_or_parent
    }

    /// For an `Odd` or `Bridged` vertex: the even vertex that it was reached from.
    #[inline]
    pub fn parent(&self) -> u32 {
        debug_assert!(matches!(self.label(), Label::Odd | Label::Bridged));
        self.depth_or_parent & !CONTESTED_BIT
    }

    /// Whether an edge to it tells nothing new to a vertex of this tree, in the blossom with this base. That is so for
    /// most edges. Neither reason can be predicted alone, so `&` and `|` make them one branch.
    #[inline(always)]
    pub fn is_known_to(&self, tree: u32, base: u32) -> bool {
        let is_odd_there = self.tag == tag(Label::Odd, tree);
        let is_even_there = self.tag | Label::Odd as u32 == tag(Label::Bridged, tree);
        is_odd_there | (is_even_there & (self.base == base))
    }

    #[inline]
    pub fn make_even(&mut self, tree: u32, depth: u32) {
        self.tag = tag(Label::Even, tree);
        self.depth_or_parent = depth;
    }

    #[inline]
    pub fn make_odd(&mut self, tree: u32, parent: u32) {
        self.tag = tag(Label::Odd, tree);
        self.depth_or_parent = parent;
    }

    #[inline(always)]
    pub fn is_contested(&self) -> bool {
        (self.label() == Label::Odd) & (self.depth_or_parent & CONTESTED_BIT != 0)
    }

    /// Marks an odd vertex as wanted by another tree. Returns whether that is news.
    #[inline]
    pub fn contest(&mut self) -> bool {
        debug_assert_eq!(self.label(), Label::Odd);
        let is_news = !self.is_contested();
        self.depth_or_parent |= CONTESTED_BIT;
        is_news
    }

    #[inline]
    pub fn make_bridged(&mut self) {
        debug_assert_eq!(self.label(), Label::Odd);
        self.tag = tag(Label::Bridged, self.tree());
    }

    /// Makes it unseen, whether it was labelled or removed.
    #[inline]
    pub fn forget(&mut self) {
        self.tag = UNSEEN;
    }

    #[inline]
    pub fn is_removed(&self) -> bool {
        self.tag == REMOVED
    }

    pub fn remove(&mut self) {
        self.tag = REMOVED;
    }
}

#[inline(always)]
fn tag(label: Label, tree: u32) -> u32 {
    (tree << LABEL_BITS) | label as u32
}
