//! Typed answers, beside their JSON, text and pictures.

use matchplay::ask::{
    Answer, Best, Count, CountPart, Dmperm, Fix, Hint, Matching, Merge, Odds, Question, Review, Starts, Style, Winners,
};
use matchplay::league::{League, Results, Rules};
use matchplay::matching::{Class, decompose};
use matchplay::odds::Goal;
use matchplay::read::{self, Options};
use matchplay::show::{Canvas, Show};
use matchplay::{Arena, Board, Cell, Control, FailureKind, Instance, Matrix, Pattern, Place, generate};
use serde_json::json;

use crate::{ask, file, json};

fn league(teams: usize) -> League {
    let results = Results::from(generate::condorcet(teams, 0.3, 5).unwrap());
    League::new(&results, &Rules::new()).unwrap()
}

#[test]
fn an_answer_outlives_its_instance_and_agrees_with_the_solver() {
    for seed in 0..20 {
        let graph = generate::gnm(30, 1.5, seed).unwrap();
        let answer = ask(Matching::new(), &Instance::from(graph.clone()));
        let answer = std::thread::spawn(move || answer).join().unwrap();
        let found = decompose(&graph, &Control::new()).unwrap();
        for vertex in graph.vertices() {
            assert_eq!(answer.class(vertex.into()), found.class(vertex));
            assert_eq!(answer.mate(vertex.into()), found.mate(vertex).map(Place::Vertex));
        }
        let names: Vec<_> = answer
            .members(Class::Missable)
            .map(|place| answer.instance().name(place))
            .collect();
        assert_eq!(json(&answer)["missable"], json!(names));
    }
}

#[test]
fn a_place_of_another_instance_is_refused_and_never_a_panic() {
    let board = Instance::from(Board::from_rows([".#"]).unwrap());
    let graph = Instance::from_named_graph(generate::path(2, 1).unwrap(), ["a", "b"]).unwrap();
    let strays = [
        Place::Vertex(2),
        Place::Vertex(usize::MAX),
        Cell::new(0, 1).into(),
        Cell::new(usize::MAX, 9).into(),
    ];
    for instance in [board, graph] {
        for stray in strays {
            assert_eq!(instance.name(stray), None);
            assert!(!ask(Starts::new(), &instance).is_winning(stray));
            let control = Control::new();
            for failure in [
                Hint::new([stray]).ask(&instance, &control).unwrap_err(),
                Review::new([stray]).ask(&instance, &control).unwrap_err(),
                Matching::new()
                    .with_start([(stray, stray)])
                    .ask(&instance, &control)
                    .unwrap_err(),
            ] {
                assert!(failure.to_string().contains("blocked or does not exist"), "{failure}");
            }
        }
    }
}

#[test]
fn a_pattern_from_memory_is_a_network() {
    let star = Matrix::from(Pattern::from_entries(3, 3, [(0, 1), (0, 2)]).unwrap());
    let answer = ask(Dmperm::new(), &star);
    assert_eq!(answer.form().structural_rank(), 1);
    assert_eq!(answer.drivers().unwrap().needed, 2);
    assert_eq!(json(&answer)["possible_drivers"], json!(["1", "2", "3"]));
}

#[test]
fn a_draw_list_reads_back_as_its_draw() {
    let league = league(6);
    let best = ask(Best::new("3").with_goal(Goal::Best), &league);
    let list = read::team_list(file("draw.txt", &best.draw_list().unwrap())).unwrap();
    let odds = ask(Odds::new().with_draw(list), &league);
    assert_eq!(odds.draw(), Some(&best.found().draw));
    assert_eq!(odds.teams()[best.team()].title, best.found().chance);
}

#[test]
fn parts_merge_to_the_count() {
    let league = league(9);
    let parts = (0..3)
        .rev()
        .map(|index| ask(CountPart::new(index, 3), &league).to_json().unwrap());
    assert_eq!(
        ask(Merge::new(parts), &league).teams(),
        ask(Count::new(), &league).teams()
    );
    let beyond = CountPart::new(3, 3).ask(&league, &Control::new()).unwrap_err();
    assert_eq!(beyond.to_string(), "there is no part 3 among 3, counted from 0");
}

#[test]
fn a_stop_leaves_an_incomplete_answer_or_says_that_it_was_one() {
    let stopped = Control::new();
    stopped.cancel();
    let league = league(8);
    assert!(!Winners::new().ask(&league, &stopped).unwrap().is_complete());
    assert!(Fix::new("1").ask(&league, &stopped).unwrap().picture().is_none());
    assert_eq!(
        Count::new().ask(&league, &stopped).unwrap_err().kind(),
        FailureKind::Stopped
    );
}

#[test]
fn a_count_report_has_brackets_only_when_reasons_are_asked_for() {
    let answer = ask(Count::new(), &league(8));
    let plain = answer.report().unwrap();
    assert!(!plain.to_html().unwrap().contains("In this bracket"));
    let explained = plain.with_reasons(&Control::new()).unwrap();
    assert!(explained.to_html().unwrap().contains("In this bracket"));
}

#[test]
fn a_canvas_that_does_not_suit_writes_nothing() {
    let graph = read::instance(file("g", "a b\n"), &Options::new()).unwrap();
    let answer = ask(Starts::new(), &graph);
    let mut written = Vec::new();
    assert!(answer.picture().unwrap().write(&Canvas::svg(), &mut written).is_err());
    assert!(written.is_empty());
    assert!(
        answer
            .picture()
            .unwrap()
            .render(&Canvas::dot())
            .unwrap()
            .starts_with(b"graph {")
    );
}

#[test]
fn columns_line_up_by_width_and_a_very_long_name_stands_alone() {
    let long = "L".repeat(50);
    let results = Results::from_ratings([("東京", 4.0), ("Oslo FK", 3.0), (&long, 2.0), ("a\u{1b}b", 1.0)]).unwrap();
    let answer = ask(Count::new(), &League::new(&results, &Rules::new()).unwrap());
    let mut text = Vec::new();
    answer.write_text(&Style::new(), &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let table: Vec<&str> = text.lines().skip_while(|line| !line.contains("share")).collect();
    let expected = [
        "            share  draws",
        "  東京       100%      3",
        "  Oslo FK      0%      0",
        &format!("  {long}"),
        "               0%      0",
        r"  a\u{1b}b     0%      0",
    ];
    assert_eq!(table, expected);
}
