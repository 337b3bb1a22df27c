//! The numbers and sentences that text, pictures and reports share.

use indexmap::IndexMap;
use matchplay_core::Match;
use matchplay_core::knockout::Verdict;
use matchplay_core::odds::Goal;

use super::marks::Marks;
use crate::ask::reasons::in_words;
use crate::ask::{
    BestAnswer, CountAnswer, DrawAnswer, Interval, Luck, OddsAnswer, PairingsAnswer, Procedure, TeamUpsets,
    UpsetsAnswer, WinnersAnswer,
};
use crate::league::{ChanceSource, Event, League, Origin, Pairs, Undecided, round_name};
use crate::message::{Message, Setting, message};
pub(super) use crate::message::{counted, grouped};
use crate::reading::Reading;

/// A chance as a percentage. Only the impossible shows as 0, and only the certain as 100.
pub fn percent(chance: f64) -> String {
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

/// The size of the field, and then the rules of its draw, a sentence each.
pub fn event_rules(event: &Event) -> Vec<String> {
    let teams = event.teams().count();
    let byes = teams.next_power_of_two() - teams;
    let seeds = event.seeding().seeds().len();
    let mut parts = vec![counted(teams, "team", "teams")];
    if byes > 0 {
        parts.push(counted(byes, "bye", "byes"));
    }
    if seeds > 0 {
        parts.push(counted(seeds, "seed", "seeds"));
    }
    let mut lines = vec![parts.join(", ") + &pots_in_words(event.seeding().pots()) + "."];

    let mut by_column: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for group in event.groups() {
        by_column.entry(&group.column).or_default().push(group.rounds);
    }
    for (column, rounds) in by_column {
        let length = match rounds[0] {
            _ if rounds.iter().any(|&other| other != rounds[0]) => "for as long as their number allows".into(),
            1 => "in the first round".into(),
            rounds => format!("in the first {rounds} rounds"),
        };
        lines.push(format!("Those of the same {column} are kept apart {length}."));
    }
    lines
}

/// What follows the number of seeds.
fn pots_in_words(pots: &[usize]) -> String {
    match pots {
        [] => String::new(),
        [_] => " in one pot".into(),
        [1, ..] if pots.iter().all(|&size| size == 1) => " on fixed lines".into(),
        [first, ..] if pots.iter().all(|size| size == first) => format!(" in {} pots of {first}", pots.len()),
        _ => format!(
            " in pots of {}",
            Vec::from_iter(pots.iter().map(usize::to_string)).join(", ")
        ),
    }
}

/// Which rules decided who beats whom, a sentence each. The one on undecided pairs points to its setting.
pub(super) fn how_decided(pairs: &Pairs) -> Vec<Message> {
    let mut lines: Vec<Message> = pairs_in_words(pairs).into_iter().map(Message::from).collect();
    if pairs.undecided == Undecided::Record && pairs.level + pairs.never_met > 0 {
        lines.extend([message![Setting::Undecided, " has other rules for those."]]);
    }
    lines
}

/// The same without a setting.
pub(super) fn pairs_in_words(pairs: &Pairs) -> Vec<String> {
    let mut lines = Vec::new();
    if pairs.matches > 0 {
        let mut line = format!("{} in the file", counted(pairs.matches, "match", "matches"));
        if pairs.unplayed > 0 {
            line += &format!(
                "; {} not yet played, and skipped",
                counted(pairs.unplayed, "row", "rows")
            );
        }
        lines.push(line + ".");
    }
    for (count, rule) in [
        (pairs.by_table, "the table"),
        (pairs.by_rating, "the higher rating"),
        (pairs.by_wins, "more wins between the two"),
        (pairs.by_score, "their aggregate score"),
    ] {
        if count > 0 {
            lines.push(format!("{} decided by {rule}.", counted(count, "pair", "pairs")));
        }
    }
    if pairs.level + pairs.never_met > 0 {
        let level = counted(pairs.level, "pair", "pairs");
        let never_met = grouped(pairs.never_met);
        lines.push(format!(
            "{level} level and {never_met} never met: {}.",
            pairs.undecided.in_words()
        ));
    }
    if pairs.by_name > 0 {
        lines.push(format!(
            "In {} of those the records are equal too, so the names break the tie.",
            grouped(pairs.by_name)
        ));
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
pub(super) fn gist(league: &League, team: usize, verdict: &Verdict, marks: &mut Marks) -> String {
    let teams = league.teams();
    match verdict {
        Verdict::Yes(bracket) => {
            let wins = bracket.rounds().iter().flatten().filter(|game| game.winner == team);
            let victim = |&game: &Match| format!("{}{}", &teams[game.loser], marks.of(game));
            format!("beats {}", Vec::from_iter(wins.map(victim)).join(", "))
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

/// A whole number in decimal, shortened if it is too long to take in.
fn large_number(digits: &str) -> String {
    const MOST_DIGITS: usize = 30;
    if digits.len() <= MOST_DIGITS {
        return grouped(digits);
    }
    format!("about {}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
}

/// A sentence, unless the samples are uniform.
fn nearly_uniform(is_uniform: bool) -> Option<String> {
    let line = "So few draws are legal that the samples come from a random walk, which may favour some.";
    (!is_uniform).then(|| line.into())
}

/// What kind of answer a count is, a sentence each.
pub(super) fn count_heading(answer: &CountAnswer) -> Vec<String> {
    let total = large_number(answer.total());
    let heading = match answer.samples().map(grouped) {
        None => format!("Exact counts of the {total} legal draws that each team wins."),
        Some(samples) if total.is_empty() => {
            format!("Estimates from {samples} legal draws, with 95% confidence intervals.")
        }
        Some(samples) => format!("Estimates from {samples} of {total} legal draws, with 95% confidence intervals."),
    };
    [heading]
        .into_iter()
        .chain(nearly_uniform(answer.is_uniform()))
        .collect()
}

/// How far an event has got, in a sentence, if its matches were given.
pub(super) fn played_so_far(answer: &OddsAnswer) -> Option<String> {
    let played = answer.played()?.len();
    let all = counted(answer.teams().len() - 1, "match", "matches");
    Some(format!("Played so far: {} of {all}.", grouped(played)))
}

/// What kind of answer these odds are, a sentence each.
pub(super) fn odds_heading(answer: &OddsAnswer) -> Vec<String> {
    let mut lines = vec![match (answer.audit(), answer.samples().map(grouped)) {
        (Some(_), _) => "Exact chances to reach each round in this draw.".into(),
        (None, None) => "Exact title chances in a random legal draw.".into(),
        (None, Some(samples)) => {
            format!("Estimated title chances from {samples} random legal draws, with 95% confidence intervals.")
        }
    }];
    if let Some(played) = played_so_far(answer) {
        let gloss = if answer.teams().iter().any(|team| team.luck.is_some()) {
            "Before, random, luck and percentile are about the title before play."
        } else {
            "Before is the chance of the title before play."
        };
        lines.push(format!("{played} {gloss}"));
    }
    if let Some(audit) = answer.audit() {
        if *answer.league().seeding() != Default::default() {
            lines.push(match &audit.breach {
                None => "The draw obeys the rules.".into(),
                Some(breach) => format!("The draw breaks the rules: {breach}."),
            });
        }
        if audit.samples > 0 {
            let kind = if audit.exact { "exact" } else { "estimated" };
            let samples = grouped(audit.samples);
            lines.push(format!(
                "Random is the title chance in a random legal draw ({kind}), and luck is the difference in points."
            ));
            lines.push(format!(
                "The percentile is the share of {samples} sampled draws that give a lower chance."
            ));
        }
    }
    lines.extend(nearly_uniform(answer.is_uniform()));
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
    if answer.played().is_some() {
        headings.push("before");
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

/// What a best draw achieves, in a sentence.
pub(super) fn best_heading(answer: &BestAnswer) -> String {
    let found = answer.found();
    let team = &answer.league().teams()[answer.team()];
    let goal = answer.goal_name();
    let chance = percent(found.chance);
    if found.optimal {
        return format!("The {goal} draw for {team} gives a title chance of {chance}; this is proven.");
    }
    let beyond = match answer.goal() {
        Goal::Best => "more",
        Goal::Worst => "less",
    };
    let bound = percent(found.bound);
    format!(
        "The {goal} draw found for {team} gives a title chance of {chance}. That is not proven {goal}, \
         but no draw gives {beyond} than {bound}."
    )
}

/// How a draw was made, a sentence each.
pub fn draw_heading(answer: &DrawAnswer) -> Vec<String> {
    let fairness = if answer.is_uniform() {
        "All legal draws were equally likely."
    } else {
        "So few draws are legal that this one comes from a random walk among them, which may favour some."
    };
    vec![
        format!("Drawn with the random seed {}.", answer.seed()),
        fairness.into(),
    ]
}

/// What kind of answer these pairings are, a sentence each.
pub(super) fn pairings_heading(answer: &PairingsAnswer) -> Vec<String> {
    let procedure = match answer.procedure() {
        Procedure::Uniform => "if all legal draws are equally likely",
        Procedure::Sequential => "if each of the lower pot in turn draws an opponent that leaves a legal draw",
    };
    let mut lines = vec![match answer.samples().map(grouped) {
        None => format!("Exact chances, {procedure}."),
        Some(samples) => format!("Estimates from {samples} draws, {procedure}."),
    }];
    lines.extend(
        answer
            .first_rounds()
            .map(|count| format!("Legal first rounds: {}.", large_number(&count))),
    );
    lines.extend(nearly_uniform(answer.is_uniform()));
    lines
}

fn where_drawn(answer: &UpsetsAnswer) -> &'static str {
    if answer.draw().is_some() {
        "in this draw"
    } else {
        "in any legal draw"
    }
}

/// What the numbers of all teams mean, in a sentence.
pub(super) fn upsets_heading(answer: &UpsetsAnswer) -> String {
    format!(
        "The fewest matches that must go against the results for each to win, {}.",
        where_drawn(answer)
    )
}

/// What it takes for one team, in a sentence.
pub(super) fn upsets_of_team(answer: &UpsetsAnswer, entry: &TeamUpsets) -> String {
    let name = &answer.league().teams()[entry.team()];
    let place = where_drawn(answer);
    match (entry.upsets(), entry.at_least()) {
        (Some(0), _) => format!("{name} can win without an upset."),
        (Some(upsets), _) => format!(
            "{name} can win with {}, and with no fewer {place}.",
            counted(upsets, "upset", "upsets")
        ),
        (None, Some(0)) => format!("The search was stopped; the number of upsets for {name} is unknown."),
        (None, Some(at_least)) => {
            format!("The search was stopped; the number of upsets for {name} is at least {at_least}.")
        }
        (None, None) => format!("No upsets let {name} win {place}: two teams would meet that must not."),
    }
}

/// One team's number of upsets, or what is known of it.
pub(super) fn upsets_needed(entry: &TeamUpsets) -> String {
    match (entry.upsets(), entry.at_least()) {
        (Some(upsets), _) => upsets.to_string(),
        (None, Some(0)) => "unknown".into(),
        (None, Some(at_least)) => format!("at least {at_least}"),
        (None, None) => "none will do".into(),
    }
}

/// Which upsets those are.
pub(super) fn upsets_listed(answer: &UpsetsAnswer, entry: &TeamUpsets) -> String {
    let teams = answer.league().teams();
    let in_words = |game: &Match| format!("{} over {}", &teams[game.winner], &teams[game.loser]);
    Vec::from_iter(entry.reversed().iter().map(in_words)).join(", ")
}
