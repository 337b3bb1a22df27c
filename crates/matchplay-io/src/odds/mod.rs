//! The answers of `knockout count`, `odds` and `best`: which method serves a question, and what is reported.

mod best;
mod count;
mod parts;
mod titles;

use matchplay::odds::{Estimate, Sampling};
use serde::Serialize;

pub use self::best::Best;
pub use self::count::{Count, TeamCount};
pub use self::parts::Part;
pub use self::titles::{Audit, Luck, Odds, TeamOdds};

/// What the user asked of the method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Method {
    /// Sample this many draws, even if an exact answer is possible.
    pub samples: Option<u64>,
    /// The seed for sampling.
    pub seed: u64,
    /// Make an audit's random-draw chances exact even where that takes long.
    pub exact: bool,
}

impl Method {
    fn sampling(self) -> Sampling {
        let mut sampling = Sampling::default();
        (sampling.samples, sampling.seed) = (self.samples, self.seed);
        sampling
    }
}

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Interval(pub f64, pub f64);

impl From<Estimate> for Interval {
    fn from(estimate: Estimate) -> Self {
        Self(estimate.low, estimate.high)
    }
}
