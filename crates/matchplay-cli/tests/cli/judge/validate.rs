use crate::boards::SAMPLE;
use crate::tool::*;

const VALID: [(&str, &str); 6] = [
    ("jsoi2009", SAMPLE),
    ("uva1609", "2\n01\n00\n4\n0110\n0011\n0000\n1010\n"),
    ("hamilg", "2\n1 0\n3 2\n1 2\n3 2\n"),
    ("noi2011", "1 6\nXO.OXO\n1\n1 2\n1 1\n"),
    ("bipartitematching", "2 2 3\n0 0\n0 1\n1 0\n"),
    ("general_matching", "3 2\n0 1\n2 1\n"),
];

/// Checks that each input is invalid, for the reason beside it.
#[track_caller]
fn assert_invalid(problem: &str, cases: &[(&str, &str)]) {
    for (input, words) in cases {
        let run = Tool::new().feed(&format!("judge validate {problem}"), input);
        assert!(
            run.status == 3 && run.err.contains(words),
            "wanted {words:?} in {run:?}"
        );
    }
}

#[test]
fn the_statuses_are_testlibs_or_kattiss() {
    let tool = Tool::new();
    for (problem, input) in VALID {
        for (flags, statuses) in [
            ("", [0, 3]),
            (" --testset tests --group=", [0, 3]),
            (" --kattis", [42, 43]),
            (" --kattis small --most 5", [42, 43]),
        ] {
            let line = format!("judge validate {problem}{flags}");
            assert_eq!(
                [input, ""].map(|input| tool.feed(&line, input).status),
                statuses,
                "{line}"
            );
        }
    }
    for (arguments, fault) in [
        ("jsoi2010", "invalid value 'jsoi2010'"),
        (
            "jsoi2009 in",
            "unexpected argument \"in\"; the input comes on standard input",
        ),
        (
            "jsoi2009 --katis",
            "unexpected argument \"--katis\"; --help lists the flags",
        ),
        ("jsoi2009 --group", "a value is required for '--group"),
        ("--kattis", "were not provided:\n  <PROBLEM>"),
    ] {
        let run = tool.feed(&format!("judge validate {arguments}"), SAMPLE);
        assert!(run.status == 3 && run.err.contains(fault), "{arguments}: {run:?}");
    }
}

#[test]
fn any_change_to_the_white_space_is_refused_on_its_line() {
    for (problem, input) in VALID {
        for place in 0..=input.len() {
            let (before, after) = input.split_at(place);
            let line = format!("line {}: ", before.matches('\n').count() + 1);
            let spaced = format!("{before} {after}");
            assert_invalid(problem, &[(&spaced, &line)]);
            if let Some(rest) = after.strip_prefix([' ', '\n']) {
                let tabbed = format!("{before}\t{rest}");
                assert_invalid(problem, &[(&tabbed, &line)]);
            }
        }
    }
}

