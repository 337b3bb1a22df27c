//! The numbers and sentences that text, pictures and reports share.

use matchplay_core::knockout::Verdict;

use crate::ask::reasons::{in_words, round_name};
use crate::ask::{CountAnswer, Interval, Luck, OddsAnswer, WinnersAnswer};
use crate::league::{ChanceSource, League, Origin, Pairs, Teams, Undecided};
use crate::message::{Message, Setting, message};
pub(super) use crate::message::{counted, grouped};
use crate::reading::Reading;

/// A chance as a percentage. Only the impossible shows as 0, and only the certain as 100.
pub(super) fn percent(chance: f64) -> String {
    match 100.0 * chance {
        0.0 => "0%".into(),
        100.0 => "100%".into(),
        ..0.005 => "<0.01%".into(),
        99.995.. => ">99.99%".into(),
        value => format!("{value:.2}%"),
    }
}

pub(super) fn range(interval: Interval) -> String {
    format!("{} to {}", percent(interval.low), percent(interval.high))
}

pub(super) fn read_as(reading: &Reading) -> String {
    format!("Read as {reading}.")
}

/// The size of the field, in a sentence.
pub(super) fn field(league: &League) -> String {
    let teams = league.teams().count();
    let byes = teams.next_power_of_two() - teams;
    let seeds = league.seeding().seeds().len();
    let mut parts = vec![counted(teams, "team", "teams")];
    if byes > 0 {
        parts.push(counted(byes, "bye", "byes"));
    }
    if seeds > 0 {
        parts.push(counted(seeds, "seed", "seeds"));
    }
    parts.join(", ") + "."
}

/// Which rules decided who beats whom, a sentence each.
pub(super) fn how_decided(pairs: &Pairs) -> Vec<Message> {
    let mut lines = Vec::new();
    if pairs.matches > 0 {
        let mut line = format!("{} in the file", counted(pairs.matches, "match", "matches"));
        if pairs.unplayed > 0 {
            line += &format!(
                "; {} not yet played, and skipped",
                counted(pairs.unplayed, "row", "rows")
            );
        }
        lines.push(message![line, "."]);
    }
    for (count, rule) in [
        (pairs.by_table, "the table"),
        (pairs.by_rating, "the higher rating"),
        (pairs.by_wins, "more wins between the two"),
        (pairs.by_score, "their aggregate score"),
    ] {
        if count > 0 {
            lines.push(format!("{} decided by {rule}.", counted(count, "pair", "pairs")).into());
        }
    }
    if pairs.level + pairs.never_met > 0 {
        let level = counted(pairs.level, "pair", "pairs");
        let never_met = grouped(pairs.never_met);
        let line = format!(
            "{level} level and {never_met} never met: {}",
            pairs.undecided.in_words()
        );
        lines.push(match pairs.undecided {
            Undecided::Record => message![line, " (see ", Setting::Undecided, ")."],
            Undecided::Either | Undecided::Avoid => message![line, "."],
        });
    }
    lines
}

/// Where the chances of single matches come from, in a sentence.
pub(super) fn how_rated(origin: &Origin) -> Message {
    match origin.source {
        ChanceSource::Ratings => message![origin.description.trim_end_matches('.'), " (see ", Setting::Scale, ")."],
        ChanceSource::Table | ChanceSource::BradleyTerry => origin.description.as_str().into(),
    }
}

/// What stands behind a verdict, as a clause.
pub(super) fn gist(teams: &Teams, team: usize, verdict: &Verdict) -> String {
    match verdict {
        Verdict::Yes(bracket) => {
            let wins = bracket.rounds().iter().flatten().filter(|game| game.winner == team);
            let victims: Vec<&str> = wins.map(|game| &teams[game.loser]).collect();
            format!("beats {}", victims.join(", "))
        }
        Verdict::No(refutation) => in_words(&refutation.reason, team, teams),
        Verdict::Unknown => "the search was stopped".into(),
    }
}

/// How many teams can win, in a sentence.
pub(super) fn winners_heading(answer: &WinnersAnswer) -> String {
    let tally = answer.tally();
    let yes = grouped(tally.yes_count);
    let all = grouped(answer.verdicts().len());
    match tally.unknown_count {
        0 => format!("{yes} of the {all} teams can win."),
        unknown => format!(
            "At least {yes} of the {all} teams can win; {} unknown.",
            grouped(unknown)
        ),
    }
}

/// What kind of answer a count is, in a sentence.
pub(super) fn count_heading(answer: &CountAnswer) -> String {
    const MOST_DIGITS: usize = 30;
    let digits = answer.total();
    let total = if digits.len() <= MOST_DIGITS {
        grouped(digits)
    } else {
        format!("about {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
    };
    match answer.samples().map(grouped) {
        None => format!("Exact counts of the {total} legal draws that each team wins."),
        Some(samples) => format!("Estimates from {samples} of {total} legal draws, with 95% confidence intervals."),
    }
}

/// What kind of answer these odds are, a sentence each.
pub(super) fn odds_heading(answer: &OddsAnswer) -> Vec<String> {
    let Some(audit) = answer.audit() else {
        return vec![match answer.samples().map(grouped) {
            None => "Exact title chances in a random legal draw.".into(),
            Some(samples) => {
                format!("Estimated title chances from {samples} random legal draws, with 95% confidence intervals.")
            }
        }];
    };
    let mut lines = vec!["Exact chances to reach each round in this draw.".to_owned()];
    if !answer.league().seeding().seeds().is_empty() {
        lines.push(match &audit.breach {
            None => "The draw obeys the seeding.".into(),
            Some(breach) => format!("The draw breaks the seeding: {breach}."),
        });
    }
    if audit.samples > 0 {
        let kind = if audit.exact { "exact" } else { "estimated" };
        let samples = grouped(audit.samples);
        lines.push(format!(
            "Random is the title chance in a random legal draw ({kind}), and luck is the difference in points."
        ));
        lines.push(format!(
            "The percentile is the share of {samples} sampled draws that are worse for the team."
        ));
    }
    lines
}

/// Short names of the rounds after the first, if the answer is about a given draw.
pub(super) fn round_headings(answer: &OddsAnswer) -> Vec<String> {
    let rounds = answer.draw().map_or(0, |draw| draw.round_count());
    let short = |round| {
        round_name(round, rounds)
            .replace("round of", "last")
            .replace("-final", "")
    };
    (2..=rounds).map(short).collect()
}

/// The headings of the title chance and of what follows it.
pub(super) fn title_headings(answer: &OddsAnswer) -> Vec<String> {
    let mut headings = vec!["title"];
    if answer.samples().is_some() {
        headings.push("interval");
    }
    if answer.teams().iter().any(|team| team.luck.is_some()) {
        headings.extend(["random", "luck", "percentile"]);
    }
    headings.into_iter().map(String::from).collect()
}

/// The cells below "random", "luck" and "percentile".
pub(super) fn luck_cells(luck: &Luck) -> [String; 3] {
    // Adding zero keeps a tiny loss from showing as −0.00.
    let points = (1e4 * luck.difference).round() / 100.0 + 0.0;
    [
        percent(luck.random_title),
        format!("{points:+.2}"),
        format!("{:.0}", luck.percentile),
    ]
}
