use serde_json::json;

use crate::tool::*;

pub const SAMPLE: &str = "3 3\n.##\n...\n#.#\n";

fn image(colour: png::ColorType, depth: png::BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 3);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == png::ColorType::Indexed {
        encoder.set_palette(&[250, 250, 200, 0, 0, 90]);
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

#[test]
fn every_form_of_a_board_gives_the_same_starts() {
    use png::{BitDepth::*, ColorType::*};
    let texts = [
        SAMPLE,
        ".##\n...\n#.#",
        "My board\n3 x 3\n. # #\n\n. . .\n# . #\n",
        ".,#,#\n.,.,.\n#,.,#\n,,\n",
        "type octile\nheight 3\nwidth 3\nmap\nG@T\n.S.\nW.O\n",
    ];
    let on_clear: Vec<u8> = ".##...#.#"
        .bytes()
        .flat_map(|mark| [0, if mark == b'#' { 255 } else { 0 }])
        .collect();
    let images = [
        image(Grayscale, One, &[0x80, 0xe0, 0x40]),
        image(Indexed, One, &[0x60, 0, 0xa0]),
        image(GrayscaleAlpha, Eight, &on_clear),
    ];
    let tool = Tool::new();
    for saved in texts.into_iter().flat_map(as_saved).chain(images) {
        assert_eq!(
            tool.file("b", &saved).json("geography solve b")["winning_starts"],
            json!([[2, 3], [3, 2]]),
            "{saved:?}"
        );
    }
    assert!(
        tool.feed("geography solve -", gzip(SAMPLE))
            .out
            .contains("  .##\n  ..W\n  #W#\n")
    );
}

#[test]
fn bad_boards_name_the_line_and_the_cause() {
    let packed = gzip(SAMPLE);
    let picture = image(png::ColorType::Grayscale, png::BitDepth::Eight, &[0; 9]);
    let cases: [(&[u8], &str); 12] = [
        (b"", "b: the file is empty"),
        (b"3 3\n.##\n..\n#.#\n", "b, line 3: row 2 has 2 cells; expected 3"),
        (b"3 3\n.##\n...\n", "line 3: the file ends after 2 rows"),
        (b"1 3\n.##\n...\n", "line 3: this would be row 2"),
        (b"3 3\n.##\n.\x1b.\n#.#\n", "line 3: row 2 holds '\\u{1b}'"),
        (b"4000000000 2\n.#\n", "line 1: 4000000000 rows is more than the limit"),
        (b"40000 40000\n.#\n", "1600000000 cells"),
        (b"type octile\nheight 1\nwidth 2\nmap\n.?\n", "line 5: row 1 holds '?'"),
        (b"..\n.\0\n..\n..\n..\n..\n..\n", "line 2: this is not text"),
        (b"PK\x03\x04", "zip"),
        (&packed[..packed.len() - 9], "gzip data is cut off"),
        (&picture[..picture.len() - 20], "PNG image is cut off"),
    ];
    let tool = Tool::new();
    for (content, words) in cases {
        tool.file("b", content).run("geography solve b").refused(words);
    }
    tool.run("geography solve missing").refused("cannot read missing");
}

#[test]
fn verify_accepts_the_true_answer_and_no_other() {
    let tool = Tool::new();
    let answer = tool.file("b", SAMPLE).json("geography solve b --certificate");
    assert_eq!(tool.verify("b", &answer), 0);
    assert_eq!(
        tool.verify("b", &tool.json("geography solve b --certificate --summary")),
        0
    );
    for starts in [
        json!([[2, 3]]),
        json!([[2, 3], [2, 3]]),
        json!([[2, 3], [1, 1]]),
        json!([[2, 3], [0, 9]]),
        json!("x"),
    ] {
        assert_eq!(tool.verify("b", &with(&answer, "winning_starts", starts)), 1);
    }
    for key in ["matching_size", "winning_start_count", "vertex_count"] {
        assert_eq!(tool.verify("b", &with(&answer, key, 1)), 1);
    }
    assert_eq!(tool.file("other", "3 3\n..#\n...\n#.#\n").verify("other", &answer), 1);
    assert_eq!(tool.verify("b", &with(&answer, "schema", 2)), 2);
    tool.feed("verify b -", tool.json("geography solve b").to_string())
        .refused("the answer has no certificate; save it with --certificate");
}

#[test]
fn a_large_board_is_summarised_and_a_time_limit_stops_it() {
    let tool = Tool::new();
    tool.text("generate board 300x200 0.1 -o b");
    let text = tool.text("geography solve b");
    assert!(
        text.lines().count() == 4 && text.contains("--json lists them all"),
        "{text}"
    );
    assert_eq!(tool.run("geography solve b --time-limit 0").status, 3);
}

#[test]
fn generated_boards_follow_pythons_random_numbers() {
    // random.Random(1).random() starts 0.134, 0.847, 0.764, 0.255, 0.495, 0.449.
    assert_eq!(Tool::new().text("generate board 2x3 0.45 --seed 1"), "2 3\n#..\n#.#\n");
}
