//! A time limit and Ctrl-C, for each command in each phase of its work.
//!
//! Nothing here is timed. A run is held in its phase for ever, or for far longer than a signal takes, so only a stop can
//! end it. The benchmark `growth` measures how soon.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use crate::tool::*;

const POLL_INTERVAL: Duration = Duration::from_millis(1);
const SIGTERM: i32 = 15;

#[derive(Clone, Copy, Debug)]
enum Stop {
    TimeLimit,
    CtrlC,
}

impl Stop {
    const BOTH: [Self; 2] = [Self::TimeLimit, Self::CtrlC];

    fn start(self, tool: &Tool, line: &str) -> Child {
        let line = match self {
            Self::TimeLimit => format!("{line} --time-limit 0.3"),
            Self::CtrlC => line.into(),
        };
        tool.command(&line).spawn().unwrap()
    }

    /// Stops the run, and leaves its streams untouched until it has ended.
    #[track_caller]
    fn end(self, mut child: Child, line: &str) -> Run {
        let _open_input = child.stdin.take();
        let reason = match self {
            Self::TimeLimit => "stopped: the time limit passed",
            Self::CtrlC => {
                press_ctrl_c(&child);
                "stopped: interrupted"
            }
        };
        let status = child.wait().unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(
            status.code() == Some(3) && err.contains(reason),
            "{line}, {self:?}: {status}, {err}"
        );
        Run { status: 3, out, err }
    }
}

fn wait_until(mut holds: impl FnMut() -> bool) {
    while !holds() {
        thread::sleep(POLL_INTERVAL);
    }
}

/// A signal in the first moments of a process would still kill it, so this waits until it is caught.
fn press_ctrl_c(child: &Child) {
    const SIGINT_BIT: u64 = 1 << 1;
    wait_until(|| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & SIGINT_BIT != 0 || status.contains("zombie")
    });
    send("INT", child);
}

