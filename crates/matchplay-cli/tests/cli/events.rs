//! Entry lists, draw rules, random draws, pairings, results so far, and upsets.

use serde_json::{Value, json};

use crate::tool::*;

const ENTRIES: &str = "player,seed,club\nAsh,1,North\nBeech,2,North\nCedar,3,South\nDeal,,South\nElm,,\nFir,,North\n";
const RATINGS: &str = "team,elo\nAsh,1900\nBeech,1800\nCedar,1700\nDeal,1600\nElm,1500\nFir,1400\n";
const DRAW: &str = "Ash\nbye\nCedar\nElm\nBeech\nbye\nDeal\nFir\n";

fn tool() -> Tool {
    let tool = Tool::new();
    tool.file("e.csv", ENTRIES).file("r.csv", RATINGS).file("d.txt", DRAW);
    tool
}

fn of_team<'a>(answer: &'a Value, name: &str) -> &'a Value {
    answer["teams"]
        .as_array()
        .unwrap()
        .iter()
        .find(|team| team["team"] == name)
        .unwrap()
}

#[test]
fn every_form_of_entries_gives_the_same_draw() {
    let tool = tool();
    let command = "knockout draw e.csv --apart club --seed 7";
    let wanted = tool.json(command);
    for text in [
        "Spring Open;;\n;;\nSeed;Club;Name\n1;North;Ash\n2; north ;Beech\n3;South;Cedar\n;SOUTH;Deal\n-;-;Elm\n;North;Fir\n",
        "Team\tPlayer\tClub\tSeeding\nx\tAsh\tNorth\t[1]\nx\tBeech\tNorth\t2.0\nx\tCedar\tSouth\t5\nx\tDeal\tSouth\tWC\n\
         x\tElm\t\t0\nx\tFir\tNorth\t\n",
    ] {
        for saved in as_saved(text) {
            assert_eq!(tool.file("e.csv", saved).json(command), wanted, "{text}");
        }
    }
    let bare = tool.json("knockout draw Ash,Beech,Cedar --seed 7");
    for text in [
        "Ash\nBeech\nCedar\n",
        "# Ours\n1. Ash\n2. Beech\n3) Cedar\nbye\n",
        "Name\nAsh\nBeech\nCedar\n",
    ] {
        assert_eq!(tool.file("e.txt", text).json("knockout draw e.txt --seed 7"), bare);
    }
}

#[test]
fn what_may_not_be_an_entrant_or_a_seed_gets_a_note() {
    let tool = Tool::new();
    for (entries, teams, note) in [
        ("Spring Open\n\nA\nB\nC\n", "3 teams", "is read as a title"),
        ("name,club\nA,x\nB,y\nTotal: 2 players,\n", "2 teams", "is skipped"),
        (
            "name,club\nA,x\nB,y\n\nReserves,\nC,z\n",
            "4 teams",
            "\"Reserves\" follows a gap",
        ),
        ("A [1]\nB [2]\n", "2 teams.", "is read as part of the name"),
        ("name,rank\nA,1\nB,2\n", "no column of seeds", "\"rank\" sets no seeds"),
        (
            "name,Seed No.\nA,1st\nB,2/3\nC,2/3\nD,Q\n",
            "3 seeds in pots of 1, 2",
            "\"Q\" as their seed",
        ),
    ] {
        let run = tool.file("e.csv", entries).run("knockout draw e.csv");
        assert!(run.out.contains(teams) && run.err.contains(note), "{run:?}");
    }
}

