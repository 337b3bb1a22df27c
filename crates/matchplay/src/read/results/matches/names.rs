//! What people call the columns of a match list. In each list the surest names come first.

/// Words for the two sides of a match. Each goes with the patterns below, in the place of `#`.
const SIDES: [[&str; 2]; 13] = [
    ["home", "away"],
    ["home", "visitor"],
    ["home", "visiting"],
    ["home", "road"],
    ["home", "guest"],
    ["host", "guest"],
    ["home neutral", "visitor neutral"],
    ["heim", "gast"],
    ["1", "2"],
    ["a", "b"],
    ["one", "two"],
    ["white", "black"],
    ["red", "blue"],
];
const TEAM_PATTERNS: &[&str] = &[
    "# team",
    "# team name",
    "#",
    "team #",
    "player #",
    "team # name",
    "player # name",
    "# name",
    "name #",
    "# player",
    "team # id",
    "# team id",
    "# club",
    "club #",
    "team name #",
    "fighter #",
    "# fighter",
    "model #",
    "country #",
    "side #",
];
const SCORE_PATTERNS: &[&str] = &[
    "# score",
    "# team score",
    "# goals",
    "# points",
    "score #",
    "goals #",
    "# team goals",
    "# goal",
    "# team goal",
    "# team goal count",
    "# pts",
    "pts #",
    "points #",
    "# team points",
    "team # score",
    "team # goals",
    "player # score",
    "# runs",
    "# sets",
    "sets #",
    "ft # goals",
    "full time # goals",
    "# tore",
    "tore #",
];
const PENALTY_PATTERNS: &[&str] = &[
    "# penalty",
    "# penalties",
    "# pens",
    "# pen",
    "# pk",
    "# penalty score",
    "# score penalties",
    "# team penalties",
    "# team score penalties",
    "# shootout",
    "# shootout score",
    "# so",
    "penalties #",
    "penalty #",
    "pens #",
    "pen #",
    "pk #",
    "shootout #",
];
const EXTRA_TIME_PATTERNS: &[&str] = &[
    "# et",
    "# aet",
    "# score et",
    "# et score",
    "# extra time",
    "# goals et",
    "et #",
    "aet #",
    "extra time #",
];

pub(super) const WINNER_AND_LOSER: [[&str; 2]; 11] = [
    ["winner", "loser"],
    ["winner name", "loser name"],
    ["winning team", "losing team"],
    ["wteam", "lteam"],
    ["wteam id", "lteam id"],
    ["winner id", "loser id"],
    ["winner tie", "loser tie"],
    ["winner team", "loser team"],
    ["winning player", "losing player"],
    ["winners", "losers"],
    ["winner", "runner up"],
];
/// `wpts` is not among them, since tennis-data.co.uk has ranking points under that name.
pub(super) const THEIR_SCORES: [[&str; 2]; 10] = [
    ["wscore", "lscore"],
    ["ptsw", "ptsl"],
    ["winner score", "loser score"],
    ["winning score", "losing score"],
    ["winner points", "loser points"],
    ["winner pts", "loser pts"],
    ["winner goals", "loser goals"],
    ["score w", "score l"],
    ["score winner", "score loser"],
    ["winning team score", "losing team score"],
];
/// These may stand beside names, and tell two teams of one name apart.
pub(super) const IDS: [[&str; 2]; 6] = [
    ["winner id", "loser id"],
    ["home team id", "away team id"],
    ["home id", "away id"],
    ["player 1 id", "player 2 id"],
    ["white fide id", "black fide id"],
    ["white id", "black id"],
];

/// A row that is about its first team.
pub(super) const OWN_TEAM: &[&str] = &[
    "team",
    "team name",
    "player",
    "name",
    "club",
    "school",
    "country",
    "team id",
];
const OPPONENT: &[&str] = &[
    "opponent",
    "opp",
    "opponent name",
    "opponent team",
    "opposition",
    "versus",
    "vs",
    "opponent id",
    "opp id",
];
const OWN_SCORES: [[&str; 2]; 14] = [
    ["team score", "opponent score"],
    ["team score", "opp score"],
    ["score", "opponent score"],
    ["score", "opp score"],
    ["goals for", "goals against"],
    ["gf", "ga"],
    ["points for", "points against"],
    ["pf", "pa"],
    ["for", "against"],
    ["scored", "conceded"],
    ["pts", "opp pts"],
    ["points", "opponent points"],
    ["goals", "opponent goals"],
    ["team goals", "opponent goals"],
];
/// The abbreviations of football-data.co.uk.
const SHORT_TEAMS: [[&str; 2]; 1] = [["ht", "at"]];
const SHORT_SCORES: [[&str; 2]; 2] = [["fthg", "ftag"], ["hg", "ag"]];

