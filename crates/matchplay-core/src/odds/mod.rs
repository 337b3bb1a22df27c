//! How much the draw matters: counts of winning brackets, title chances, and best draws.
//!
//! Two draws are the same when they differ only by swapping the two sides of matches, and a random draw is uniform
//! among those that the [`Seeding`](crate::Seeding) allows.
//!
//! ```
//! # use matchplay_core as matchplay;
//! use matchplay::{Control, Seeding, Tournament, odds};
//!
//! // Each of three teams beats the next, and wins the one draw in which it has the bye.
//! let cycle = Tournament::from_fn(3, |a, b| b == (a + 1) % 3)?;
//! assert_eq!(odds::count(&cycle, &Seeding::default(), &Control::new())?, [1, 1, 1]);
//! # Ok::<(), matchplay::Error>(())
//! ```

// Exact sums start in `exact`, estimates in `sample`, and best draws in `best`.
mod arrangements;
mod best;
mod bound;
mod count_kernel;
#[cfg(test)]
mod coverage_tests;
pub(crate) mod exact;
mod fit;
mod given;
mod goal;
mod interval;
mod local_search;
mod odds_kernel;
mod range;
mod ruled;
pub(crate) mod sample;
mod sign_sum;
mod subsets;
mod terms;

pub use best::{BestDraw, best_draw};
pub use exact::{count, count_part, is_exact_possible, merge_parts, title_chances};
pub use fit::fit_ratings;
pub use given::in_draw;
pub use goal::Goal;
pub use interval::Estimate;
pub use sample::{Estimates, Sampling, percentiles, sample_titles, sample_wins};

pub use crate::draws::random_draw;
