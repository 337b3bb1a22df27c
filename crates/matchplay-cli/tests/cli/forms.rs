//! Every kind of input, in every form that people save it in.

use crate::tool::*;

/// Each sample, and a command that reads it as `{}`.
const KINDS: [(&str, &str); 15] = [
    ("board.txt", "geography solve {}"),
    ("board.map", "geography solve {}"),
    ("edges.csv", "matching {}"),
    ("edges.txt", "matching {}"),
    ("graph.dimacs", "matching {}"),
    ("graph.metis", "matching {}"),
    ("matrix.mtx", "dmperm {}"),
    ("table.txt", "knockout winners {}"),
    ("matches.csv", "knockout winners {}"),
    ("cross.csv", "knockout odds {}"),
    ("ratings.csv", "knockout odds {}"),
    ("seeds.txt", "knockout count matches.csv --seeds {}"),
    ("draw.txt", "knockout odds cross.csv --samples 100 --draw {}"),
    ("board-moves.txt", "geography hint board.txt --moves {}"),
    ("graph-moves.txt", "geography hint edges.csv --moves {}"),
];

/// A sample's text, and the cells that a spreadsheet would split it into.
struct Sample {
    text: String,
    rows: Vec<Vec<String>>,
}

impl Sample {
    fn new(name: &str, text: String) -> Self {
        let spaced = !name.ends_with(".csv") && !name.contains("moves") && name != "draw.txt";
        let separator = |line: &str| {
            if spaced && !line.starts_with(['%', 'c']) && !line.starts_with("# ") {
                ' '
            } else {
                ','
            }
        };
        Self {
            rows: text
                .lines()
                .map(|line| line.split(separator(line)).map(Into::into).collect())
                .collect(),
            text,
        }
    }

    /// The cells, with short rows padded as a spreadsheet pads them.
    fn joined(&self, separator: &str, cell: fn(&str) -> String) -> String {
        let width = self.rows.iter().map(Vec::len).max().unwrap();
        let cells = |row: &Vec<String>| {
            (0..width)
                .map(|at| cell(row.get(at).map_or("", |cell| cell)))
                .collect::<Vec<_>>()
        };
        self.rows.iter().map(|row| cells(row).join(separator) + "\n").collect()
    }
}

fn decimal_comma(cell: &str) -> String {
    if cell.parse::<f64>().is_ok() {
        cell.replace('.', ",")
    } else {
        cell.into()
    }
}

/// Checks that each form of each sample gives the clean answer, apart from case. `refusals` lists the samples for which
/// a form is ambiguous, with words of the message.
#[track_caller]
fn check<B: AsRef<[u8]>>(forms: impl Fn(&Sample) -> Vec<B>, refusals: &[(&str, &str)]) {
    let tool = Tool::with_files_of("samples");
    for (name, command) in KINDS {
        let clean = tool.json(&command.replace("{}", name)).to_string().to_lowercase();
        // With no telling name, so that the format is detected from the content alone.
        for form in forms(&Sample::new(name, tool.read(name))) {
            let run = tool.file("f", &form).run(&(command.replace("{}", "f") + " --json"));
            let shown = String::from_utf8_lossy(form.as_ref());
            match refusals.iter().find(|refusal| refusal.0 == name) {
                Some((_, words)) => run.refused(words),
                None => {
                    let answer = serde_json::from_str::<serde_json::Value>(&run.out).map(|answer| answer.to_string());
                    assert_eq!(answer.unwrap_or(run.err).to_lowercase(), clean, "{name} as:\n{shown}");
                }
            }
        }
    }
}

#[test]
fn encodings_and_line_ends() {
    check(|sample| as_saved(&sample.text), &[]);
}

#[test]
fn other_encodings_are_detected_or_named() {
    let tool = Tool::new();
    let winner = |flags: &str| tool.json(&format!("knockout winners f{flags}"))["teams"][0]["team"].clone();
    for (encoding, first, second) in [
        (encoding_rs::WINDOWS_1252, "São Paulo", "Grêmio"),
        (encoding_rs::WINDOWS_1252, "Bodø", "Liège"),
        (encoding_rs::WINDOWS_1251, "Спартак Москва", "Локомотив"),
        (encoding_rs::GBK, "北京国安", "上海申花"),
        (encoding_rs::SHIFT_JIS, "鹿島アントラーズ", "浦和レッズ"),
    ] {
        tool.file("f", encoding.encode(&format!("winner,loser\n{first},{second}\n")).0);
        assert_eq!(winner(""), first);
        assert!(tool.run("knockout winners f").err.contains(encoding.name()));
        assert_eq!(winner(&format!(" --encoding {}", encoding.name())), first);
    }
    tool.run("knockout winners f --encoding utf-8")
        .refused("line 2: this is not UTF-8 text");
    let polish = |text| encoding_rs::WINDOWS_1250.encode(text).0;
    tool.file("f", polish("winner,loser\nŚląsk,Łódź\n"))
        .file("legacy", polish("Śląsk\nŁódź\n"))
        .file("modern", "Śląsk\nŁódź\n");
    assert_eq!(winner(" --encoding cp1250 --seeds legacy --teams modern"), "Śląsk");
    tool.run("knockout winners f --encoding klingon")
        .refused("there is no encoding");
}

