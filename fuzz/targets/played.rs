#![no_main]

use matchplay::Control;
use matchplay::ask::{Odds, Question};
use matchplay::league::Rules;
use matchplay::read::{self, Options};
use matchplay_fuzz::{SEASON, one_league, show, source};

const DRAW: &[u8] = include_bytes!("../../tests/saved/0.2.0/draw.txt");

// The matches of a draw so far. One team will take the title, and no team that has lost.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(played) = source(bytes).and_then(|source| read::played(source, &Options::new())) else {
        return;
    };
    let league = one_league(SEASON, &Options::new(), &Rules::new()).unwrap();
    let draw = read::team_list(source(DRAW).unwrap()).unwrap();
    let question = Odds::new().with_draw(draw).with_played(played).with_samples(1);
    let Ok(odds) = question.ask(&league, &Control::new()) else {
        return;
    };
    let all: f64 = odds.teams().iter().map(|team| team.title).sum();
    assert!((all - 1.0).abs() < 1e-9);
    for game in odds.played().unwrap() {
        assert_eq!(odds.teams()[game.loser].title, 0.0);
    }
    show(&odds);
});
