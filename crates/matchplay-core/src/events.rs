//! What the `matchplay` crate needs for random draws, pairings and upsets. It is not part of the stable API.

pub use crate::draws::{FirstRound, Lottery, Obstacle, Procedure, Refusal, first_round};
pub use crate::knockout::upsets::{Fewest, Outcome, fewest_upsets, fewest_upsets_in_draw};
pub use crate::odds::exact::{ExactSum, seconds_for};
pub use crate::odds::sample::titles_and_percentiles;
pub use crate::proof::knockout::upsets::{count_upsets, verify_draw, verify_too_few};