/// The first release read such a file unasked, so its answers name no encoding.
#[test]
fn utf16_without_a_byte_order_mark_needs_its_name() {
    let tool = Tool::with_files_of("saved/schema-1");
    let unmarked: Vec<u8> = tool
        .read("edges.csv")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    tool.file("f", unmarked)
        .run("matching f")
        .refused("--encoding utf-16le");
    assert_eq!(
        tool.json("matching f --encoding utf-16le"),
        tool.json("matching edges.csv")
    );
    tool.run("verify f edges.matching.json").refused("--encoding utf-16le");
    assert!(
        tool.text("verify f edges.matching.json --encoding utf-16le")
            .starts_with("Accepted")
    );
}

#[test]
fn byte_order_marks_of_joined_files() {
    check(
        |sample| {
            vec![format!(
                "\u{feff}\u{feff}{}",
                sample.text.replacen('\n', "\n\u{feff}", 2)
            )]
        },
        &[],
    );
}

#[test]
fn separators_and_decimal_commas() {
    check(
        |sample| {
            vec![
                sample.joined("\t", str::to_owned),
                sample.joined(",", str::to_owned),
                sample.joined(";", decimal_comma),
                format!("sep=;\n{}", sample.joined(";", str::to_owned)),
                sample.text.replace('\n', ",\n"),
            ]
        },
        &[],
    );
}

#[test]
fn quotes_around_every_cell() {
    let quote = |cell: &str| {
        if cell.starts_with(['%', '#']) {
            cell.into()
        } else {
            format!("\"{}\"", decimal_comma(cell))
        }
    };
    check(|sample| vec![sample.joined(",", quote)], &[]);
}

#[test]
fn letter_case() {
    // The names of vertices are exact.
    check(
        |sample| vec![sample.text.to_uppercase(), sample.text.to_lowercase()],
        &[("graph-moves.txt", "does not exist")],
    );
}

#[test]
fn stray_spaces() {
    check(
        |sample| {
            ["  \n ", "\u{a0}\n"]
                .map(|end| sample.text.replace(',', " , ").replace('\n', end))
                .to_vec()
        },
        &[],
    );
}

#[test]
fn title_rows() {
    let titled =
        |sample: &Sample| ["Our own data\n\n", "Export,,\n,,\n"].map(|title| format!("{title}{}", sample.text));
    check(|sample| titled(sample).to_vec(), &[]);
    check(|sample| vec![format!("# Our own data\n{}", sample.text)], &[]);
}

#[test]
fn empty_rows() {
    check(|sample| vec![format!("{},,\n;;\n", sample.text)], &[]);
    check(
        |sample| vec![sample.text.replace('\n', "\n\n")],
        &[("graph.metis", "--format metis")],
    );
}

#[test]
fn rows_and_columns_that_are_no_teams() {
    let tool = Tool::with_files_of("samples");
    let each_row =
        |name: &str, change: fn(&str) -> String| tool.read(name).lines().map(|row| change(row) + "\n").collect();
    let label_last = |row: &str| {
        row.split_once(',')
            .map(|(label, rest)| format!("{rest},{label}"))
            .unwrap()
    };
    for (name, text) in [
        (
            "ratings.csv",
            tool.read("ratings.csv") + "Total,8130.75\nAverage,1626.15\n",
        ),
        (
            "matches.csv",
            tool.read("matches.csv") + "Total,,,12,6\nSource: the club\n",
        ),
        (
            "cross.csv",
            each_row("cross.csv", |row| {
                format!("{row},{}", if row.starts_with("Team") { "Remarks" } else { "fit" })
            }),
        ),
        ("cross.csv", each_row("cross.csv", label_last)),
    ] {
        assert_eq!(
            tool.file("f", &text).json("knockout count f"),
            tool.json(&format!("knockout count {name}")),
            "{text}"
        );
    }
}