#[test]
fn a_tie_is_decided_as_its_matches_say() {
    let tool = tool();
    for (played, decided) in [
        (
            "home,away,score\nCedar,Elm,1-1\nElm,Cedar,0-0 (4-2 pens)\n",
            json!([["Elm", "Cedar"]]),
        ),
        (
            "home,away,score\nCedar,Elm,1-0\nElm,Cedar,1-0 (2-4 pens)\n",
            json!([["Cedar", "Elm"]]),
        ),
        (
            "home,away,score,penalties\nCedar,Elm,1-0,\nElm,Cedar,1-0,5-3\n",
            json!([["Elm", "Cedar"]]),
        ),
        (
            "home,away,score\nElm,Cedar,1-0\nCedar,Elm,9-0\nElm,Cedar,1-0\n",
            json!([["Elm", "Cedar"]]),
        ),
        ("home,away,score\nElm,Cedar,1-0\nCedar,Elm,\n", json!([])),
    ] {
        let answer = tool
            .file("p.csv", played)
            .json("knockout odds r.csv --draw d.txt --samples 1 --played p.csv");
        assert_eq!(answer["played"], decided, "{played}");
    }
}

#[test]
fn a_draw_is_repeated_by_its_seed_and_read_back_from_its_files() {
    let tool = tool();
    let first = tool.json("knockout draw e.csv --apart club --save-draw d.txt --csv d.csv");
    let seed = first["seed"].as_u64().unwrap();
    assert_ne!(tool.json("knockout draw e.csv")["seed"], seed);
    let again = tool.text(&format!(
        "knockout draw e.csv --apart club --seed {seed} --repeat 2 --json"
    ));
    let again: Vec<Value> = again.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!([&again[0], &again[1]["seed"]], [&first, &json!(seed + 1)]);

    let odds = |file| {
        tool.json(&format!(
            "knockout odds r.csv --entries e.csv --apart club --samples 10 --draw {file}"
        ))
    };
    assert_eq!(odds("d.txt")["audit"]["legal"], true);
    assert_eq!(odds("d.txt"), odds("d.csv"));
}

#[test]
fn names_stay_text_in_a_table() {
    let tool = Tool::new();
    tool.file("e.txt", "name,seed\n=1+1,1\n\"a, \"\"b\"\"\",\n")
        .text("knockout draw e.txt --csv d.csv");
    assert_eq!(
        tool.read("d.csv"),
        "place,match,team,seed\n1,1,'=1+1,1\n2,1,\"a, \"\"b\"\"\",\n"
    );
}

#[test]
fn bad_entries_and_impossible_rules_name_the_cause() {
    let tool = tool();
    for (entries, flags, words) in [
        (
            ENTRIES,
            " --apart club:2",
            "3 entrants from \"North\" cannot be in different halves, of which there are 2",
        ),
        (ENTRIES, " --apart clb", "did you mean \"club\"?"),
        (ENTRIES, " --pots 2,2", "add up to 4, and the number of seeds is 3"),
        (
            "name,seed,club\nA,1,x\nB,2,\nC,3,\nD,4,x\n",
            " --pots fixed --apart club",
            "(A, D) must be in different first-round",
        ),
        (
            "name,a,b,c\nA,x,x,x\nB,x,,\nC,,x,\nD,,,x\n",
            " --apart a --apart b --apart c",
            "but not all at once",
        ),
        (
            "name,seed\nA,1\nB,1\nC,2\n",
            " --pots fixed",
            "2 entrants have the seed 1",
        ),
        (
            "name,seed\nA,1\nB,Q1\n",
            "",
            "line 3: expected a whole number as the seed",
        ),
        ("name\nA\nB\na\n", "", "line 4: \"a\" is listed twice"),
        (
            "A,North\nB,South\n",
            "",
            "line 1: this row has several cells, but there is no header",
        ),
        ("A\nB\n", " --pots tennis", "--pots needs seeds"),
        ("A\n", "", "at least 2 teams"),
    ] {
        tool.file("x.csv", entries)
            .run(&format!("knockout draw x.csv{flags}"))
            .refused(words);
    }
    tool.run("knockout winners r.csv --apart club")
        .refused("needs --entries");
    tool.run("knockout pairings e.csv --procedure sequential")
        .refused("two pots of equal size");
}

