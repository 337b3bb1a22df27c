use crate::boards::SAMPLE;
use crate::tool::*;

const TABLE: &str = "4\n0110\n0011\n0000\n1010\n";
const STARTS: &str = "WIN\n2 3\n3 2\n";

/// The sample board as `in`, and its answer as `out` and `ans`.
fn solved_sample() -> Tool {
    let tool = Tool::new();
    tool.file("in", SAMPLE).file("out", STARTS).file("ans", STARTS);
    tool
}

#[test]
fn checkers_follow_testlib_and_kattis() {
    let schedules = [
        ("4 2 3 1\n2 1", 0),
        ("1 2\n3 4\n1 4", 1),
        ("1 3\n1 2\n1 2", 1),
        ("1 3\n2 9\n1 2", 1),
        ("1 3\n2 4", 2),
        ("1 3 2 4 1 2 7", 2),
    ];
    let lists = [
        ("WIN 2 3\r\n3 2", 0),
        ("LOSE", 1),
        ("WIN\n2 3", 1),
        ("WIN\n3 2\n2 3", 1),
        ("", 2),
        ("WIN\n2 x", 2),
        ("maybe", 2),
    ];
    let tool = Tool::new();
    for (problem, input, answer, outputs) in [
        ("uva1609", TABLE, "1 3\n2 4\n1 2\n", &schedules[..]),
        ("jsoi2009", SAMPLE, "WIN\n2 3\n3 2\n", &lists[..]),
    ] {
        tool.file("in", input).file("ans", answer);
        for &(output, status) in outputs {
            assert_eq!(
                tool.file("out", output)
                    .run(&format!("judge check {problem} in out ans"))
                    .status,
                status,
                "{output}"
            );
            let kattis = tool.feed(&format!("judge check {problem} --kattis in ans ."), output);
            assert_eq!(kattis.status, if status == 0 { 42 } else { 43 });
            assert_eq!(tool.read("judgemessage.txt") == "accepted\n", status == 0);
        }
        assert_eq!(
            tool.run(&format!("judge check {problem} in ans out")).status,
            3,
            "a wrong jury's answer"
        );
        assert_eq!(tool.run(&format!("judge check {problem} missing ans ans")).status, 3);
    }
}

#[test]
fn any_maximum_matching_is_accepted_and_nothing_else() {
    let sided = [
        ("2\n1 1\n0 2\n", 0, "accepted"),
        ("2 0 0 1 1", 0, "accepted"),
        ("1\n0 0\n", 1, "line 1: a maximum matching has size 2, not 1"),
        ("-2\n", 1, "not -2"),
        ("2\n2 0\n1 1\n", 1, "line 2: there is no edge 2 0"),
        ("2\n0 1\n1 0\n", 1, "no edge 0 1"),
        ("2\n0 -1\n1 1\n", 1, "no edge 0 -1"),
        ("2\n0 0\n0 2\n", 1, "line 3: the edge 0 2 shares a vertex"),
        ("2\n0 0\n1 0\n", 1, "the edge 1 0 shares a vertex"),
        ("2\n0 0\n", 2, "found the end of the output"),
        ("2\n0 0\n1 1\n0\n", 2, "expected the end of the output"),
    ];
    let plain = [
        ("2\n3 2\n1 0\n", 0, "accepted"),
        ("2\n0 2\n1 3\n", 1, "no edge 1 3"),
        ("2\n0 0\n2 3\n", 1, "no edge 0 0"),
        ("2\n0 1\n2 4\n", 1, "no edge 2 4"),
        ("2\n0 1\n1 0\n", 1, "shares a vertex"),
        ("3\n0 1\n2 3\n1 2\n", 1, "size 2, not 3"),
        ("", 2, "expected a number"),
    ];
    let tool = Tool::new();
    for (problem, input, outputs) in [
        ("bipartitematching", "2 3 4\n0 0\n0 2\n1 0\n1 1\n", &sided[..]),
        ("general_matching", "4 4\n0 1\n1 2\n2 0\n2 3\n", &plain[..]),
    ] {
        let answer = tool.feed(&format!("judge solve {problem}"), input).out;
        tool.file("in", input).file("ans", answer);
        for &(output, status, words) in outputs {
            let run = tool
                .file("out", output)
                .run(&format!("judge check {problem} in out ans"));
            assert!(run.status == status && run.err.contains(words), "{output}: {run:?}");
        }
    }
}

#[test]
fn a_number_has_one_spelling() {
    let tool = Tool::new();
    for (problem, input, answer) in [
        ("uva1609", "2\n01\n00\n", "1 2\n"),
        ("general_matching", "3 1\n1 2\n", "1\n1 2\n"),
        ("hamilg", "1\n3 2\n1 2\n2 3\n", "2\n"),
    ] {
        tool.file("in", input).file("ans", answer);
        for (two, status) in [
            ("2", 0),
            ("+02", 2),
            ("+2", 2),
            ("02", 2),
            ("-0", 2),
            ("2.0", 2),
            ("2\x0c", 2),
        ] {
            let line = format!("judge check {problem} in out ans");
            let run = tool.file("out", answer.replace('2', two)).run(&line);
            assert_eq!(run.status, status, "{problem}, {two:?}");
        }
    }
}