#[test]
fn titles_and_headers_are_told_apart_from_data() {
    let tool = Tool::with_files_of("samples");
    let path = "1 2\n2 3\n3 4\n";
    let cycle = "winner,loser\nA,B\nB,C\nC,A\n";
    let seeds = "knockout winners table.txt --certificate --seeds f";
    for (command, clean, saved) in [
        ("matching f", path, "source target weight\n1 2 0,5\n2 3 1,5\n3 4 2,5\n"),
        ("matching f", path, "Format: from to weight\n1 2 7\n2 3 7\n3 4 7\n"),
        ("matching f", path, "Roads from Oslo to Bern\n1 2\n2 3\n3 4\n"),
        ("matching f", "A B\nB C\n", "source,target\nA,B\nSource,Target\nB,C\n"),
        ("matching f", "% bip\n1 1\n1 2\n", "Clubs,\n,\n% bip,\n1,1\n1,2\n"),
        ("matching f", "1 2\n1 3\n2 3\n", "source,target\n3,3\n1,2\n1,3\n2,3\n"),
        ("matching f", "height 1\n", "source,target\nheight,1\n"),
        ("matching f", "3 2\n2\n1 3\n2\n", "My graph\n--------\n3 2\n2\n1 3\n2\n"),
        ("matching f", "..#\n...\n", "My board\n..#\n...\n"),
        ("knockout count f", cycle, &format!("{cycle}Winner,Loser\nTotal,3\n")),
        ("knockout count f", ",A,B\nA,,1\nB,0,\n", "2024\n,A,B\nA,,1\nB,0,\n"),
        ("knockout count f", "2\n01\n00\n", "Cup\n2024-03-01\n2\n01\n00\n"),
        ("knockout count f", "A,1500\nB,1600\n", "Ratings\nA,1500\nB,1600\n"),
        (seeds, "3\n4\n", "Seed,Team\n1,3\n2,4\n"),
        (seeds, "3\n4\n", "Team,Seed\n1,\n4,2\n3,1\n"),
        (
            "knockout count cross.csv --seeds f",
            "Köln\nOslo\n",
            "#1 Köln\n#2 Oslo\n",
        ),
        ("geography hint board.txt --moves f", "1,4\n", "column,row\n4,1\n"),
        ("geography hint graph.dimacs --moves f", "2\n", "move,vertex\n1,2\n"),
    ] {
        let wanted = tool.file("f", clean).json(command);
        assert_eq!(tool.file("f", saved).json(command), wanted, "{saved}");
    }
}

#[test]
fn a_doubtful_reading_gets_a_note() {
    let tool = Tool::with_files_of("samples");
    for (command, text, words) in [
        (
            "matching f",
            "1 2\n2 3\n3 4\nSource: club\n",
            "\"Source:\" is read as a vertex",
        ),
        (
            "matching f",
            "from,to\nKöln,a\nKo\u{308}ln,b\n",
            "each spelling is a vertex",
        ),
        ("matching f", "from,to\nAnn,Bob\nTotal,1\n", "may be a row of totals"),
        ("matching f", "Friends,\nWho,Whom\nAnn,Bob\n", "if it is a header"),
        (
            "knockout winners f",
            ",A,B,Notes\nA,,1,fit\nB,0,,\n",
            "the column \"Notes\" is skipped",
        ),
        (
            "matching f",
            "from to\n#rust go\ngo zig\n",
            "line 2 is skipped as a comment",
        ),
        (
            "knockout winners f",
            "winner,loser\nSt. Pauli,A\nA,St Pauli\n",
            "look alike, but are read as two teams",
        ),
        (
            "knockout winners f",
            "winner,loser\nSt Pauli,A\nA,st\u{b}pauli\n",
            "is read as \"St Pauli\"",
        ),
        (
            "knockout winners f",
            "team,elo\nA,1\nB,2\nTotal,3\n",
            "the row \"Total\" is skipped",
        ),
        (
            "knockout winners matches.csv --seeds f",
            "Our picks\n\nOslo\nBern\n",
            "are read from line 3 on",
        ),
    ] {
        let run = tool.file("f", text).run(command);
        assert!(run.status == 0 && run.err.contains(words), "{run:?}");
    }
}

#[test]
fn damage_that_looks_like_a_comment_or_a_title_is_refused() {
    let tool = Tool::with_files_of("samples");
    for (command, text, words) in [
        (
            "matching f",
            "from,to\na,b\n#N/A,c\n",
            "line 3: expected a name, found the spreadsheet error #N/A",
        ),
        ("matching f", "XXXX\n..#.\n....\n", "line 1: row 1 holds 'X'"),
        (
            "knockout winners f",
            ",A,B,C\nA,,1,w/o\nB,0,,1\n",
            "line 2: the cell for \"A\" against \"C\"",
        ),
        (
            "knockout winners f",
            "2\n0\n00\n2\n01\n00\n",
            "line 2: row 1 has 1 digits",
        ),
        ("geography hint board.txt --moves f", "x,y\n1,1\n", "which of x and y"),
        ("matching f", ":Bd~~~~\n", "outside the 3 vertices"),
        (
            "knockout winners f",
            "winner,loser\nA,B\nA,#REF!\n",
            "line 3: expected a name",
        ),
        (
            "geography hint board.txt --moves f",
            "#DIV/0!,1\n2,2\n",
            "line 1: expected a row",
        ),
        (
            "knockout winners matches.csv --seeds f",
            "Malaga\n\nOslo\nBern\n",
            "did you mean \"Málaga\"?",
        ),
        (
            "knockout winners matches.csv --seeds f",
            "Results\nOslo\nBern\n",
            "start it with #",
        ),
    ] {
        tool.file("f", text).run(command).refused(words);
    }
}
