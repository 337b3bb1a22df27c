//! Seeded cases for the property tests of this crate. `MATCHPLAY_CASES` raises their number, for a soak.

use std::ops::Range;

use rand::SeedableRng;
use rand_pcg::Pcg64;

/// The seeds of at least `count` cases. Fewer might not reach all that a test means to.
pub(crate) fn seeds(count: u64) -> Range<u64> {
    let asked = std::env::var("MATCHPLAY_CASES").map_or(0, |asked| asked.parse().unwrap());
    0..count.max(asked)
}

/// Runs `case` with a generator for each of the [`seeds`], and names the seed of one that fails.
pub(crate) fn cases(count: u64, mut case: impl FnMut(&mut Pcg64)) {
    struct Seed(u64);
    impl Drop for Seed {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the failing case has seed {}", self.0);
            }
        }
    }
    for seed in seeds(count).map(Seed) {
        case(&mut Pcg64::seed_from_u64(seed.0));
    }
}
