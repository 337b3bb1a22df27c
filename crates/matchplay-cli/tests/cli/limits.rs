//! Input past the limits, and a machine that runs out of memory or disk.

use std::process::Command;

use crate::tool::*;

/// Runs a shell line in which `matchplay` is the command.
fn shell(tool: &Tool, line: &str) -> Run {
    let script = format!("matchplay() {{ \"$0\" \"$@\"; }}; {line}");
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_matchplay")])
        .current_dir(tool.folder());
    shell
        .env("RAYON_NUM_THREADS", "1")
        .env("RUST_BACKTRACE", "0")
        .output()
        .unwrap()
        .into()
}

/// A small gzip file that unpacks to `head` and so many mebibytes of `unit`.
fn bomb(head: &str, unit: &str, mebibytes: usize) -> Vec<u8> {
    [gzip(head), gzip(unit.repeat((1 << 20) / unit.len())).repeat(mebibytes)].concat()
}

/// The start of a PNG image of this size.
fn image(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    drop(png::Encoder::new(&mut bytes, width, height).write_header());
    bytes
}

#[test]
fn what_cannot_fit_in_memory_is_refused_with_its_size() {
    let tool = Tool::with_files_of("samples");
    for (command, content, words) in [
        ("geography solve f", bomb("", ".", 5000), "error: not enough memory: "),
        (
            "geography solve f",
            image(40_000, 40_000),
            "1600000000 cells, more than the limit",
        ),
        (
            "geography solve f",
            image(30_000, 30_000),
            "cannot hold 30000×30000 pixels",
        ),
        (
            "geography solve f",
            "p edge 1073741824 0".into(),
            "not enough memory: 34359738368 more bytes",
        ),
        (
            "geography solve f",
            "p edge 1073741825 0".into(),
            "1073741825 vertices is more than the limit",
        ),
        ("geography solve f", bomb("a ", "b", 5), "bytes, more than the limit"),
        ("knockout winners f", bomb("a", ",b", 1), "more cells than the limit"),
        (
            "knockout winners f",
            "4097\n".into(),
            "4097 teams is more than the limit",
        ),
        (
            "knockout winners matches.csv --seeds f",
            bomb("", "Oslo\n", 1),
            "more rows than the limit",
        ),
    ] {
        shell(
            tool.file("f", content),
            &format!("ulimit -v 400000; matchplay {command}"),
        )
        .refused(words);
    }
    for (family, words) in [
        ("board 1073741824x1", "not enough memory: 402653200 more bytes"),
        ("open 1073741824x1", "not enough memory: 402653200 more bytes"),
        ("maze 30000", "not enough memory: 900000000 more bytes"),
        ("maze 1x200000000", "more bytes are needed"),
        ("rooms 30000", "not enough memory: 900000000 more bytes"),
        ("gnm 1000000000 3", "not enough memory: 12000000000 more bytes"),
        ("bipartite 500000000 3", "not enough memory: 12000000000 more bytes"),
        ("geometric 1000000000 3", "not enough memory: 32000000000 more bytes"),
        ("geometric 20000 20000", "more bytes are needed"),
        ("triangular 6000 0", "not enough memory: 576000000 more bytes"),
        ("ladder 100000000", "more bytes are needed"),
        ("path 1000000000", "not enough memory: 16000000000 more bytes"),
        ("blossoms 1000000000", "not enough memory: 16000000000 more bytes"),
        ("condorcet 1000000000 0.1", "2 to 4096 teams"),
        ("local 1000000000 5", "2 to 4096 teams"),
        ("king 1073741824", "2 to 4096 teams"),
        ("king 2 --cases 1000000000", "not enough memory: 8000000000 more bytes"),
    ] {
        shell(&tool, &format!("ulimit -v 400000; matchplay generate {family}")).refused(words);
    }
}