fn send(signal: &str, child: &Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Calls `check` for all lines at once, since each spends its time waiting.
fn for_each<const N: usize>(lines: [&str; N], check: impl Fn(&str) + Sync) {
    thread::scope(|scope| {
        for line in lines {
            scope.spawn(|| check(line));
        }
    });
}

fn ratings(teams: usize) -> String {
    let rows: String = (0..teams).map(|team| format!("T{team},{}\n", 1500 + team)).collect();
    format!("team,elo\n{rows}")
}

/// A folder with a named pipe, at whose other end there is nobody.
fn with_pipe(name: &str) -> Tool {
    let tool = Tool::with_files_of("samples");
    assert!(
        Command::new("mkfifo")
            .arg(tool.folder().join(name))
            .status()
            .unwrap()
            .success()
    );
    tool
}

#[test]
fn reading_is_stopped() {
    let tool = with_pipe("pipe");
    let lines = [
        "geography solve -",
        "geography explain - --at 1,1",
        "geography hint board.txt --moves -",
        "geography review pipe --moves 1,1",
        "matching -",
        "dmperm pipe",
        "knockout fix - --for A",
        "knockout winners -",
        "knockout upsets matches.csv --draw -",
        "knockout count matches.csv --merge -",
        "knockout odds matches.csv --entries -",
        "knockout best - --for A",
        "knockout draw -",
        "knockout pairings -",
        "verify board.txt -",
        "judge solve jsoi2009",
        "judge solve uva1609",
    ];
    for_each(lines, |line| {
        for stop in Stop::BOTH {
            assert_eq!(stop.end(stop.start(&tool, line), line).out, "", "{line}");
        }
    });
}

#[test]
fn ctrl_c_stops_the_commands_that_have_no_time_limit() {
    let tool = with_pipe("pipe");
    let lines = [
        "judge check jsoi2009 board.txt - board.txt",
        "judge validate uva1609",
        "geography play pipe",
        "geography play board.txt",
    ];
    for_each(lines, |line| {
        drop(Stop::CtrlC.end(Stop::CtrlC.start(&tool, line), line))
    });
}

#[test]
fn solving_is_stopped_and_an_unfinished_sum_writes_nothing() {
    let tool = Tool::new();
    tool.file("r", ratings(31)).file("page", "old");
    tool.text("generate condorcet 31 0.3 -o t");
    let lines = [
        "knockout odds r --threads 1 --report page",
        "knockout count t --threads 1 --report page",
    ];
    for_each(lines, |line| {
        let run = Stop::TimeLimit.end(Stop::TimeLimit.start(&tool, line), line);
        assert!(run.out.is_empty() && run.err.contains("page is not written"), "{run:?}");

        // The forecast is the last thing before the sum.
        let mut child = Stop::CtrlC.start(&tool, line);
        child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(Stop::CtrlC.end(child, line).out, "");
    });
    assert_eq!(tool.read("page"), "old");
    assert_eq!(tool.folder().read_dir().unwrap().count(), 3);
}

#[test]
fn a_stopped_estimate_is_printed_and_saved_with_its_number_of_samples() {
    const ENDLESS: u64 = 1 << 50;
    let tool = Tool::new();
    tool.file("r", ratings(8)).text("knockout draw r --save-draw d");
    let lines = [
        "knockout odds r --report odds.html",
        "knockout odds r --draw d --picture odds.svg",
        "knockout count r --report count.html",
        "knockout pairings r --picture pairings.svg",
    ];
    for_each(lines, |line| {
        let run = tool.run(&format!("{line} --samples {ENDLESS} --threads 1 --time-limit 2 --json"));
        assert_eq!(run.status, 3, "{line}: {run:?}");
        let answer: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        let samples = answer.get("audit").unwrap_or(&answer)["samples"].as_u64().unwrap();
        assert!((1..ENDLESS).contains(&samples), "{line}: {samples}");
        let name = line.rsplit(' ').next().unwrap();
        // A busy machine may leave no time for the file, and the command must then say so.
        if !tool.folder().join(name).exists() {
            assert!(run.err.contains(&format!("; {name} is not written")), "{line}: {run:?}");
            return;
        }
        let file = tool.read(name);
        assert!(
            ["</html>", "</svg>"].iter().any(|end| file.trim_end().ends_with(end)),
            "{line}"
        );
    });
}

#[test]
fn a_long_run_of_answers_ends_between_two_of_them() {
    let tool = Tool::new();
    let line = "knockout draw r --repeat 1000000000000 --json";
    tool.file("r", ratings(8));
    for stop in Stop::BOTH {
        let mut child = match stop {
            Stop::TimeLimit => tool.command(&format!("{line} --time-limit 2")).spawn().unwrap(),
            Stop::CtrlC => stop.start(&tool, line),
        };
        let mut pipe = child.stdout.take().unwrap();
        let mut out = vec![0];
        pipe.read_exact(&mut out).unwrap();
        let run = thread::scope(|scope| {
            scope.spawn(|| pipe.read_to_end(&mut out).unwrap());
            stop.end(child, line)
        });
        // On a busy machine this reader may stall too, which the command must then say.
        assert!(
            out.ends_with(b"]}\n") || run.err.contains("the output is cut short"),
            "{run:?}"
        );
    }
}

#[test]
fn printing_to_a_stalled_pipe_is_stopped() {
    let tool = Tool::new();
    tool.text("generate board 200 0.2 -o b");
    tool.text("generate gnm 10000 3 -o g");
    tool.text("generate condorcet 128 0.4 -o t");
    tool.file("r", ratings(128));
    let lines = [
        "generate open 900",
        "matching b --json",
        "dmperm g --json",
        "knockout winners t --json",
        "knockout upsets t --json",
        "knockout pairings r --json",
        "knockout draw r --repeat 1000",
    ];
    for_each(lines, |line| {
        Stop::TimeLimit.end(Stop::TimeLimit.start(&tool, line), line);

        let mut child = Stop::CtrlC.start(&tool, line);
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let run = Stop::CtrlC.end(child, line);
        assert!(run.err.ends_with("; the output is cut short\n"), "{line}: {}", run.err);
    });
}

#[test]
fn writing_to_a_stalled_file_is_stopped() {
    let tool = with_pipe("pipe.png");
    tool.file("r", ratings(8));
    let lines = [
        "geography solve board.txt --picture pipe.png",
        "matching board.txt --structure --picture pipe.png",
        "knockout draw r --picture pipe.png",
        "generate open 3 -o pipe.png",
    ];
    for_each(lines, |line| {
        for stop in Stop::BOTH {
            stop.end(stop.start(&tool, line), line);
        }
    });
}

/// Starts a command that takes seconds to replace a file, and waits until it has begun to.
fn start_replacing(tool: &Tool, line: &str) -> Child {
    const LONGER_THAN_A_CHECK: usize = 20;
    let child = tool.command(line).spawn().unwrap();
    // The check that a file can be written makes a temporary one too, but only for a moment.
    let mut sightings = 0;
    wait_until(|| {
        sightings = if temporary_files(tool) > 0 { sightings + 1 } else { 0 };
        sightings == LONGER_THAN_A_CHECK
    });
    child
}

fn temporary_files(tool: &Tool) -> usize {
    let names = tool.folder().read_dir().unwrap().map(|file| file.unwrap().file_name());
    names.filter(|name| name.as_encoded_bytes().starts_with(b".")).count()
}

const SLOW_WRITERS: [&str; 2] = ["generate open 16000 -o kept.png", "knockout draw r --picture kept.png"];

#[test]
fn a_file_that_is_half_written_is_removed_and_the_old_one_stays() {
    for_each(SLOW_WRITERS, |line| {
        let tool = Tool::new();
        tool.file("r", ratings(1024)).file("kept.png", "old");
        let run = Stop::CtrlC.end(start_replacing(&tool, line), line);
        assert_eq!(run.err, "stopped: interrupted; kept.png is not written\n");
        assert_eq!((tool.read("kept.png"), temporary_files(&tool)), ("old".into(), 0));
    });
}

#[test]
fn termination_leaves_no_temporary_file_and_is_still_a_death_by_signal() {
    let tool = Tool::new();
    let mut child = start_replacing(tool.file("kept.png", "old"), SLOW_WRITERS[0]);
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
    assert_eq!((tool.read("kept.png"), temporary_files(&tool)), ("old".into(), 0));
}

#[test]
fn termination_shows_even_if_it_has_killed_the_reader() {
    let tool = Tool::new();
    let mut child = tool.command("generate open 900").spawn().unwrap();
    let mut pipe = child.stdout.take().unwrap();
    pipe.read_exact(&mut [0]).unwrap();
    send("TERM", &child);
    drop(pipe);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGTERM));
}

