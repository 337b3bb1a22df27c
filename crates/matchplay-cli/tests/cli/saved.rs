//! Answers that were saved by a release. The files in `tests/saved` never change: every later release must verify them.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::tool::*;

/// A saved answer with a proof.
struct Proven {
    folder: &'static str,
    input: &'static str,
    answer: &'static str,
    /// The command that finds all that it could truly claim, unless it claims all of that itself.
    whole_truth: Option<&'static str>,
}

const fn proven(folder: &'static str, input: &'static str, answer: &'static str) -> Proven {
    Proven {
        folder,
        input,
        answer,
        whole_truth: None,
    }
}

impl Proven {
    const fn within(self, command: &'static str) -> Self {
        Self {
            whole_truth: Some(command),
            ..self
        }
    }
}

const FIRST: &str = "saved/schema-1";
const SECOND: &str = "saved/0.2.0";

const PROVEN: [Proven; 14] = [
    proven(FIRST, "board.txt", "board.geography.json"),
    proven(FIRST, "board.txt", "board.matching.json"),
    proven(FIRST, "edges.csv", "edges.geography.json"),
    proven(FIRST, "edges.csv", "edges.matching.json"),
    proven(FIRST, "matches.csv", "matches.fix.json")
        .within("knockout winners matches.csv --seeds Málaga,Köln --undecided either"),
    proven(FIRST, "matches.csv", "matches.winners.json"),
    proven(FIRST, "table.txt", "table.winners.json"),
    // Saved when the input was named as a METIS file, which its content alone does not show.
    proven(FIRST, "renamed.txt", "renamed.matching.json"),
    proven(FIRST, "splits.txt", "splits.fix.json").within("knockout winners splits.txt --seeds 1,2,3,4"),
    proven(FIRST, "lemmas.txt", "lemmas.fix.json").within("knockout winners lemmas.txt --seeds 7,11,2,10"),
    proven(SECOND, "season.csv", "season.winners.json"),
    proven(SECOND, "season.csv", "season.upsets.json"),
    proven(SECOND, "season.csv", "season.upsets-in-draw.json")
        .within("knockout upsets season.csv --since 2025 --where competition=League --draw draw.txt"),
    proven(SECOND, "ratings.csv", "ratings.winners.json"),
];

#[test]
fn saved_answers_still_verify() {
    // The keys of a structure are not proven, so this one is not among those that are mutated.
    let with_structure = proven(SECOND, "jobs.csv", "jobs.matching.json");
    for Proven {
        folder, input, answer, ..
    } in PROVEN.into_iter().chain([with_structure])
    {
        let ruling = Tool::with_files_of(folder).json(&format!("verify {input} {answer}"));
        assert_eq!(ruling["accepted"], true, "{answer}");
    }
}

#[test]
fn saved_parts_still_merge() {
    for (folder, question, parts, first_count) in [
        (FIRST, "count.txt", "count.parts", "2513258055315"),
        (SECOND, "table.txt --seeds 1,2,3,4 --pots 2,2", "table.parts", "6963090"),
    ] {
        let tool = Tool::with_files_of(folder);
        let merged = tool.json(&format!("knockout count {question} --merge {parts}"));
        assert_eq!(merged["teams"][0]["brackets"], first_count);
        assert_eq!(merged, tool.json(&format!("knockout count {question}")));
    }
}

/// Whether `now` has each key of `saved`, with its value.
fn keeps(now: &Value, saved: &Value) -> bool {
    match (now, saved) {
        (_, Value::Object(saved)) => saved
            .iter()
            .all(|(key, saved)| now.get(key).is_some_and(|now| keeps(now, saved))),
        (Value::Array(now), Value::Array(saved)) => {
            now.len() == saved.len() && now.iter().zip(saved).all(|(now, saved)| keeps(now, saved))
        }
        (Value::Number(now), Value::Number(saved)) => (now.as_f64().unwrap() - saved.as_f64().unwrap()).abs() < 1e-9,
        _ => now == saved,
    }
}

#[test]
fn answers_without_a_proof_are_given_again() {
    let tool = Tool::with_files_of(SECOND);
    let rules = "--pots 2,2 --apart region:2";
    let odds =
        "knockout odds ratings.csv --entries entries.csv --default-rating 1500 --played played.csv --samples 1000";
    // With each, the keys that may have other values that are just as right.
    let cases: [(&str, String, &[&str]); 7] = [
        (
            "entries.draw.json",
            format!("knockout draw entries.csv {rules} --seed 7"),
            &[],
        ),
        (
            "entries.pairings.json",
            format!("knockout pairings entries.csv {rules}"),
            &[],
        ),
        ("ratings.odds.json", format!("{odds} {rules} --draw draw.txt"), &[]),
        ("ratings.odds.json", format!("{odds} {rules} --draw draw.csv"), &[]),
        (
            "yard.explain.json",
            "geography explain yard.txt --at 1,1".into(),
            &["pairs"],
        ),
        (
            "network.dmperm.json",
            "dmperm network.csv --links".into(),
            &["pairs", "row_order", "column_order"],
        ),
        (
            "jobs.matching.json",
            "matching jobs.csv --bipartite --structure --certificate".into(),
            &["pairs", "edge_cover", "certificate"],
        ),
    ];
    for (name, command, free) in cases {
        let mut saved: Value = serde_json::from_str(&tool.read(name)).unwrap();
        let now = tool.json(&command);
        for key in free {
            saved[key] = now.get(key).expect(key).clone();
        }
        assert!(keeps(&now, &saved), "{name}: {now}");
    }
}