#[test]
fn what_cannot_be_seen_is_named() {
    assert_invalid(
        "jsoi2009",
        &[
            ("", "line 1: expected the number of rows, found the end of the file"),
            ("\u{feff}1 1\n.\n", "found a byte order mark"),
            (
                "1 1\r\n.\r\n",
                "line 1: expected the end of the line, found a carriage return",
            ),
            (
                "1\n1\n.\n",
                "line 1: expected a space and the number of columns, found the end of the line",
            ),
            ("1 1\n. \n", "line 2: expected the end of the line, found a space"),
            (
                "1 1\n.",
                "line 2: expected the end of the line, found the end of the file",
            ),
            ("1 1\n\n.\n", "line 2: expected row 1, found an empty line"),
            (
                "1 1\n.\n\n",
                "line 3: expected the end of the file, found an empty line",
            ),
            ("1 1\n\x1b\n", r#"found "\u{1b}""#),
            (&"1".repeat(100_000), "line 1: the line has 65536 bytes or more"),
        ],
    );
}

#[test]
fn jsoi2009_is_held_to_its_statement() {
    assert_invalid(
        "jsoi2009",
        &[
            ("+02 1\n.\n.\n", r#"plain whole number, found "+02""#),
            ("01 1\n.\n", r#"found "01""#),
            ("99999999999999999999 1\n", "line 1: expected the number of rows"),
            ("-1 1\n", "rows must be from 1 to 100, and is -1"),
            ("1 101\n", "columns must be from 1 to 100, and is 101"),
            ("1 3\n..\n", "line 2: row 1 has 2 marks; expected 3"),
            ("1 3\n.#é\n", r#"line 2: expected one of ".#" in column 3, found "é""#),
            ("2 1\n.\n", "line 3: expected row 2, found the end of the file"),
            ("1 1\n.\n.\n", "line 3: expected the end of the file"),
        ],
    );
}

#[test]
fn uva1609_is_held_to_its_statement() {
    assert_invalid(
        "uva1609",
        &[
            ("2048\n", "from 2 to 1024"),
            ("2\n01\n00\n0\n", "line 4: the number of teams must be from 2"),
            (
                "3\n011\n001\n000\n",
                "line 1: the number of teams must be a power of two",
            ),
            ("2\n01\n01\n", "line 3: team 2 beats itself"),
            ("2\n01\n10\n", "line 3: just one of teams 1 and 2"),
            ("2\n00\n00\n", "line 3: just one of teams 1 and 2"),
            ("2\n01\n00\n2\n00\n10\n", "line 4: the promise is broken"),
            ("4\n0110\n0010\n0000\n1110\n", "loses to team 4"),
        ],
    );
}

#[test]
fn hamilg_is_held_to_its_statement() {
    assert_invalid(
        "hamilg",
        &[
            ("101\n", "cases must be from 1 to 100"),
            (
                "1\n2001 2000\n",
                "line 2: the number of vertices must be from 1 to 2000",
            ),
            ("1\n4 2\n", "edges must be from 3 to 6, and is 2"),
            (
                "2\n2 1\n1 2\n2000 1000000\n",
                "line 4: the number of edges in all cases",
            ),
            ("1\n2 1\n0 1\n", "line 3: a vertex must be from 1 to 2"),
            ("1\n2 1\n2 2\n", "line 3: the edge 2 2 is a loop"),
            ("1\n3 2\n1 2\n2 1\n", "line 4: the edge 2 1 repeats that of line 3"),
            (
                "1\n4 3\n1 2\n2 4\n4 1\n",
                "line 2: graph 1 is not connected: no path joins vertices 1 and 3",
            ),
        ],
    );
}

#[test]
fn hamilgs_groups_are_its_subtasks() {
    let tool = Tool::new();
    for (group, most) in [(1, 18), (2, 40), (3, 200)] {
        for (vertices, status) in [(most, 0), (most + 1, 3)] {
            let input = tool.text(&format!("generate path {vertices} --problem hamilg"));
            assert_eq!(
                tool.feed(&format!("judge validate hamilg --group {group}"), &input)
                    .status,
                status
            );
            assert_eq!(tool.feed("judge validate hamilg --group 4", &input).status, 0);
        }
    }
    for (group, has_note) in [("4", false), ("subtask1", true)] {
        let run = tool.feed(&format!("judge validate hamilg --group {group}"), "1\n2 1\n1 2\n");
        assert_eq!(
            (run.status, run.err.contains("is no subtask")),
            (0, has_note),
            "{run:?}"
        );
    }
}

#[test]
fn noi2011_is_held_to_its_statement() {
    assert_invalid(
        "noi2011",
        &[
            ("41 1\n", "rows must be from 1 to 40"),
            ("1 3\nX..\n", "line 2: the board has 2 gaps"),
            ("1 3\nXO.\n0\n", "line 3: the number of rounds must be from 1 to 1000"),
            ("1 3\nXO.\n1\n1 4\n", "line 4: a column must be from 1 to 3"),
            (
                "1 3\nOO.\n1\n1 2\n1 1\n",
                "line 5: move 1 of the second player is illegal",
            ),
            (
                "1 4\nOXO.\n1\n1 3\n1 2\n",
                "line 5: the second player must have won, and the first can still move 1,1",
            ),
        ],
    );
}

#[test]
fn library_checkers_problems_are_held_to_their_statements() {
    assert_invalid(
        "bipartitematching",
        &[
            ("100001 1 1\n", "left vertices must be from 1 to 100000"),
            ("1 100001 1\n", "right vertices must be from 1 to 100000"),
            ("1 1 0\n", "edges must be from 1 to 200000"),
            ("2 1 1\n0 1\n", "line 2: a right vertex must be from 0 to 0"),
            ("2 2 2\n0 1\n0 1\n", "line 3: the edge 0 1 repeats that of line 2"),
        ],
    );
    assert_invalid(
        "general_matching",
        &[
            ("501 0\n", "vertices must be from 1 to 500"),
            ("3 4\n", "edges must be from 0 to 3"),
            ("3 1\n1 3\n", "line 2: a vertex must be from 0 to 2"),
            ("3 1\n1 1\n", "line 2: the edge 1 1 is a loop"),
            ("3 2\n0 1\n1 0\n", "line 3: the edge 1 0 repeats"),
        ],
    );
}
