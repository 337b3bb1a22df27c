use std::collections::BTreeSet;

use crate::boards::SAMPLE;
use crate::odds::CHANCES;
use crate::tool::*;

#[test]
fn a_boards_png_has_the_right_colour_in_each_cell() {
    let tool = Tool::new();
    tool.file("b", SAMPLE)
        .text("geography solve b --picture b.png --regions");
    let file = std::io::BufReader::new(std::fs::File::open(tool.folder().join("b.png")).unwrap());
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let red = |cell: usize| pixels[3 * ((cell / 3 * 30 + 15) * width + cell % 3 * 30 + 15)];
    assert_eq!(
        std::array::from_fn(red),
        [0xdc, 0x22, 0x22, 0xdc, 0x00, 0xe6, 0x22, 0xe6, 0x22]
    );
    tool.text("matching b --picture b.svg");
    assert!(tool.read("b.svg").contains("M0.5 0.5v1") && tool.read("b.svg").contains("matched pair"));
}

#[test]
fn names_stay_text() {
    let tool = Tool::new();
    tool.file("r", "winner,loser\n<b>R&D</b>,\"a\"\"\\N\u{1b}[2J\"\n");
    let printed = tool.text("knockout fix r --for <b>R&D</b> --picture p.svg");
    assert!(printed.contains("<b>R&D</b>") && !printed.contains('\u{1b}'));
    assert!(tool.read("p.svg").contains("&#60;b&#62;R&#38;D") && !tool.read("p.svg").contains(['\u{1b}']));
    tool.text("geography solve r --columns winner,loser --picture g.dot");
    assert!(
        tool.read("g.dot").contains(r#"label="a\"\\N\\u{1b}[2J""#),
        "{}",
        tool.read("g.dot")
    );
}

#[test]
fn draws_and_matrices_are_drawn() {
    let tool = Tool::new();
    tool.file("c", CHANCES)
        .file("d", "A\nbye\nB\nC\n")
        .text("knockout odds c --draw d --seeds A,B --samples 9 --picture o.svg");
    assert!(
        ["A has the best chance of the title: 66.00%", ">bye<", "[2]"]
            .iter()
            .all(|part| tool.read("o.svg").contains(part))
    );
    tool.text("knockout best c --for C --picture b.svg");
    assert!(tool.read("b.svg").contains("24.00%"));
    tool.file("g", "a b\nb a\na c\n").text("dmperm g --picture m.svg");
    // Row a is an under-determined block of two columns, and row b a square one.
    let svg = tool.read("m.svg");
    let blocks: Vec<&str> = svg.lines().filter(|line| line.starts_with("<path")).collect();
    assert_eq!(
        blocks,
        [
            r##"<path fill="#e69f00" d="M0 0h2v1h-2z"/>"##,
            r##"<path fill="#009e73" d="M2 1h1v1h-1z"/>"##
        ]
    );
}

#[test]
fn a_bad_destination_is_refused_first_and_harms_nothing() {
    let tool = Tool::new();
    tool.run("geography solve missing --picture nowhere/b.png")
        .refused("cannot write nowhere/b.png");
    tool.run("geography solve missing --picture b.jpg")
        .refused(".svg or .png");
    tool.file("g", "a b\n")
        .file("old.svg", "old")
        .run("geography solve g --picture old.svg")
        .refused(".dot");
    assert_eq!(tool.read("old.svg"), "old");
    assert_eq!(std::fs::read_dir(tool.folder()).unwrap().count(), 2);
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let tool = Tool::new();
    let destination = matchplay_cli::Files::default()
        .claim(&tool.file("f", "old").folder().join("f"))
        .unwrap();
    let failed = destination.write(|out| {
        out.write_all(&[0; 1 << 17])?;
        Err(std::io::Error::from(std::io::ErrorKind::StorageFull).into())
    });
    assert!(failed.is_err());
    assert_eq!(tool.read("f"), "old");
    assert_eq!(std::fs::read_dir(tool.folder()).unwrap().count(), 1);
}

#[test]
fn a_graph_is_played_line_by_line() {
    let tool = Tool::new();
    let out = tool
        .file("g", "a b\nb c\n")
        .feed("geography play g", "hint\nz\nb\n")
        .out;
    for part in [
        "Winning: a  c",
        "z is blocked or does not exist",
        "you cannot move: it wins",
        "Move 1: the placer went to b",
    ] {
        assert!(out.contains(part), "{out}");
    }
    assert!(
        tool.feed("geography play g", "a\nundo\nc\na\n")
            .out
            .ends_with("The computer cannot move: you win.\nNo move threw away a win.\n")
    );
}

/// The long flags in the help of a command and of all below it.
fn flags_under(tool: &Tool, command: &str) -> BTreeSet<String> {
    let help = tool.text(format!("{command} --help").trim());
    let mut flags = BTreeSet::new();
    let mut lists_commands = false;
    for line in help.lines() {
        let mut words = line.split_whitespace();
        let indent = line.len() - line.trim_start().len();
        match indent {
            0 => lists_commands = line == "Commands:",
            2 if lists_commands => {
                let below = words.next().filter(|&name| name != "help");
                flags.extend(
                    below
                        .into_iter()
                        .flat_map(|name| flags_under(tool, &format!("{command} {name}"))),
                );
            }
            2 | 6 => flags.extend(words.take(2).find_map(|word| word.strip_prefix("--")).map(String::from)),
            _ => {}
        }
    }
    flags
}

#[test]
fn completions_and_the_man_page_know_every_flag() {
    let tool = Tool::new();
    let flags = flags_under(&tool, "");
    assert!(flags.len() > 50, "{flags:?}");
    for (line, prefix) in [
        ("completions bash", "--"),
        ("completions zsh", "--"),
        ("completions fish", "-l "),
        ("manual", "--"),
    ] {
        let text = tool.text(line).replace("\\-", "-");
        for flag in &flags {
            assert!(text.contains(&format!("{prefix}{flag}")), "{line} lacks {flag}");
        }
    }
}
