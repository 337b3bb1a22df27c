//! Why a start of geography wins or loses.

use std::io::Write;

use either::Either::{self, Left, Right};
use either::for_both;
use matchplay_core::geography::{Explanation, Player, explain};
use matchplay_core::{Board, Control, Graph};
use serde::Serialize;

use super::answer::{Answer, Kind, Question, Sealed, Style, lazy, lazy_edges};
use super::game::player_name;
use crate::failure::Result;
use crate::instance::{Instance, Label, Place, Shape};

/// Who wins from this start, and how? It costs one [`geography::explain`](explain).
///
/// ```
/// use matchplay::ask::{Explain, Question};
/// use matchplay::geography::Player;
/// use matchplay::{Board, Control, Instance};
///
/// let board = Instance::from(Board::from_rows(["..."])?);
/// let [left, middle, right] = ["1,1", "1,2", "1,3"].map(|name| board.find(name).unwrap());
/// let answer = Explain::new(left).ask(&board, &Control::new())?;
/// assert_eq!(answer.winner(), Player::Placer);
/// assert_eq!(answer.partner(middle), Some(right));
/// # Ok::<(), matchplay::Failure>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explain(Place);

/// An [`Explanation`] on a board or a graph alike, with the same costs.
#[derive(Debug)]
pub struct ExplainAnswer {
    start: Place,
    explained: Explained,
}

type OfEither<'a> = Either<Explanation<'a, Board>, Explanation<'a, Graph>>;

self_cell::self_cell!(
    struct Explained {
        owner: Instance,
        #[covariant]
        dependent: OfEither,
    }
    impl {Debug}
);

impl Explain {
    /// The question for this start.
    pub fn new(start: impl Into<Place>) -> Self {
        Self(start.into())
    }
}

impl Sealed for Explain {}
impl Question for Explain {
    type Subject = Instance;
    type Answer = ExplainAnswer;

    fn ask(&self, instance: &Instance, control: &Control) -> Result<ExplainAnswer> {
        let start = self.0;
        let explained = Explained::try_new(instance.clone(), |instance| -> Result<OfEither> {
            Ok(match instance.shape() {
                Shape::Board(board) => Left(explain(board, instance.vertex_in(board, start, Place::cell)?, control)?),
                Shape::Graph(named) => {
                    let vertex = instance.vertex_in(&named.graph, start, Place::vertex)?;
                    Right(explain(&named.graph, vertex, control)?)
                }
            })
        })?;
        Ok(ExplainAnswer { start, explained })
    }
}

impl ExplainAnswer {
    /// What was asked about.
    pub fn instance(&self) -> &Instance {
        self.explained.borrow_owner()
    }

    /// Where the placer puts the token.
    pub fn start(&self) -> Place {
        self.start
    }

    /// Who wins from there with perfect play.
    pub fn winner(&self) -> Player {
        for_both!(self.explained.borrow_dependent(), why => why.winner())
    }

    /// The winner's answer to a move to `place`. The partner of the start, if it has one, is the mover's first move.
    pub fn partner(&self, place: Place) -> Option<Place> {
        match self.explained.borrow_dependent() {
            Left(why) => why.partner(place.cell()?).map(Place::Cell),
            Right(why) => why.partner(place.vertex()?).map(Place::Vertex),
        }
    }

    /// Each pair once, with its lesser place first.
    pub fn pairs(&self) -> impl Iterator<Item = (Place, Place)> {
        match self.explained.borrow_dependent() {
            Left(why) => Left(why.pairs().map(Place::both)),
            Right(why) => Right(why.pairs().map(Place::both)),
        }
    }

    /// The [alternating path](Explanation::path) that frees the start. It is empty if the mover wins.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = Place> + ExactSizeIterator {
        match self.explained.borrow_dependent() {
            Left(why) => Left(why.path().iter().copied().map(Place::Cell)),
            Right(why) => Right(why.path().iter().copied().map(Place::Vertex)),
        }
    }
}

#[derive(Serialize)]
struct Keys<'a, Pairs, Path> {
    start: Label<'a>,
    winner: &'static str,
    matching_size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<Pairs>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Path>,
}

impl Sealed for ExplainAnswer {}
impl Answer for ExplainAnswer {
    fn write_json(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        let label = |place| self.instance().label(place);
        let keys = Keys {
            start: label(self.start),
            winner: player_name(self.winner()),
            matching_size: self.pairs().count(),
            pairs: style.long(lazy_edges(self.pairs().map(|(a, b)| [label(a), label(b)]))),
            path: style.long(lazy(self.path().map(label))),
        };
        Kind::Explain.write(keys, style, out)
    }
}
