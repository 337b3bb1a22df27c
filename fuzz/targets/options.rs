#![no_main]

use matchplay::read::Options;
use matchplay_fuzz::{check_instance, check_league};

// Marks, sides, positions, dates and filters.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for options in [
        Options::new().with_open("0"),
        Options::new().with_blocked_marks("#"),
        Options::new().with_bipartite(true),
        Options::new().with_adjacency(true),
        Options::new().with_columns(["3", "1"]),
    ] {
        check_instance(bytes, options);
    }
    for options in [
        Options::new().with_since("2020-06").with_until("2024"),
        Options::new().with_where("1", "Ash"),
        Options::new().with_columns(["1", "2", "3"]),
        Options::new().with_team_column("2").with_rating_column("1"),
    ] {
        check_league(bytes, options);
    }
});
