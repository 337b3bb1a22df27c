#![no_main]

use matchplay::Control;
use matchplay::ask::{Matching, Merge, Question, Saved, Starts, Upsets, Verify, Winners};
use matchplay::league::{DefaultRating, Entries, League, Pots, Rules, TeamList, Undecided};
use matchplay::read::{self, Format, Options};
use matchplay_fuzz::{BOARD, EDGES, MATCHES, SEASON, TABLE, answer, is_accepted, one_instance, one_league, source};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A field in which one team's proof needs lemmas.
const LEMMAS: &[u8] = include_bytes!("../../tests/saved/schema-1/lemmas.txt");

fn sorted(list: &Value) -> Option<Vec<String>> {
    let mut items: Vec<_> = list.as_array()?.iter().map(Value::to_string).collect();
    items.sort();
    Some(items)
}

/// How an accepted answer says that its input was read.
fn reading(certificate: &Value) -> Options {
    let format = [&certificate["options"]["format"], &certificate["reading"]["format"]];
    let format = format.into_iter().find_map(|name| Format::deserialize(name).ok());
    Options::deserialize(&certificate["options"])
        .unwrap()
        .with_format(format)
}

/// The value of a saved option, unless it is missing or an empty list.
fn list<T: DeserializeOwned>(option: &Value) -> Option<Vec<T>> {
    Vec::deserialize(option).ok().filter(|list| !list.is_empty())
}

/// The saved rules, but for those that choose the field, and its groups.
fn draw_rules(options: &Value) -> Rules {
    let rules = Rules::new()
        .with_undecided(Undecided::deserialize(&options["undecided"]).ok())
        .with_default_rating(DefaultRating::deserialize(&options["default_rating"]).ok())
        .with_pots(list(&options["pots"]).map(Pots::Sizes));
    list::<String>(&options["seeds"])
        .into_iter()
        .fold(rules, Rules::with_seeds)
}

fn with_field(rules: Rules, options: &Value) -> Rules {
    let rules = rules
        .with_top(usize::deserialize(&options["top"]).ok())
        .with_min_matches(usize::deserialize(&options["min_matches"]).ok());
    match list::<String>(&options["teams"]) {
        Some(teams) if options["default_rating"].is_null() => rules.with_teams(teams),
        // Only entrants can take a default rating.
        Some(teams) => rules.with_entries(Entries::from_names(teams).unwrap()),
        None => rules,
    }
}

/// The league that an accepted answer is about. Its groups become the columns of an entry list.
fn league_of(input: &[u8], certificate: &Value) -> League {
    let options = &certificate["options"];
    let league = |rules: &Rules| one_league(input, &reading(certificate), rules).unwrap();
    let mut rules = draw_rules(options);
    let without_groups = league(&with_field(rules.clone(), options));
    let Some(groups) = list::<Value>(&options["apart"]) else {
        return without_groups;
    };
    let teams = without_groups.teams();
    let mut header = String::from("team");
    let mut rows: Vec<String> = teams.names().map(String::from).collect();
    for (number, group) in groups.iter().enumerate() {
        header += &format!(",group {number}");
        rules = rules.with_apart(format!("group {number}:{}", group["rounds"]).parse().unwrap());
        let members = Vec::<String>::deserialize(&group["teams"]).unwrap();
        for (team, row) in rows.iter_mut().enumerate() {
            let is_member = members.iter().any(|member| teams.get(member) == Some(team));
            *row += if is_member { ",member" } else { "," };
        }
    }
    let table = format!("{header}\n{}\n", rows.join("\n"));
    let entries = read::entries(source(table.as_bytes()).unwrap(), &Options::new()).unwrap();
    league(&rules.with_entries(entries))
}

fn assert_true_of_instance(input: &[u8], claim: &Value) {
    let instance = one_instance(input, &reading(&claim["certificate"])).unwrap();
    let truth = if claim["kind"] == "matching" {
        answer(Matching::new(), &instance)
    } else {
        answer(Starts::new(), &instance)
    };
    assert_eq!(claim["matching_size"], truth["matching_size"]);
    for key in ["winning_starts", "missable", "barrier", "rest"] {
        if !claim[key].is_null() && !truth[key].is_null() {
            assert_eq!(sorted(&claim[key]), sorted(&truth[key]), "{key}");
        }
    }
}

fn assert_true_of_league(input: &[u8], claim: &Value) {
    let league = league_of(input, &claim["certificate"]);
    let truth = answer(Winners::new(), &league);
    let entries = claim["teams"].as_array().filter(|_| claim["kind"] == "winners");
    for entry in entries.map_or(std::slice::from_ref(claim), |entries| entries) {
        if let Some(team) = entry["team"].as_str()
            && let Some(verdict @ ("yes" | "no")) = entry["verdict"].as_str()
        {
            assert_eq!(truth["teams"][league.teams().find(team).unwrap()]["verdict"], verdict);
        }
    }
}

fn assert_true_of_upsets(input: &[u8], claim: &Value) {
    let league = league_of(input, &claim["certificate"]);
    let mut question = Upsets::new();
    if let Ok(places) = Vec::<Option<String>>::deserialize(&claim["draw"]) {
        question = question.with_draw(TeamList::from_places(places));
    }
    let truth = answer(question, &league);
    for entry in claim["teams"].as_array().unwrap() {
        let team = league.teams().find(entry["team"].as_str().unwrap()).unwrap();
        let fewest = truth["teams"][team]["upsets"].as_u64();
        match entry["at_least"].as_u64() {
            Some(at_least) => assert!(fewest.is_none_or(|fewest| at_least <= fewest)),
            None => assert_eq!(entry["upsets"].as_u64(), fewest),
        }
    }
}

// Saved answers, and the parts of a count. An accepted answer must agree with the solver, under its own options.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for input in [BOARD, EDGES, MATCHES, SEASON, TABLE, LEMMAS] {
        if is_accepted(&Verify::new(), input, bytes)
            && let Ok(claim) = serde_json::from_slice::<Value>(bytes)
        {
            match claim["kind"].as_str() {
                Some("geography" | "matching") => assert_true_of_instance(input, &claim),
                Some("fix" | "winners") => assert_true_of_league(input, &claim),
                Some("upsets") => assert_true_of_upsets(input, &claim),
                _ => {}
            }
        }
    }
    let league = one_league(MATCHES, &Options::new(), &Rules::new()).unwrap();
    if let Ok(parts) = source(bytes).and_then(Saved::read) {
        let _ = Merge::new([parts]).ask(&league, &Control::new());
    }
});