#[test]
fn an_audit_names_the_rule_that_is_broken() {
    let tool = tool();
    tool.file("e.csv", ENTRIES.replace("Ash,1,North", "Ash,1,"));
    for (flags, words) in [
        (
            "--apart club:max",
            "Beech and Fir share the club \"North\", and could meet in the semi-final",
        ),
        (
            "--pots fixed",
            "Ash (seed 1) and Cedar (seed 3) head sections that meet in the semi-final",
        ),
        (
            "--seeds Ash,Cedar",
            "Ash (seed 1) and Cedar (seed 2) could meet in the semi-final",
        ),
        ("--seeds Ash,Deal", "Deal (seed 2) is due a bye"),
    ] {
        let audit = &tool.json(&format!(
            "knockout odds r.csv --entries e.csv --draw d.txt --samples 10 {flags}"
        ))["audit"];
        assert!(audit["breach"].as_str().unwrap().contains(words), "{audit}");
    }
}

#[test]
fn results_so_far_change_the_chances_and_not_the_audit() {
    let tool = tool();
    let command = "knockout odds r.csv --draw d.txt --samples 100 --played p.csv";
    let before = tool.json("knockout odds r.csv --draw d.txt --samples 100");
    for nothing in ["", "winner,loser\n", "home,away,hg,ag\nCedar,Elm,,\n"] {
        let answer = tool.file("p.csv", nothing).json(command);
        assert_eq!(of_team(&answer, "Elm")["title"], of_team(&before, "Elm")["title"]);
    }
    // Elm win the first tie on aggregate.
    let answer = tool
        .file("p.csv", "home,away,hg,ag\nAsh,Elm,0,1\nCedar,Elm,1,0\nElm,Cedar,3,0\n")
        .json(command);
    assert_eq!(answer["played"], json!([["Elm", "Cedar"], ["Elm", "Ash"]]));
    let elm = of_team(&answer, "Elm");
    assert_eq!(
        [&elm["reach"], &of_team(&answer, "Ash")["title"]],
        [&json!([1.0, 1.0, 1.0]), &json!(0.0)]
    );
    for (now, then) in [
        ("title_before", "title"),
        ("percentile", "percentile"),
        ("difference", "difference"),
    ] {
        assert_eq!(elm[now], of_team(&before, "Elm")[then]);
    }
    for (played, words) in [
        ("winner,loser\nAsh,Elm\n", "Elm has no result yet in the quarter-final"),
        (
            "winner,loser\nCedar,Elm\nAsh,Elm\n",
            "Elm went out to Cedar in the quarter-final",
        ),
        ("winner,loser\nCedar,Elm\nAsh,Cedar\nAsh,Elm\n", "Elm went out to Cedar"),
        ("home,away,hg,ag,winner\nCedar,Elm,2,1,Elm\n", "--played-columns"),
        ("winner,loser\nCedar,Elm\nElm,Cedar\n", "are level"),
        ("winner,loser\nCedar,Elmm\n", "did you mean \"Elm\"?"),
        (RATINGS, "expected the matches that have been played"),
    ] {
        tool.file("p.csv", played).run(command).refused(words);
    }
}

#[test]
fn entrants_without_a_rating_take_the_default() {
    let tool = tool();
    tool.file("e.csv", "name\nAsh\nCedar\nFir\nQ\n")
        .run("knockout odds r.csv --entries e.csv")
        .refused("(--default-rating admits entrants that have no rating or results)");
    tool.file("f.csv", "name\nAsh\nCédar\n")
        .run("knockout odds r.csv --entries f.csv --default-rating 0")
        .refused("spell them alike");
    tool.file("m.csv", "winner,loser\nAsh,Cedar\nCedar,Fir\nAsh,Fir\n");
    for (file, rating, twin) in [
        ("r.csv", "lowest", "Fir"),
        ("r.csv", "1900", "Ash"),
        ("m.csv", "median", "Cedar"),
    ] {
        let flags = format!("{file} --entries e.csv --default-rating {rating}");
        let answer = tool.json(&format!("knockout odds {flags}"));
        let [own, other] = ["Q", twin].map(|team| of_team(&answer, team)["title"].as_f64().unwrap());
        assert!((own - other).abs() < 1e-12, "{flags}");
        assert_eq!(
            tool.verify(file, &tool.json(&format!("knockout upsets {flags} --certificate"))),
            0
        );
    }
}