#[test]
fn a_wrong_call_is_never_the_contestants_fault() {
    let tool = solved_sample();
    for (arguments, fault) in [
        ("jsoi2009", "were not provided:\n  <INPUT>"),
        ("jsoi2009 in out", "were not provided:\n  <ANSWER>"),
        ("jsoi2010 in out ans", "invalid value 'jsoi2010'"),
        ("jsoi2009 in out ans -appes", "unexpected argument \"-appes\""),
        ("jsoi2009 in out ans --katis", "unexpected argument \"--katis\""),
        ("jsoi2009 in out ans report xml", "unexpected argument \"xml\""),
        ("jsoi2009 in out ans report -appes more", "unexpected argument \"more\""),
        ("jsoi2009 in out ans --group", "a value is required for '--group"),
        ("jsoi2009 in out ans --testset=", "a value is required for '--testset"),
        ("jsoi2009 --kattis in ans", "were not provided:\n  <ANSWER>"),
    ] {
        let run = tool.run(&format!("judge check {arguments}"));
        assert!(run.status == 3 && run.err.contains(fault), "{arguments}: {run:?}");
    }
    assert_eq!(tool.folder().read_dir().unwrap().count(), 3, "no report is written");
    tool.run("judge solve jsoi2010")
        .refused("invalid value 'jsoi2010' for '<PROBLEM>'");
}

#[test]
fn a_missing_output_is_a_presentation_error_unless_the_jury_has_failed() {
    let tool = solved_sample();
    assert_eq!(tool.run("judge check jsoi2009 in missing ans report").status, 2);
    assert!(
        tool.read("report")
            .starts_with("presentation error: cannot read missing")
    );
    assert_eq!(tool.run("judge check jsoi2009 in missing missing").status, 3);
}

#[test]
fn a_testset_and_a_group_may_stand_anywhere() {
    let tool = solved_sample();
    for arguments in [
        "--testset tests --group 1 in out ans report -appes",
        "in out --group= ans report --testset pretests -appes",
        "in out ans report -APPES --testset tests --group 2",
    ] {
        tool.file("report", "")
            .text(&format!("judge check jsoi2009 {arguments}"));
        assert!(tool.read("report").contains(r#"outcome = "accepted""#), "{arguments}");
    }
}

#[test]
fn appes_writes_testlibs_xml_in_which_an_output_stays_text() {
    let tool = solved_sample();
    let report = |output: &[u8], answer: &str| {
        let line = format!("judge check jsoi2009 in out {answer} report -appes");
        tool.file("out", output).run(&line);
        let text = tool.read("report");
        let result = text.strip_prefix(r#"<?xml version="1.0" encoding="windows-1251"?>"#);
        result.unwrap().to_owned()
    };
    assert_eq!(
        report(STARTS.as_bytes(), "ans"),
        "<result outcome = \"accepted\">accepted</result>\n"
    );
    assert!(report(b"LOSE", "ans").starts_with(r#"<result outcome = "wrong-answer">"#));
    assert!(report(b"LOSE", "missing").starts_with(r#"<result outcome = "fail">"#));

    let odd = report(b"</result>&\x1b\xd0\xaf\xff", "ans");
    assert!(odd.starts_with(r#"<result outcome = "presentation-error">"#));
    assert!(
        odd.ends_with("&quot;&lt;/result&gt;&amp;\\u{1b}&#1071;&#65533;&quot;</result>\n"),
        "{odd}"
    );
}

#[test]
fn kattis_may_pass_more_arguments_and_an_empty_answer() {
    let tool = solved_sample();
    tool.file("empty", "").file("blank", "\n").file("wrong", "LOSE\n");
    for arguments in [
        "--kattis in ans ./ case_sensitive",
        "--kattis in ans ./ float_tolerance 1e-6 --strict -x",
        "--kattis in ans ./ --most 5",
        "in ans ./ --kattis",
        "--kattis in empty ./",
        "--kattis in blank ./",
    ] {
        let line = format!("judge check jsoi2009 {arguments}");
        assert_eq!(
            [STARTS, "LOSE"].map(|output| tool.feed(&line, output).status),
            [42, 43],
            "{arguments}"
        );
    }
    assert_eq!(
        tool.folder().read_dir().unwrap().count(),
        7,
        "only judgemessage.txt is written"
    );
    assert_eq!(tool.feed("judge check jsoi2009 --kattis in wrong ./", STARTS).status, 3);
    assert_eq!(tool.run("judge check jsoi2009 in out empty").status, 3);
}
