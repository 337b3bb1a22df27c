#![no_main]

use matchplay::Control;
use matchplay::ask::{Hint, Matching, Odds, Question, Upsets};
use matchplay::league::Rules;
use matchplay::read::{self, Options};
use matchplay_fuzz::{BOARD, EDGES, MATCHES, one_instance, one_league, source};

// Fields, seeds, draws, moves and starting matchings.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = source(bytes) else { return };
    let control = Control::new();
    let Ok(list) = read::team_list(source.clone()) else {
        return;
    };
    let league = |rules| one_league(MATCHES, &Options::new(), &rules);
    let _ = league(Rules::new().with_teams(list.clone()));
    let _ = league(Rules::new().with_seeds(list.clone()));
    let _ = Upsets::new()
        .with_draw(list.clone())
        .ask(&league(Rules::new()).unwrap(), &control);
    let _ = Odds::new()
        .with_draw(list)
        .with_samples(1)
        .ask(&league(Rules::new()).unwrap(), &control);
    for input in [BOARD, EDGES] {
        let instance = one_instance(input, &Options::new()).unwrap();
        if let Ok(moves) = read::moves(source.clone(), &instance) {
            let _ = Hint::new(moves).ask(&instance, &control);
        }
        if let Ok(pairs) = read::pairs(source.clone(), &instance) {
            let _ = Matching::new().with_start(pairs).ask(&instance, &control);
        }
    }
});