/// The JSON pointer of every value in an answer, apart from those that say what the question was.
fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(at, item)| pointers(item, format!("{path}/{at}"), all)),
        Value::Object(keys) => {
            let keys = keys
                .iter()
                .filter(|(key, _)| !["schema", "kind", "options", "reading", "draw"].contains(&key.as_str()));
            keys.for_each(|(key, item)| pointers(item, format!("{path}/{key}"), all));
        }
        _ => {}
    }
    all.push(path);
}

fn mutate(answer: &mut Value, rng: &mut Pcg64) {
    let mut all = Vec::new();
    pointers(answer, String::new(), &mut all);
    // Prices would outnumber all else.
    all.retain(|path| !path.contains("/wins/") || rng.random_bool(0.02));
    let target = all.choose(rng).unwrap().clone();
    let kind = std::mem::discriminant(answer.pointer(&target).unwrap());
    all.retain(|path| std::mem::discriminant(answer.pointer(path).unwrap()) == kind);
    let other = answer.pointer(all.choose(rng).unwrap()).unwrap().clone();
    match answer.pointer_mut(&target).unwrap() {
        Value::Bool(truth) => *truth ^= true,
        Value::Number(number) => *number = (number.as_i64().unwrap() + [-1, 1].choose(rng).unwrap()).into(),
        Value::String(word) if word == "yes" => *word = "no".into(),
        Value::String(word) if word == "no" => *word = "yes".into(),
        Value::Array(items) if !items.is_empty() && rng.random_bool(0.7) => {
            let a = rng.random_range(0..items.len());
            let b = rng.random_range(0..items.len());
            match rng.random_range(0..3) {
                0 => drop(items.remove(a)),
                1 => items.push(items[a].clone()),
                _ => items.swap(a, b),
            }
        }
        value => *value = other,
    }
}

/// Whether each thing that `claim` states is so in `truth`, the answer of `matching`, `geography solve`,
/// `winners` or `upsets`.
fn is_true(claim: &Value, truth: &Value) -> bool {
    let sorted = |list: &Value| {
        let mut items: Vec<_> = list.as_array().into_iter().flatten().map(Value::to_string).collect();
        items.sort();
        items
    };
    let verdict_holds = |entry: &Value| {
        let mut teams = truth["teams"].as_array().unwrap().iter();
        let champion = entry["rounds"]
            .as_array()
            .and_then(|rounds| rounds.last())
            .map(|last| &last[0][0]);
        teams.any(|team| {
            team["team"] == entry["team"] && team["verdict"] == entry["verdict"] && team["upsets"] == entry["upsets"]
        }) && champion.is_none_or(|champion| *champion == entry["team"])
    };
    claim
        .as_object()
        .unwrap()
        .iter()
        .all(|(key, value)| match key.as_str() {
            "winning_starts" | "missable" | "barrier" | "rest" => sorted(value) == sorted(&truth[key]),
            "components" => {
                let parts =
                    |all: &Value| sorted(&all.as_array().unwrap().iter().map(|part| json!(sorted(part))).collect());
                parts(value) == parts(&truth[key])
            }
            "pairs" if value.is_array() => sorted(value).len() == sorted(&truth[key]).len(),
            "teams" => value.as_array().unwrap().iter().all(verdict_holds),
            "verdict" => verdict_holds(claim),
            "kind" | "certificate" | "team" | "rounds" | "reason" | "proof" => true,
            _ => *value == truth[key],
        })
}

#[test]
fn verify_accepts_a_mutated_answer_only_if_it_is_still_true() {
    let mut rng = Pcg64::seed_from_u64(1);
    for Proven {
        folder,
        input,
        answer: name,
        whole_truth,
    } in PROVEN
    {
        let tool = Tool::with_files_of(folder);
        let answer: Value = serde_json::from_str(&tool.read(name)).unwrap();
        let truth = whole_truth.map_or_else(|| answer.clone(), |command| tool.json(command));
        assert!(is_true(&answer, &truth));
        let mut caught = 0;
        for _ in 0..180 {
            let mut claim = answer.clone();
            (0..rng.random_range(1..=2)).for_each(|_| mutate(&mut claim, &mut rng));
            match tool.verify(input, &claim) {
                0 => assert!(is_true(&claim, &truth), "{claim}"),
                1 | 2 => caught += 1,
                status => panic!("status {status} for {claim}"),
            }
        }
        assert!(caught > 72, "{name}: {caught}");
    }
}

#[test]
fn broken_json_among_the_teams_is_refused_with_its_true_column() {
    let tool = Tool::with_files_of(FIRST);
    let winners = tool.read("table.winners.json");
    let fix = tool.read("splits.fix.json");
    let cases = [
        ("table.txt", winners.replacen(r#""verdict":"#, r#""verdict"?"#, 1)),
        ("table.txt", winners.replacen(r#""pairs":"#, r#""pairs"?"#, 1)),
        (
            "splits.txt",
            fix.replacen(r#","verdict""#, r#","teams":[{?}],"verdict""#, 1),
        ),
    ];
    for (input, broken) in cases {
        let column = broken.find('?').unwrap() + 1;
        let run = tool
            .file("broken.json", broken)
            .run(&format!("verify {input} broken.json"));
        run.refused(&format!("line 1 column {column}"));
    }
}
