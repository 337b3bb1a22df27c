//! Files as other people keep them, each with its right answer or the words of its refusal.
//!
//! `tests/readings/*.txt` hold the text files. A case is a line `== NAME: COMMAND`, the file, and then its checks:
//!
//! | Line | Checks |
//! |---|---|
//! | `=> {…}` | These keys of the answer, which must also verify, and be the same with CRLF and a byte order mark |
//! | `=> says WORDS` | The text output, which has the reading |
//! | `=> notes WORDS` | Standard error |
//! | `=> refused WORDS` | The message |
//!
//! In these files `␣` stands for a space that would be lost: at the end of a line, or in an argument.

use std::path::Path;

use serde_json::{Value, json};

use crate::tool::*;

struct Case {
    name: String,
    /// With the name of the file.
    arguments: Vec<String>,
    content: Vec<u8>,
    checks: Vec<String>,
}

impl Case {
    fn parse(text: &str) -> Self {
        let (heading, rest) = text.split_once('\n').unwrap();
        let (name, command) = heading.split_once(": ").unwrap();
        let (content, checks) = rest.split_once("\n=> ").unwrap();
        Self {
            name: name.into(),
            arguments: command
                .split(' ')
                .chain([name])
                .map(|word| word.replace('␣', " "))
                .collect(),
            content: format!("{}\n", content.replace('␣', " ")).into(),
            checks: checks.trim_end().split("\n=> ").map(Into::into).collect(),
        }
    }

    fn run(&self, tool: &Tool, more: &[&str]) -> Run {
        let mut command = tool.command(&self.arguments[0]);
        command.args(&self.arguments[1..]).args(more).output().unwrap().into()
    }

    /// The first check that fails, and what was found in its place.
    fn fault(&self) -> Option<String> {
        let tool = Tool::new();
        tool.file(&self.name, &self.content);
        let run = self.run(&tool, &[]);
        self.checks.iter().find_map(|check| {
            let holds = match check.split_once(' ').unwrap() {
                ("says", words) => run.status == 0 && run.out.contains(words),
                ("notes", words) => run.status == 0 && run.err.contains(words),
                ("refused", words) => run.status == 2 && run.out.is_empty() && run.err.contains(words),
                _ => return self.fault_in_answer(&tool, &serde_json::from_str(check).unwrap()),
            };
            (!holds).then(|| format!("wanted `{check}` in {run:?}"))
        })
    }

    fn fault_in_answer(&self, tool: &Tool, wanted: &Value) -> Option<String> {
        let has_proof = !self.arguments.iter().any(|word| word == "dmperm" || word == "odds");
        let run = self.run(tool, &[if has_proof { "--certificate" } else { "--json" }]);
        let Ok(answer) = serde_json::from_str(&run.out) else {
            return Some(format!("wanted {wanted} in {run:?}"));
        };
        let keys = flattened(&answer);
        if let Some((key, value)) = wanted
            .as_object()
            .unwrap()
            .iter()
            .find(|(key, value)| keys[*key] != **value)
        {
            return Some(format!(
                "wanted {key} to be {value}, and it is {}; {}",
                keys[key],
                self.run(tool, &[]).out
            ));
        }
        if has_proof && tool.verify(&self.name, &answer) != 0 {
            return Some("the answer does not verify".into());
        }
        let text = std::str::from_utf8(&self.content)
            .ok()
            .filter(|_| !self.name.ends_with(".xlsx"))?;
        tool.file(&self.name, format!("\u{feff}{}", text.replace('\n', "\r\n")));
        let as_saved = self.run(tool, &[if has_proof { "--certificate" } else { "--json" }]);
        (as_saved.out != run.out).then(|| format!("with CRLF it is {as_saved:?}"))
    }
}

/// A knockout's answer gains the keys of its `pairs`, its `team_count`, and the teams that can win as `yes`.
fn flattened(answer: &Value) -> Value {
    let mut keys = answer.clone();
    if let Some(teams) = answer["teams"].as_array() {
        let winners = teams.iter().filter(|team| team["verdict"] == "yes");
        let mut names: Vec<&str> = winners.map(|team| team["team"].as_str().unwrap()).collect();
        names.sort_unstable();
        keys["yes"] = json!(names);
        keys["team_count"] = json!(teams.len());
        for (key, value) in answer["pairs"].as_object().into_iter().flatten() {
            keys[key] = value.clone();
        }
    }
    keys
}

fn folder(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests").join(name)
}

#[track_caller]
fn check_all(cases: impl Iterator<Item = Case>) {
    let outcomes: Vec<Option<String>> = cases
        .map(|case| case.fault().map(|fault| format!("{:?}: {fault}", case.arguments)))
        .collect();
    let faults: Vec<&str> = outcomes.iter().flatten().map(String::as_str).collect();
    assert!(
        !outcomes.is_empty() && faults.is_empty(),
        "{} of {}:\n{}",
        faults.len(),
        outcomes.len(),
        faults.join("\n")
    );
}

fn check_file(name: &str) {
    let text = format!("\n{}", std::fs::read_to_string(folder("readings").join(name)).unwrap());
    check_all(text.split("\n== ").skip(1).map(Case::parse));
}

#[test]
fn boards() {
    check_file("boards.txt");
}

#[test]
fn edge_lists() {
    check_file("edges.txt");
}

#[test]
fn other_graphs_and_matrices() {
    check_file("graphs.txt");
}

#[test]
fn match_lists() {
    check_file("matches.txt");
}

#[test]
fn other_results() {
    check_file("results.txt");
}

/// Each row of `cases.tsv` has a file, a command, its flags and one check. The answers are model-labelled.
#[test]
fn files_of_every_kind() {
    let folder = folder("cases");
    let table = std::fs::read_to_string(folder.join("cases.tsv")).unwrap();
    check_all(table.lines().skip(1).map(|row| {
        let cells: Vec<&str> = row.split('\t').collect();
        let [name, command, flags, check] = cells[..] else {
            panic!("{row}")
        };
        let words = command.split(' ').chain(flags.split_whitespace()).chain([name]);
        Case {
            name: name.into(),
            arguments: words.map(Into::into).collect(),
            content: std::fs::read(folder.join(name)).unwrap(),
            checks: vec![check.into()],
        }
    }));
}
