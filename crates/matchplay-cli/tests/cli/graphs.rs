use serde_json::json;

use crate::boards::SAMPLE;
use crate::tool::*;

#[test]
fn every_format_keeps_the_files_own_names() {
    let banner = "%%MatrixMarket matrix";
    let tool = Tool::new();
    for (text, starts) in [
        ("# Nodes: 3 Edges: 2\n######\n10\t700\n700\t9000\n", &["10", "9000"][..]),
        ("1 2\n2 3\n2 1\n3 3\n", &["1", "3"]),
        ("3 2\n1 3\n3 2\n", &["1", "2"]),
        ("2 3\n1 2\n", &["1", "3"]),
        ("1 2 0,5\n2 2000000000 1,5\n", &["1", "2000000000"]),
        ("a b {'weight': 1}\nb 07 {}\n", &["a", "07"]),
        (
            "Net;;\n;;\nW;TO;From\n1,5; \"Köln; Süd\" ;b\n\n2;b;São Tomé\n",
            &["Köln; Süd", "São Tomé"],
        ),
        ("New York\tRome\nRome\tLe Mans\n", &["New York", "Le Mans"]),
        ("left,right\n1,2\n2,3\n", &["1", "3"]),
        ("% bip unweighted\n% 2 2 1\n1 1\n2 1 5 1200\n", &["L1", "L2"]),
        (
            "c a path and a lone vertex\np edge 4 2\ne 1 2\ne 2 3\n",
            &["1", "3", "4"],
        ),
        ("% METIS\n4 2\n3\n\n1 4\n3\n", &["1", "2", "4"]),
        ("3 2 11 2\n7 7 2 9\n7 7 1 9 3 9\n7 7 2 9\n", &["1", "3"]),
        (">>graph6<<Bg\n", &["1", "3"]),
        (":Bd\n", &["1", "3"]),
        (
            &format!("{banner} coordinate complex hermitian\n3 3 3\n2 1 0 1\n3 2 1e-999 0\n3 1 0 -0.0e5\n"),
            &["1", "3"],
        ),
        (
            &format!("{banner} array real general\n2 2\n1\n2\n0\n0\n"),
            &["r1", "r2", "c2"],
        ),
        (
            &format!("{banner} array integer skew-symmetric\n3 3\n1\n0\n1\n"),
            &["1", "3"],
        ),
    ] {
        for saved in as_saved(text) {
            let answer = tool.file("g", saved).json("geography solve g --certificate");
            assert_eq!(answer["winning_starts"], json!(starts), "{text}");
            assert_eq!(tool.verify("g", &answer), 0);
        }
    }
}

#[test]
fn bad_graphs_name_the_line_and_the_cause() {
    let tool = Tool::new();
    for (name, text, words) in [
        (
            "g",
            "p edge 3 1\ne 1 47\n",
            "g, line 2: expected a vertex from 1 to 3, found \"47\"",
        ),
        ("g", "p edge 3 3\ne 1 2\n", "declares 3 edges, but the file has 1"),
        ("g", "p edge 99999999999 1\ne 1 2\n", "99999999999 vertices"),
        ("g.graph", "3 2\n2\n", "ends after 1 vertices"),
        ("g.graph", "3 1\n2\n3\n\n", "only one of its ends"),
        (
            "g",
            "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 1 1\n2 2\n",
            "line 4: expected a value",
        ),
        ("g", "# Nodes: 9 Edges: 7\n1 2\n", "declares 7 edges"),
        ("g", "3 5\n1 2\n2 3\n", "declares 5 edges, but 2 follow"),
        ("g", "3 2\n1 2\n2 47\n", "ends at 47"),
        ("g", "1 2\n2 3\n3\n", "line 3: expected the two ends"),
        ("g", "1,,2\n", "line 1: expected the two ends"),
        ("g", "1 2 3\n2 3 4 5\n", "line 2: this row has 4 cells"),
        ("g", "id,a,b\n1,2,3\n2,3,4\n", "--columns"),
        ("g", "from,to\n\na,\"b\nc,d\n", "line 3: a quote opens"),
        ("g.g6", "F??\n", "needs 4 characters"),
    ] {
        tool.file(name, text)
            .run(&format!("geography solve {name}"))
            .refused(words);
    }
}

