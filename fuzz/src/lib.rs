//! What the fuzz targets share. `scripts/fuzz` runs them.
//!
//! The heap is capped. An allocation that grows with a size in the input must fail with an error; any other aborts,
//! and the fuzzer reports that like a panic.

use std::alloc::System;

use cap::Cap;
use matchplay::ask::{
    Answer, Dmperm, Explain, Matching, Odds, Question, Ruling, Saved, Starts, Upsets, Verify, Winners,
};
use matchplay::league::{League, Rules};
use matchplay::matching::Class;
use matchplay::read::{self, Format, Options, Source};
use matchplay::show::{Canvas, Show};
use matchplay::{Arena, Control, Failure, Instance};
use serde_json::Value;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, 32 << 20);

/// Larger inputs are read, and not solved.
const MOST_VERTICES: usize = 500;
const MOST_TEAMS: usize = 12;
/// Each team's fewest upsets take several searches.
const MOST_TEAMS_FOR_UPSETS: usize = 8;
const MOST_CELLS: usize = 10 * MOST_VERTICES;

pub const BOARD: &[u8] = include_bytes!("../../tests/saved/schema-1/board.txt");
pub const EDGES: &[u8] = include_bytes!("../../tests/saved/schema-1/edges.csv");
pub const MATCHES: &[u8] = include_bytes!("../../tests/saved/schema-1/matches.csv");
pub const SEASON: &[u8] = include_bytes!("../../tests/saved/0.2.0/season.csv");
pub const TABLE: &[u8] = include_bytes!("../../tests/saved/schema-1/table.txt");

pub fn source(bytes: &[u8]) -> Result<Source, Failure> {
    Source::new("input", bytes)
}

pub fn one_instance(bytes: &[u8], options: &Options) -> Result<Instance, Failure> {
    read::instance(source(bytes)?, options)
}

pub fn one_league(bytes: &[u8], options: &Options, rules: &Rules) -> Result<League, Failure> {
    League::new(&read::results(source(bytes)?, options)?, rules)
}

/// Whether `verify` accepts all of `answers`.
pub fn is_accepted(verify: &Verify, input: &[u8], answers: &[u8]) -> bool {
    let rulings = || verify.check(source(input)?, &Saved::read(source(answers)?)?);
    rulings().is_ok_and(|rulings| rulings.iter().all(Ruling::is_accepted))
}

/// The JSON of the answer to a question, which must be complete.
pub fn answer<Q: Question<Answer: Show>>(question: Q, subject: &Q::Subject) -> Value {
    let answer = question.ask(subject, &Control::new()).unwrap();
    assert!(answer.is_complete());
    answer.to_text().unwrap();
    serde_json::from_str(&answer.to_json().unwrap()).unwrap()
}

/// Puts the names of an answer about a knockout through each form of output.
pub fn show(answer: &impl Show) {
    answer.to_text().unwrap();
    answer.to_json().unwrap();
    answer.to_csv().unwrap();
    if let Some(picture) = answer.picture() {
        picture.render(&Canvas::for_file("picture.svg").unwrap()).unwrap();
    }
}

/// An answer must verify in the format that it records, and strictly under the options that it was made with.
fn assert_verifies(input: &[u8], options: Options, answer: &Value) {
    for verify in [Verify::new(), Verify::new().with_reading(options).with_strict(true)] {
        assert!(is_accepted(&verify, input, answer.to_string().as_bytes()), "{answer}");
    }
}

/// Whatever is read as a board or a graph must be solved and verified.
pub fn check_instance(bytes: &[u8], options: Options) {
    if let Ok(instance) = one_instance(bytes, &options)
        && instance.vertex_count() <= MOST_VERTICES
        && instance
            .board()
            .is_none_or(|board| board.rows() * board.columns() <= MOST_CELLS)
    {
        assert_verifies(
            bytes,
            options.clone(),
            &answer(Starts::new().with_certificate(true), &instance),
        );
        assert_verifies(
            bytes,
            options,
            &answer(Matching::new().with_certificate(true).with_structure(true), &instance),
        );
        check_explanation(&instance);
    }
}

/// The pairing that explains a winning start is maximum, and misses it.
fn check_explanation(instance: &Instance) {
    let matching = Matching::new().ask(instance, &Control::new()).unwrap();
    if let Some(start) = matching.members(Class::Missable).last() {
        let explanation = Explain::new(start).ask(instance, &Control::new()).unwrap();
        assert_eq!(explanation.pairs().count(), matching.size());
        assert_eq!(explanation.partner(start), None);
    }
}

/// The same for a tournament.
pub fn check_league(bytes: &[u8], options: Options) {
    if let Ok(league) = one_league(bytes, &options, &Rules::new())
        && league.teams().count() <= MOST_TEAMS
    {
        if league.teams().count() <= MOST_TEAMS_FOR_UPSETS {
            assert_verifies(
                bytes,
                options.clone(),
                &answer(Upsets::new().with_certificate(true), &league),
            );
        }
        assert_verifies(bytes, options, &answer(Winners::new().with_certificate(true), &league));
        let _ = Odds::new().with_samples(1).ask(&league, &Control::new());
    }
}

/// Reads a board or graph, as `format` and as detected, and a matrix.
pub fn read_instance(bytes: &[u8], format: Format) {
    for format in [Some(format), None] {
        check_instance(bytes, Options::new().with_format(format));
    }
    let options = Options::new().with_format(format).with_keep_zeros(true);
    let _ = source(bytes).and_then(|source| {
        read::each_matrix(source, &options, |matrix| {
            if matrix.pattern().graph().vertex_count() <= MOST_VERTICES {
                answer(Dmperm::new().with_links(true), &matrix);
            }
            Ok(())
        })
    });
}

/// Reads a tournament, as `format` and as detected.
pub fn read_league(bytes: &[u8], format: Format) {
    for format in [Some(format), None] {
        check_league(bytes, Options::new().with_format(format));
    }
}
