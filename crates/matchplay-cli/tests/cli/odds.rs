use serde_json::{Value, json};

use crate::tool::*;

pub const CHANCES: &str = "team,A,B,C\nA,,0.6,0.8\nB,0.4,,0.7\nC,0.2,0.3,\n";

fn close(value: &Value, wanted: f64) {
    assert!(
        (value.as_f64().unwrap() - wanted).abs() < 1e-9,
        "{value} against {wanted}"
    );
}

#[test]
fn counts_add_up_to_the_number_of_legal_draws() {
    let tool = Tool::new();
    let of_sixteen = (1..=16).product::<u128>() >> 15;
    // The top two are apart, the next two have a quarter each, and the last four any opponent.
    let of_eight_seeds = 2 * 24;
    for (teams, seeds, draws) in [
        (16, "", of_sixteen),
        // The third bye, the pairs of the other ten, and the draws of eight that keep two apart.
        (13, " --seeds 1,2", 11 * 945 * 180),
        (11, " --seeds 4,3,2,1,5,6,7,8", of_eight_seeds * 6),
        (8, " --seeds 1,2,3,4,5,6,7,8", of_eight_seeds),
        // The four that play first, and their pairs.
        (18, "", 3060 * 3 * of_sixteen),
    ] {
        tool.text(&format!("generate local {teams} 3 -o t"));
        let answer = tool.json(&format!("knockout count t{seeds}"));
        let counts = answer["teams"]
            .as_array()
            .unwrap()
            .iter()
            .map(|team| team["brackets"].as_str().unwrap().parse::<u128>().unwrap());
        assert_eq!(counts.sum::<u128>(), draws);
        assert_eq!(answer["total"], draws.to_string());
        assert_eq!(answer["exact"], json!(true));
    }
    assert!(
        tool.text("knockout count t --samples 500")
            .contains("Estimates from 500 of")
    );
    assert_eq!(tool.json("knockout count t --seeds 1,2 --samples 9")["exact"], false);
}

#[test]
fn parts_merge_only_when_each_is_there_once() {
    let tool = Tool::new();
    tool.text("generate local 17 3 -o t");
    tool.text("generate local 17 3 --seed 2 -o other");
    for part in 1..=3 {
        tool.file(
            &format!("p{part}"),
            tool.text(&format!("knockout count t --part {part}/3")),
        );
    }
    assert_eq!(
        tool.json("knockout count t --merge p3 p1 p2"),
        tool.json("knockout count t")
    );
    tool.run("knockout count t --merge p1 p3").refused("missing: 2");
    tool.run("knockout count t --merge p1 p2 p3 p2")
        .refused("part 2 is repeated");
    tool.run("knockout count other --merge p1 p2 p3")
        .refused("another input");
    tool.file("p1", tool.read("p1").replace("\"part\":1", "\"part\":2"))
        .run("knockout count t --merge p1")
        .refused("part 2 is damaged");
}

#[test]
fn a_given_draw_gets_exact_chances_and_an_audit() {
    let tool = Tool::new();
    for saved in as_saved("A\nBYE\nb\nC\n") {
        let answer = tool
            .file("c", CHANCES)
            .file("d", saved)
            .json("knockout odds c --draw d --samples 3000 --exact");
        let first = &answer["teams"][0];
        close(&first["title"], 0.66);
        close(&first["difference"], 0.66 - (0.66 + 0.48 + 0.48) / 3.0);
        assert!((first["percentile"].as_f64().unwrap() - 250.0 / 3.0).abs() < 2.0);
        close(&answer["teams"][1]["reach"][1], 0.7);
    }
    assert_eq!(
        tool.json("knockout odds c --draw d --seeds B,C")["audit"]["breach"],
        "B (seed 1) and C (seed 2) could meet in the semi-final, which is too early for their seeds"
    );
}

#[test]
fn chances_come_from_ratings_or_matches_and_say_so() {
    let tool = Tool::new();
    let rated = tool
        .file("r", "side;spi\nA;90,5\nB;80,5\n")
        .json("knockout odds r --team-column side --rating-column spi --scale 10");
    close(&rated["teams"][0]["title"], 10.0 / 11.0);
    assert_eq!(rated["chances"]["source"], "ratings");
    let fitted = tool.file("m", "winner,loser\nA,B\n").json("knockout odds m");
    assert_eq!(
        fitted["chances"]["description"],
        "Chances from a regularised Bradley-Terry fit to 1 match, with a draw as half a win; 0 unplayed skipped."
    );
    // One win makes a favourite, and no certainty.
    assert!((0.6..0.9).contains(&fitted["teams"][0]["title"].as_f64().unwrap()));
}

#[test]
fn a_best_draw_can_be_saved_and_evaluated() {
    let tool = Tool::new();
    let best = tool.file("c", CHANCES).json("knockout best c --for C --save-draw d");
    close(&best["title"], 0.24);
    close(
        &tool.json("knockout odds c --draw d --samples 9")["teams"][2]["title"],
        0.24,
    );
    close(&tool.json("knockout best c --for C --worst")["title"], 0.06);
}

#[test]
fn bad_chances_and_draws_name_the_cell_or_line() {
    let tool = Tool::new();
    for (table, words) in [
        (",A,B\nA,,1.2\nB,,\n", "line 2: the cell for \"A\" against \"B\""),
        (",A,B\nA,,0.6\nB,0.6,\n", "add up to 1"),
        (",A,B\nA,,0\nB,0,\n", "both 0"),
    ] {
        tool.file("c", table).run("knockout odds c").refused(words);
    }
    for (draw, words) in [
        ("A\nB\nC\nA\n", "d, line 4: \"A\" is in the draw twice"),
        ("A\nB\n", "lacks \"C\""),
        ("bye\nbye\nA\nB\n", "line 2: two byes meet"),
        ("A\nB\nC\n", "4 places"),
    ] {
        tool.file("c", CHANCES)
            .file("d", draw)
            .run("knockout odds c --draw d")
            .refused(words);
    }
}
