//! The names of a graph's vertices.

use std::fmt::{self, Display};

use serde::{Serialize, Serializer};

use super::ahead::Spelt;
use super::words::Words;

/// How far round its guess [`rank_among`] looks at first: a few cache lines.
const FIRST_REACH: usize = 32;

/// The name of each vertex.
#[derive(Clone, Debug)]
pub(crate) enum Names {
    /// 1, 2, … up to this.
    Counted(usize),
    /// Whole numbers, in increasing order.
    Numbers(Vec<u32>),
    /// Any text, in the order of first use.
    Words(Words),
    /// The vertices of two sides, one after the other.
    Sides(Box<[Side; 2]>),
}

/// One side of a bipartite graph. Its names stand behind its prefix.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub prefix: &'static str,
    pub names: Names,
}

/// The name of one vertex; in JSON, a string.
pub(crate) struct Name<'a> {
    names: &'a Names,
    vertex: usize,
}

impl Names {
    /// The vertices of two sides, whose names stand behind these prefixes.
    pub fn sides([first, second]: [Self; 2], prefixes: [&'static str; 2]) -> Self {
        let side = |names, index: usize| Side {
            prefix: prefixes[index],
            names,
        };
        Self::Sides(Box::new([side(first, 0), side(second, 1)]))
    }

    /// The same, but words need no prefixes unless one of them is on both sides.
    pub fn sides_apart(sides: [Self; 2], prefixes: [&'static str; 2]) -> Self {
        let are_apart = match &sides {
            [Self::Words(words), other] | [other, Self::Words(words)] => {
                words.iter().all(|word| other.find(word).is_none())
            }
            _ => false,
        };
        Self::sides(sides, if are_apart { ["", ""] } else { prefixes })
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Counted(count) => *count,
            Self::Numbers(numbers) => numbers.len(),
            Self::Words(words) => words.len(),
            Self::Sides(sides) => sides.iter().map(|side| side.names.count()).sum(),
        }
    }

    #[inline]
    pub fn name(&self, vertex: usize) -> Name<'_> {
        Name { names: self, vertex }
    }

    /// Loads what [`find`](Self::find) will read for a few names, so that their cache misses overlap.
    pub fn prefetch<'a>(&self, names: impl Iterator<Item = &'a str>) {
        if let Self::Words(words) = self {
            let hashes: Vec<_> = names.map(|name| words.hash(name)).collect();
            words.prefetch(hashes.into_iter());
        }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        match self {
            Self::Counted(count) => {
                let vertex = (plain_number(name)? as usize).checked_sub(1)?;
                (vertex < *count).then_some(vertex)
            }
            Self::Numbers(numbers) => rank_among(numbers, plain_number(name)?),
            Self::Words(words) => words.find(name),
            Self::Sides(sides) => {
                let [first, second] = &**sides;
                let in_second = || Some(first.names.count() + second.find(name)?);
                first.find(name).or_else(in_second)
            }
        }
    }
}

/// The index of `number` among `numbers`, which increase. They are mostly spread evenly, so it widens a search round
/// the place that this suggests. O(log n).
fn rank_among(numbers: &[u32], number: u32) -> Option<usize> {
    let first = *numbers.first()?;
    let last = *numbers.last()?;
    if !(first..=last).contains(&number) {
        return None;
    }
    let guess = (u64::from(number - first) * numbers.len() as u64 / (u64::from(last - first) + 1)) as usize;
    let mut reach = FIRST_REACH;
    loop {
        let low = guess.saturating_sub(reach);
        let high = (guess + reach).min(numbers.len() - 1);
        if (numbers[low]..=numbers[high]).contains(&number) {
            return Some(low + numbers[low..=high].binary_search(&number).ok()?);
        }
        reach *= 4;
    }
}

impl Side {
    fn find(&self, name: &str) -> Option<usize> {
        self.names.find(name.strip_prefix(self.prefix)?)
    }
}

/// The side of a vertex, and its index within that.
fn side_of([first, second]: &[Side; 2], vertex: usize) -> (&Side, usize) {
    match vertex.checked_sub(first.names.count()) {
        None => (first, vertex),
        Some(index) => (second, index),
    }
}

impl Spelt for Name<'_> {
    #[inline]
    fn word(&self) -> Option<(&Words, usize)> {
        let (names, index) = match self.names {
            Names::Sides(sides) => {
                let (side, index) = side_of(sides, self.vertex);
                (&side.names, index)
            }
            names => (names, self.vertex),
        };
        match names {
            Names::Words(words) => Some((words, index)),
            _ => None,
        }
    }
}

impl Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.names {
            Names::Counted(_) => write!(f, "{}", self.vertex.saturating_add(1)),
            Names::Numbers(numbers) => write!(f, "{}", numbers[self.vertex]),
            Names::Words(words) => f.write_str(&words[self.vertex]),
            Names::Sides(sides) => {
                let (side, index) = side_of(sides, self.vertex);
                write!(f, "{}{}", side.prefix, side.names.name(index))
            }
        }
    }
}

impl Serialize for Name<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Names that are numbers lie below this, which leaves a reader one bit to mark the others.
pub(crate) const NUMBER_LIMIT: u32 = 1 << 31;

/// The value of a name that is spelt just as that value prints.
#[inline]
pub(crate) fn plain_number(name: &str) -> Option<u32> {
    match name.as_bytes() {
        [b'0', _, ..] => None,
        digits => leading_number(digits).and_then(|(number, rest)| rest.is_empty().then_some(number)),
    }
}

/// The value of the digits that `bytes` start with, if it is below [`NUMBER_LIMIT`], and what follows them.
#[inline]
pub(crate) fn leading_number(bytes: &[u8]) -> Option<(u32, &[u8])> {
    const MOST_DIGITS: usize = NUMBER_LIMIT.ilog10() as usize + 1;
    let mut number = 0u64;
    let mut rest = bytes;
    while let [digit @ b'0'..=b'9', later @ ..] = rest {
        number = number.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        rest = later;
    }
    let fits = (1..=MOST_DIGITS).contains(&(bytes.len() - rest.len())) && number < u64::from(NUMBER_LIMIT);
    fits.then_some((number as u32, rest))
}