#[test]
fn a_stopped_search_does_not_deny_a_bracket() {
    let tool = Tool::new();
    tool.text("generate local 64 3 -o t");
    let run = tool.run("knockout fix t --for 40 --save-draw d --time-limit 0");
    assert_eq!(run.status, 3, "{run:?}");
    assert!(
        run.err
            .contains("d is not written: no winning bracket was found in time"),
        "{run:?}"
    );
}

#[test]
fn what_a_stopped_search_has_found_is_printed_though_its_file_fails() {
    let tool = Tool::new();
    tool.file("r", ratings(64));
    let run = tool.run("knockout best r --for T1 --save-draw /dev/full --threads 1 --time-limit 1 --json");
    assert_eq!(run.status, 2, "{run:?}");
    let answer: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(answer["draw"].as_array().unwrap().len(), 64);
}

#[test]
fn a_stopped_search_tells_of_a_failed_file_before_it_draws() {
    let tool = with_pipe("pipe.svg");
    tool.file("r", ratings(64));
    let run = tool.run("knockout best r --for T1 --save-draw /dev/full --picture pipe.svg --threads 1 --time-limit 1");
    assert_eq!(run.status, 2, "{run:?}");
    assert!(run.err.contains("note: pipe.svg is not written\n"), "{run:?}");
    assert!(run.err.contains("/dev/full: No space left"), "{run:?}");
}

#[test]
fn a_stop_names_each_file_that_it_leaves_unwritten() {
    let tool = Tool::new();
    let line = "knockout odds - --draw A,B --picture p.svg --report r.html";
    let run = Stop::TimeLimit.end(Stop::TimeLimit.start(&tool, line), line);
    assert_eq!(
        run.err,
        "stopped: the time limit passed; p.svg is not written; r.html is not written\n"
    );
}

#[test]
fn a_stop_shows_even_if_the_reader_has_gone() {
    let tool = Tool::new();
    let line = "knockout winners r --time-limit 0";
    let mut child = tool.file("r", ratings(8)).command(line).spawn().unwrap();
    drop(child.stdout.take());
    Stop::TimeLimit.end(child, line);
}

#[test]
fn the_cases_that_a_judge_has_solved_are_printed_while_it_waits_for_more() {
    const CASES: usize = 400;
    let tool = Tool::new();
    let input = tool.text(&format!("generate king 64 --cases {CASES} --problem uva1609"));
    let all = tool.feed("judge solve uva1609", &input).out;
    let line = "judge solve uva1609";
    let mut child = Stop::CtrlC.start(&tool, line);
    let mut pipe = child.stdout.take().unwrap();
    let mut out = String::new();
    let run = thread::scope(|scope| {
        scope.spawn(|| pipe.read_to_string(&mut out).unwrap());
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        Stop::CtrlC.end(child, line)
    });
    assert!(!out.is_empty() && all.starts_with(&out));
    assert!(
        out.lines().count().is_multiple_of(63) || run.err.contains("the output is cut short"),
        "{run:?}"
    );
}