#[test]
fn verify_holds_an_answer_to_its_draw_rules() {
    let tool = tool();
    let rules = "--entries e.csv --pots 1,2 --apart club";
    tool.file(
        "a.json",
        tool.text(&format!("knockout upsets r.csv {rules} --certificate")),
    );
    tool.file("b.json", tool.text("knockout upsets r.csv --draw d.txt --certificate"));
    for (arguments, status) in [
        (format!("a.json --strict {rules}"), 0),
        ("a.json --strict --entries e.csv --pots 1,2".into(), 1),
        ("a.json --pots fixed".into(), 1),
        ("a.json --entries e.csv --apart club".into(), 0),
        ("a.json --entries e.csv --apart seed".into(), 1),
        ("a.json --draw d.txt".into(), 1),
        ("b.json --strict".into(), 1),
        ("b.json --strict --draw d.txt".into(), 0),
    ] {
        assert_eq!(
            tool.run(&format!("verify r.csv {arguments}")).status,
            status,
            "{arguments}"
        );
    }
}

#[test]
fn damaged_upsets_are_rejected() {
    let tool = tool();
    for flags in ["", " --draw d.txt"] {
        let answer = tool.json(&format!("knockout upsets r.csv --certificate{flags}"));
        assert_eq!([&answer["teams"][0]["upsets"], &answer["teams"][1]["upsets"]], [0, 1]);
        assert_eq!(tool.verify("r.csv", &answer), 0);
        let last = &answer["teams"][5];
        let never = json!({"team": "Fir", "upsets": null, "proof": last["proof"]});
        for (pointer, value) in [
            ("/teams/5/upsets", json!(1)),
            ("/teams/5/reversed", json!([])),
            ("/teams/5/rounds", answer["teams"][4]["rounds"].clone()),
            ("/teams/5", never),
            ("/teams/5", answer["teams"][4].clone()),
        ] {
            let mut damaged = answer.clone();
            *damaged.pointer_mut(pointer).unwrap() = value;
            assert_eq!(tool.verify("r.csv", &damaged), 1, "{pointer}{flags}");
        }
    }
    assert!(
        tool.text("knockout fix r.csv --for Fir")
            .contains("`knockout upsets` finds the fewest")
    );
}

#[test]
fn assumed_results_and_ties_by_name_are_marked() {
    let tool = Tool::new();
    tool.file("m.csv", "winner,loser\nA,C\nB,D\n");
    let answer = tool.json("knockout fix m.csv --for A --seeds A,B --undecided record --certificate");
    assert!(
        answer["assumed"]
            .as_array()
            .unwrap()
            .contains(&json!({"winner": "A", "loser": "B", "by": "name"}))
    );
    assert_eq!(
        [
            tool.verify("m.csv", &answer),
            tool.verify("m.csv", &with(&answer, "assumed", json!([])))
        ],
        [0, 1]
    );
    let text = tool.text("knockout fix m.csv --for A --seeds A,B --picture p.svg --title Cup&co --source Us");
    assert!(
        text.contains("A beats B ‡") && text.contains("their names break the tie"),
        "{text}"
    );
    let picture = tool.read("p.svg");
    assert!(
        [">Cup&#38;co<", ">Source: Us<", ">‡<"]
            .iter()
            .all(|piece| picture.contains(piece)),
        "{picture}"
    );
}

#[test]
fn parts_of_a_count_under_rules_merge_only_under_those() {
    let tool = Tool::new();
    let entries: String = (1..=18).map(|team| format!("{team},{}\n", team % 5)).collect();
    tool.file("e.csv", format!("team,club\n{entries}"))
        .text("generate local 18 2 -o t");
    let flags = "knockout count t --entries e.csv --seeds 1,2,3 --apart club";
    for part in 1..=2 {
        tool.file(&part.to_string(), tool.text(&format!("{flags} --part {part}/2")));
    }
    assert_eq!(tool.json(&format!("{flags} --merge 1 2")), tool.json(flags));
    tool.run(&format!("{flags} --pots fixed --merge 1 2"))
        .refused("other flags");
}
