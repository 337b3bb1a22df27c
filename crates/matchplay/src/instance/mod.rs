//! Boards, graphs and matrices, with the names that their users know their parts by.

mod ahead;
mod matrix;
mod moves;
mod names;
mod place;
pub(crate) mod size;
mod words;

use std::sync::Arc;

use matchplay_core::{Arena, Board, Graph};

pub(crate) use self::ahead::{Spelt, loading_ahead};
pub use self::matrix::Matrix;
pub(crate) use self::matrix::MatrixParts;
pub use self::moves::Moves;
pub(crate) use self::names::{NUMBER_LIMIT, Name, Names, leading_number, plain_number};
pub use self::place::Place;
pub(crate) use self::place::{CellLabel, Label};
pub(crate) use self::size::check_size;
pub(crate) use self::words::{Hash, Words};
use crate::failure::{Result, bail};
use crate::message::{Message, quoted};
use crate::reading::Reading;

/// A board, or a graph whose vertices have names. Clones share it, and cost O(1).
///
/// ```
/// use matchplay::{Board, Cell, Graph, Instance, Place};
///
/// let board = Instance::from(Board::from_rows([".#", ".."])?);
/// assert_eq!(board.find("2,1"), Some(Place::Cell(Cell::new(1, 0))));
///
/// let path = Instance::from_named_graph(Graph::from_edges(3, [(0, 1), (1, 2)])?, ["Oslo", "Bern", "Rome"])?;
/// assert_eq!(path.name(Place::Vertex(2)).as_deref(), Some("Rome"));
/// # Ok::<(), matchplay::Failure>(())
/// ```
#[derive(Clone, Debug)]
pub struct Instance(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    shape: Shape,
    reading: Option<Reading>,
    notes: Vec<Message>,
}

#[derive(Debug)]
pub(crate) enum Shape {
    Board(Board),
    Graph(NamedGraph),
}

#[derive(Debug)]
pub(crate) struct NamedGraph {
    pub graph: Graph,
    pub names: Names,
}

impl Instance {
    pub(crate) fn new(shape: Shape, reading: Option<Reading>, notes: Vec<Message>) -> Self {
        Self(Arc::new(Parts { shape, reading, notes }))
    }

    /// A graph with a different name for each vertex, in order. O(n).
    pub fn from_named_graph(graph: Graph, names: impl IntoIterator<Item: Into<String>>) -> Result<Self> {
        let mut words = Words::default();
        for name in names {
            let name = name.into();
            let earlier = words.len();
            if words.insert(&name)? < earlier {
                bail!("two vertices are named {}", quoted(&name));
            }
        }
        if words.len() != graph.vertex_count() {
            bail!("there are {} names for {} vertices", words.len(), graph.vertex_count());
        }
        let names = Names::Words(words);
        Ok(Self::new(Shape::Graph(NamedGraph { graph, names }), None, Vec::new()))
    }

    /// The board, if it is one.
    pub fn board(&self) -> Option<&Board> {
        match self.shape() {
            Shape::Board(board) => Some(board),
            Shape::Graph(_) => None,
        }
    }

    /// The graph, if it is one.
    pub fn graph(&self) -> Option<&Graph> {
        match self.shape() {
            Shape::Board(_) => None,
            Shape::Graph(named) => Some(&named.graph),
        }
    }

    /// The number of open cells, or of vertices.
    pub fn vertex_count(&self) -> usize {
        match self.shape() {
            Shape::Board(board) => board.vertex_count(),
            Shape::Graph(named) => named.graph.vertex_count(),
        }
    }

    /// What a place is called in files and answers, if it is one of this instance. A cell is `row,column`, from 1.
    pub fn name(&self, place: Place) -> Option<String> {
        self.contains(place).then(|| self.label(place).to_string())
    }

    /// The place of a name, if there is one.
    pub fn find(&self, name: &str) -> Option<Place> {
        match self.shape() {
            Shape::Board(board) => {
                let (row, column) = name.split_once(',')?;
                let label = CellLabel(row.trim().parse().ok()?, column.trim().parse().ok()?);
                label.find_on(board).map(Place::Cell)
            }
            Shape::Graph(named) => named.names.find(name).map(Place::Vertex),
        }
    }

    /// How its file was read, if it came from one.
    pub fn reading(&self) -> Option<&Reading> {
        self.0.reading.as_ref()
    }

    /// What the reader decided or dropped, which its user should hear of.
    pub fn notes(&self) -> &[Message] {
        &self.0.notes
    }

    #[inline]
    pub(crate) fn shape(&self) -> &Shape {
        &self.0.shape
    }

    pub(crate) fn contains(&self, place: Place) -> bool {
        match self.shape() {
            Shape::Board(board) => place.cell().is_some_and(|cell| board.contains(cell)),
            Shape::Graph(named) => place.vertex().is_some_and(|vertex| named.graph.contains(vertex)),
        }
    }

    /// A place as a vertex of `arena`, this instance's board or graph. `vertex_of` unwraps a place of that kind.
    pub(crate) fn vertex_in<A: Arena>(
        &self,
        arena: &A,
        place: Place,
        vertex_of: fn(Place) -> Option<A::Vertex>,
    ) -> Result<A::Vertex> {
        match vertex_of(place).filter(|&vertex| arena.contains(vertex)) {
            Some(vertex) => Ok(vertex),
            None => bail!(
                "{} is blocked or does not exist",
                quoted(&self.label(place).to_string())
            ),
        }
    }

    /// The name of a place, without an allocation. What is no vertex of the instance shows as its number from 1.
    #[inline]
    pub(crate) fn label(&self, place: Place) -> Label<'_> {
        match (place, self.shape()) {
            (Place::Cell(cell), _) => Label::Cell(cell.into()),
            (Place::Vertex(vertex), Shape::Graph(named)) if named.graph.contains(vertex) => {
                Label::Vertex(named.names.name(vertex))
            }
            (Place::Vertex(vertex), _) => Label::Vertex(Names::Counted(usize::MAX).name(vertex)),
        }
    }
}

impl From<Board> for Instance {
    fn from(board: Board) -> Self {
        Self::new(Shape::Board(board), None, Vec::new())
    }
}

/// The vertices are named 1 to n.
impl From<Graph> for Instance {
    fn from(graph: Graph) -> Self {
        let names = Names::Counted(graph.vertex_count());
        Self::new(Shape::Graph(NamedGraph { graph, names }), None, Vec::new())
    }
}

/// The places next to one. A place of another kind than the instance's has none.
pub fn neighbours(instance: &Instance, place: Place) -> Vec<Place> {
    match (instance.shape(), place) {
        (Shape::Board(board), Place::Cell(cell)) => board.neighbours(cell).map(Place::Cell).collect(),
        (Shape::Graph(named), Place::Vertex(vertex)) => named.graph.neighbours(vertex).map(Place::Vertex).collect(),
        _ => Vec::new(),
    }
}
