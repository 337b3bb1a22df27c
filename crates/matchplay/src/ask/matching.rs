//! A maximum matching and the Gallai-Edmonds decomposition.

use std::collections::BTreeMap;
use std::io::Write;

use matchplay_core::Control;
use matchplay_core::matching::Class;
use serde::Serialize;

use super::answer::{Answer, Kind, Question, Sealed, Style, lazy, lazy_edges};
use super::solved::{Request, Solved};
use super::stored::matching::{MatchingKeys, Sizes, certificate};
use super::structure::Structure;
use crate::failure::Result;
use crate::instance::{Instance, Place};

/// What is a maximum matching, and which vertices can one miss? It costs one
/// [`matching::decompose`](matchplay_core::matching::decompose).
#[derive(Clone, Debug, Default)]
pub struct Matching(Request);

/// A [`Decomposition`](matchplay_core::matching::Decomposition) of a board or a graph alike, with the same costs.
#[derive(Debug)]
pub struct MatchingAnswer {
    pub(crate) solved: Solved,
    pub(crate) sizes: Sizes,
}

impl Matching {
    /// The question, without a certificate.
    pub fn new() -> Self {
        Self::default()
    }

    /// Begins from this matching.
    #[must_use]
    pub fn with_start(mut self, pairs: impl IntoIterator<Item = (Place, Place)>) -> Self {
        self.0.start = Some(pairs.into_iter().collect());
        self
    }

    /// Says whether the answer has the proof that [`Verify`](super::Verify) needs.
    #[must_use]
    pub fn with_certificate(mut self, certificate: bool) -> Self {
        self.0.certificate = certificate;
        self
    }

    /// Says whether the answer has the [`Structure`], at the cost of
    /// [`into_structure`](matchplay_core::matching::Decomposition::into_structure).
    #[must_use]
    pub fn with_structure(mut self, structure: bool) -> Self {
        self.0.structure = structure;
        self
    }
}

impl Sealed for Matching {}
impl Question for Matching {
    type Subject = Instance;
    type Answer = MatchingAnswer;

    fn ask(&self, instance: &Instance, control: &Control) -> Result<MatchingAnswer> {
        let solved = self.0.solve(instance, control)?;
        let barrier_count = solved.members(Class::Barrier).count();
        let sizes = Sizes::new(
            instance.vertex_count(),
            solved.size(),
            solved.missable_count(),
            barrier_count,
        );
        Ok(MatchingAnswer { solved, sizes })
    }
}

impl MatchingAnswer {
    /// What was asked about.
    pub fn instance(&self) -> &Instance {
        self.solved.instance()
    }

    /// The number of pairs.
    pub fn size(&self) -> usize {
        self.solved.size()
    }

    /// Each pair once, with its lesser place first.
    pub fn pairs(&self) -> impl Iterator<Item = (Place, Place)> {
        self.solved.pairs()
    }

    /// What `place` is paired with, if anything.
    pub fn mate(&self, place: Place) -> Option<Place> {
        self.solved.mate(place)
    }

    /// The set that `place` is in, if it is a place of the instance.
    pub fn class(&self, place: Place) -> Option<Class> {
        self.solved.class(place)
    }

    /// The members of a set, in increasing order.
    pub fn members(&self, class: Class) -> impl Iterator<Item = Place> {
        self.solved.members(class)
    }

    /// The components of D.
    pub fn components(&self) -> Result<impl Iterator<Item = impl Iterator<Item = Place>>> {
        self.solved.components()
    }

    /// What all maximum matchings share, if it was [asked for](Matching::with_structure).
    pub fn structure(&self) -> Option<Structure<'_>> {
        Structure::of(&self.solved)
    }
}

impl Sealed for MatchingAnswer {}
impl Answer for MatchingAnswer {
    fn write_json(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        #[derive(Serialize)]
        struct Keys<M, S> {
            #[serde(flatten)]
            matching: M,
            #[serde(flatten)]
            structure: Option<S>,
        }
        let label = |place| self.instance().label(place);
        let set = |class| style.long(lazy(self.members(class).map(label)));
        let components = if style.summary { None } else { Some(self.components()?) };
        let matching = MatchingKeys {
            sizes: self.sizes,
            pairs: style.long(lazy_edges(self.pairs().map(|(a, b)| [label(a), label(b)]))),
            missable: set(Class::Missable),
            barrier: set(Class::Barrier),
            rest: set(Class::Rest),
            components: components.map(|all| lazy(all.map(|members| lazy(members.map(label))))),
            others: BTreeMap::new(),
            certificate: certificate(&self.solved),
        };
        let structure = self.structure().map(|shared| shared.keys(self.instance(), style));
        Kind::Matching.write(Keys { matching, structure }, style, out)
    }
}
