//! The board solver against the game tree, the checker and itself.

mod common;

use std::time::Duration;

use common::*;
use matchplay::{Board, Control, Error, geography, matching};

#[test]
fn small_boards_agree_with_the_game_tree() {
    cases(1000, |rng| {
        let rows = rng.random_range(1..=6);
        let columns = rng.random_range(1..=16 / rows);
        let board = random_board(rng, rows, columns);
        assert_eq!(
            somewhere(rng, |control| certified_starts(&board, control)),
            GameTree::new(&board).winning_moves(&[])
        );
    });
}

#[test]
fn boards_around_the_word_size_are_certified() {
    cases(200, |rng| {
        let columns = [1, 2, 3, 31, 61, 62, 63, 64, 65, 126, 127, 128][rng.random_range(0..12)];
        let rows = rng.random_range(1..90);
        certified_starts(&random_board(rng, rows, columns), &Control::new());
    });
}

#[test]
fn large_boards_get_one_certified_matching_at_every_level_and_thread_count() {
    cases(6, |rng| {
        let columns = [5, 40, 255, 300][rng.random_range(0..4)];
        let rows = rng.random_range(150_000..200_000) / columns;
        let board = random_board(rng, rows, columns);
        same_everywhere(rng, |control| {
            (
                certified_starts(&board, control),
                matching::decompose(&board, control).unwrap().pairs().collect::<Vec<_>>(),
            )
        });
    });
}

#[test]
fn a_control_stops_the_solver() {
    let board = Board::from_rows(["..."]).unwrap();
    let late = Control::new().with_time_limit(Duration::ZERO);
    assert_eq!(geography::solve(&board, &late).unwrap_err(), Error::TimedOut);
    let cancelled = Control::new();
    cancelled.clone().cancel();
    assert_eq!(geography::solve(&board, &cancelled).unwrap_err(), Error::Cancelled);
}

#[test]
fn bad_boards_are_refused() {
    assert!(Board::from_rows(["..", "."]).unwrap_err().to_string().contains("has 1 cells"));
    assert!(Board::from_rows([".é"]).unwrap_err().to_string().contains('é'));
    assert!(Board::from_rows([""]).unwrap_err().to_string().contains("empty"));
    assert!(matches!(Board::from_fn(usize::MAX, usize::MAX, |_| true), Err(Error::TooLarge { .. })));
}