#[test]
fn a_certificate_records_how_the_input_was_read() {
    let tool = Tool::new();
    let answer = tool
        .file("g", "id,a,b\n1,2,3\n2,3,4\n")
        .json("geography solve g --columns a,b --certificate");
    assert_eq!(answer["winning_starts"], json!(["2", "4"]));
    assert_eq!(tool.verify("g", &answer), 0);
    let answers = tool
        .file("many", "Bg\nBw\nA_\n")
        .text("geography solve many --certificate");
    assert_eq!(tool.feed("verify many -", &answers).out.matches("Accepted").count(), 3);
    assert_eq!(tool.feed("verify many -", answers.lines().next().unwrap()).status, 1);
}

#[test]
fn matching_gives_the_decomposition_and_verify_checks_each_part() {
    let tool = Tool::new();
    let answer = tool
        .file("g", "a b\nb c\nc a\nc d\nd e\nd f\ng h\ng d\n")
        .json("matching g --certificate --start c,d");
    assert_eq!(answer["components"], json!([["a", "b", "c"], ["e"], ["f"]]));
    assert_eq!(answer["barrier"], json!(["d"]));
    assert_eq!(answer["rest"], json!(["g", "h"]));
    assert_eq!(tool.verify("g", &answer), 0);
    for (key, value) in [
        ("components", json!([["a", "b"], ["c", "e"], ["f"]])),
        ("components", json!([["a", "b", "c"], ["e", "f"], []])),
        ("barrier", json!(["g"])),
        ("pairs", json!([["a", "g"], ["c", "d"], ["b", "h"]])),
        ("component_count", json!(2)),
    ] {
        assert_eq!(tool.verify("g", &with(&answer, key, value)), 1, "{key}");
    }
    tool.run("matching g --start a,h").refused("not an edge");
    assert_eq!(tool.file("b", SAMPLE).json("matching b")["barrier"], json!([[2, 2]]));
}

#[test]
fn dmperm_orders_a_matrix_and_finds_drivers() {
    let tool = Tool::new();
    let lower = "%%MatrixMarket matrix coordinate real general\n2 2 4\n1 1 1\n2 1 1\n2 2 1\n1 2 0\n";
    let form = tool.file("m", lower).json("dmperm m");
    assert_eq!(form["block_count"], json!(2));
    assert_eq!(form["row_order"], json!(["2", "1"]));
    assert_eq!(form["column_order"], json!(["2", "1"]));
    assert_eq!(tool.json("dmperm m --keep-zeros")["block_count"], 1);
    let star = tool.file("g", "from,to\nhub,x\nhub,y\nx,z\n").json("dmperm g");
    assert_eq!(star["driver_count"], json!(2));
    assert_eq!(star["possible_drivers"], json!(["hub", "x", "y"]));
}

#[test]
fn hints_and_reviews_follow_the_moves() {
    let tool = Tool::new();
    tool.file("b", SAMPLE).file("g", "a b\nb c\nc d\n");
    for saved in as_saved("row,column\n2,2\n") {
        assert_eq!(
            tool.file("m", saved).json("geography hint b --moves m")["winning_moves"],
            json!([[2, 3], [3, 2]])
        );
    }
    let review = tool.json("geography review g --moves b,c,d");
    assert_eq!(
        review["mistakes"],
        json!([{"number": 2, "player": "mover", "played": "c", "better": "a"}])
    );
    assert_eq!(review["over"], json!(true));
    assert_eq!(review["winner"], json!("placer"));
    tool.run("geography hint g --moves a,c")
        .refused("move 2, to \"c\", is illegal: it is not next to the token");
    tool.file("moves", "2,2\n2,3\n2,2\n")
        .run("geography hint b --moves moves")
        .refused("moves, line 3: move 3");
    tool.run("geography hint b --moves 1,2")
        .refused("move 1, to \"1,2\", is illegal: it is blocked or does not exist");
    tool.run("geography hint b --moves 2,2;2").refused("has no column");
}
