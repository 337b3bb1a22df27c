#![no_main]

use matchplay::Control;
use matchplay::ask::{Pairings, Procedure, Question, RandomDraw, Upsets, Verify, Winners};
use matchplay::league::{DefaultRating, Entries, Event, Rules};
use matchplay::read::{self, Options};
use matchplay_fuzz::{SEASON, answer, is_accepted, one_league, show, source};

/// A larger event is read, and not drawn.
const MOST_ENTRANTS: usize = 10;

/// Pots, and a column to keep apart.
const RULES: [(Option<&str>, Option<&str>); 5] = [
    (None, None),
    (Some("tennis"), None),
    (Some("fixed"), Some("region")),
    (Some("2,2"), Some("region:2")),
    (None, Some("3")),
];

// Entry lists, under each kind of rule.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(entries) = source(bytes).and_then(|source| read::entries(source, &Options::new())) else {
        return;
    };
    if entries.teams().count() > MOST_ENTRANTS {
        return;
    }
    let (pots, apart) = RULES[bytes.len() % RULES.len()];
    let mut rules = Rules::new().with_pots(pots.map(|pots| pots.parse().unwrap()));
    if let Some(apart) = apart {
        rules = rules.with_apart(apart.parse().unwrap());
    }
    if let Ok(event) = Event::new(&entries, &rules) {
        check_draw(&event);
        check_pairings(&event);
    }
    check_verdicts(entries, rules);
});

fn check_draw(event: &Event) {
    let drawn = RandomDraw::new(0).ask(event, &Control::new()).unwrap();
    assert_eq!(event.seeding().breach(drawn.draw()), Ok(None));
    show(&drawn);
}

/// Each entrant has a bye or one opponent.
fn check_pairings(event: &Event) {
    let teams = 0..event.teams().count();
    for &procedure in Procedure::ALL {
        let Ok(pairings) = Pairings::new().with_procedure(procedure).ask(event, &Control::new()) else {
            assert_ne!(procedure, Procedure::Uniform);
            continue;
        };
        for team in teams.clone() {
            let others = teams.clone().filter(|&other| other != team);
            let plays: f64 = others.map(|other| pairings.chance(team, other)).sum();
            assert!((plays + pairings.bye(team) - 1.0).abs() < 1e-9);
        }
        show(&pairings);
    }
}

/// The entrants are the field of a season's results, which know only some of them.
fn check_verdicts(entries: Entries, rules: Rules) {
    let rules = rules.with_entries(entries).with_default_rating(DefaultRating::Median);
    let Ok(league) = one_league(SEASON, &Options::new(), &rules) else {
        return;
    };
    let winners = answer(Winners::new().with_certificate(true), &league);
    let upsets = answer(Upsets::new().with_certificate(true), &league);
    let verify = Verify::new().with_rules(rules).with_strict(true);
    for saved in [winners, upsets] {
        assert!(is_accepted(&verify, SEASON, saved.to_string().as_bytes()), "{saved}");
    }
}