/// The limit rises in small steps, so that each run finds no memory in another place, until one has enough.
#[test]
fn under_any_limit_a_command_answers_or_refuses_and_leaves_nothing_behind() {
    const KILOBYTES_A_STEP: usize = 1500;
    let tool = Tool::new();
    let named: String = (0..30_000)
        .map(|edge| format!("v{edge},v{}\n", edge * 7919 % 30_011))
        .collect();
    tool.file("g", named).text("generate condorcet 300 0.3 -o t");
    tool.file("g.json", tool.text("matching g --certificate"));
    tool.text("generate board 500 0.2 -o b");
    tool.file("b.out", tool.feed("judge solve jsoi2009", tool.read("b")).out);
    tool.file("p.png", "old");
    let files = || tool.folder().read_dir().unwrap().count();
    let before = files();

    // Below this the system cannot even load the program.
    let limits = || (KILOBYTES_A_STEP..).step_by(KILOBYTES_A_STEP);
    let loads = |limit: &usize| shell(&tool, &format!("ulimit -v {limit}; matchplay --version || exit 1")).status == 0;
    let least = limits().find(loads).unwrap();
    for (command, status_of_refusal) in [
        ("verify g g.json", 2),
        ("matching g --structure --json", 2),
        ("knockout winners t --summary", 2),
        ("knockout fix t --for 1 --top 32 --picture p.png", 2),
        ("judge check jsoi2009 b b.out b.out", 3),
    ] {
        let runs = limits().map(|more| shell(&tool, &format!("ulimit -v {}; matchplay {command}", least + more)));
        let mut refusals = 0;
        for run in runs.take_while(|run| run.status != 0) {
            let last = run.err.lines().last().unwrap();
            let is_clear =
                last.starts_with("error: not enough memory") || last.starts_with("error: cannot start threads");
            assert!(run.status == status_of_refusal && is_clear, "{command}: {run:?}");
            assert_eq!((files(), tool.read("p.png")), (before, "old".into()), "{command}");
            refusals += 1;
        }
        assert!(refusals > 0, "{command}");
        tool.file("p.png", "old");
    }
}

#[test]
fn deeply_nested_json_overflows_no_stack() {
    let tool = Tool::with_files_of("saved/schema-1");
    let nest = "[".repeat(1 << 20) + &"]".repeat(1 << 20);
    tool.file("f", &nest)
        .run("verify board.txt f")
        .refused("no answer saved with --json");
    tool.run("knockout count count.txt --merge f")
        .refused("no part of a count");
    tool.run("geography hint edges.csv --moves f").refused("does not exist");
    let answer = tool
        .read("board.matching.json")
        .replace("\"pairs\":[", &format!("\"pairs\":[{nest},"));
    assert_eq!(tool.file("f", answer).run("verify board.txt f").status, 1);
}

#[test]
fn a_full_disk_is_an_error_that_loses_nothing() {
    let tool = Tool::with_files_of("samples");
    for command in [
        "geography solve board.txt",
        "knockout winners cross.csv",
        "generate open 900",
        "manual",
        "--help",
    ] {
        shell(&tool, &format!("matchplay {command} >/dev/full")).refused("cannot write standard output: No space left");
    }
    // A limit on the size of files stands in for the disk.
    let files = || tool.folder().read_dir().unwrap().count();
    let before = files();
    tool.text("generate open 3 -o kept");
    shell(&tool, "ulimit -f 1; matchplay generate open 900 -o kept").refused("cannot write kept: File too large");
    assert_eq!(tool.read("kept"), "3 3\n...\n...\n...\n");
    assert_eq!(files(), before + 1);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let tool = Tool::new();
    tool.text("generate board 500 0.3 -o b");
    for command in [
        "generate open 3000",
        "matching b --certificate",
        "geography solve b --json",
    ] {
        let mut child = tool.command(command).spawn().unwrap();
        drop(child.stdout.take());
        let run = Run::from(child.wait_with_output().unwrap());
        assert!(run.status == 0 && run.err.is_empty(), "{command}: {run:?}");
    }
}