/// One team's score, where the name stands twice, or each team has a row.
pub(super) const ONE_SCORE: &[&str] = &["score", "goals", "pts", "points", "g", "runs"];
/// Both scores, as in "2-1".
pub(super) const JOINED_SCORES: &[&str] = &[
    "ft",
    "score",
    "final score",
    "full time",
    "ft score",
    "scores",
    "ergebnis",
];
pub(super) const JOINED_EXTRA_TIME: &[&str] = &["et", "aet", "extra time"];
pub(super) const JOINED_PENALTIES: &[&str] = &["p", "pen", "pens", "penalties", "penalty score", "shootout", "pso"];
/// The winner's name or side.
pub(super) const WINNER: &[&str] = &[
    "winner",
    "winner name",
    "winning team",
    "match winner",
    "won by",
    "shootout winner",
    "penalty winner",
];
/// A score, or a letter or a word for how it ended.
pub(super) const RESULT: &[&str] = &[
    "result",
    "ftr",
    "res",
    "outcome",
    "wl",
    "wld",
    "wdl",
    "game result",
    "match result",
    "won",
    "win",
];
pub(super) const REMARKS: &[&str] = &[
    "status",
    "notes",
    "note",
    "comment",
    "comments",
    "remarks",
    "win conditions",
];
/// What the two rows of one match share.
pub(super) const MATCH_ID: &[&str] = &[
    "match id",
    "game id",
    "fixture id",
    "match no",
    "game no",
    "match number",
    "match",
    "game",
];

/// A lone letter or digit names no team: a cross table has such columns.
fn patterned(patterns: &'static [&str]) -> impl Iterator<Item = [String; 2]> {
    let suits = |pattern: &str, side: &str| pattern != "#" || side.len() > "one".len();
    let of_side = move |sides: [&'static str; 2]| {
        let suitable = patterns.iter().filter(move |pattern| suits(pattern, sides[0]));
        suitable.map(move |pattern| sides.map(|side| pattern.replace('#', side)))
    };
    SIDES.into_iter().flat_map(of_side)
}

fn owned(pairs: impl IntoIterator<Item = [&'static str; 2]>) -> impl Iterator<Item = [String; 2]> {
    pairs.into_iter().map(|pair| pair.map(str::to_owned))
}

pub(super) fn two_sides() -> impl Iterator<Item = [String; 2]> {
    patterned(TEAM_PATTERNS).chain(owned(SHORT_TEAMS))
}

pub(super) fn team_and_opponent() -> impl Iterator<Item = [&'static str; 2]> {
    OWN_TEAM
        .iter()
        .flat_map(|&team| OPPONENT.iter().map(move |&opponent| [team, opponent]))
}

/// Scores that belong to sides say nothing of a team and its opponent, unless those are numbered.
pub(super) fn scores(is_own: bool) -> impl Iterator<Item = [String; 2]> {
    let of_sides = patterned(&SCORE_PATTERNS[..2])
        .take(2)
        .chain(owned(SHORT_SCORES))
        .chain(patterned(SCORE_PATTERNS));
    let is_of_venue = |pair: &[String; 2]| pair[0].contains("home") || pair[0].ends_with("hg");
    owned(OWN_SCORES)
        .filter(move |_| is_own)
        .chain(of_sides.filter(move |pair| !is_own || !is_of_venue(pair)))
}

pub(super) fn extra_time() -> impl Iterator<Item = [String; 2]> {
    patterned(EXTRA_TIME_PATTERNS)
}

pub(super) fn penalties() -> impl Iterator<Item = [String; 2]> {
    patterned(PENALTY_PATTERNS)
}
