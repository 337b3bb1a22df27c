//! What people call the columns of a match list, without case, spaces or punctuation. The surest names come first.

// What stands beside a word for a side, as in `home team` or `score 1`.
pub(super) const TEAM_STEMS: &[&str] = &[
    "team",
    "teamname",
    "",
    "neutral",
    "player",
    "playername",
    "name",
    "club",
    "fighter",
    "model",
    "country",
    "side",
    "teamid",
    "playerid",
    "id",
];
pub(super) const SCORE_STEMS: &[&str] = &[
    "score",
    "teamscore",
    "playerscore",
    "goals",
    "teamgoals",
    "goal",
    "teamgoal",
    "teamgoalcount",
    "ftgoals",
    "fulltimegoals",
    "ftscore",
    "scorefulltime",
    "runs",
    "sets",
    "tore",
];
/// These may be ranking points too, so a column with the whole score goes before them.
pub(super) const POINT_STEMS: &[&str] = &["points", "pts", "teampoints"];
pub(super) const EXTRA_TIME_STEMS: &[&str] = &[
    "et",
    "aet",
    "scoreet",
    "etscore",
    "goalset",
    "etgoals",
    "extratime",
    "scoreextratime",
    "ot",
    "overtime",
];
/// These may stand beside names, and tell two teams of one name apart.
pub(super) const ID_STEMS: &[&str] = &["teamid", "playerid", "fideid", "id"];

/// The abbreviations of football-data.co.uk.
pub(super) const SHORT_TEAMS: [[&str; 2]; 1] = [["ht", "at"]];
pub(super) const SHORT_SCORES: [[&str; 2]; 2] = [["fthg", "ftag"], ["hg", "ag"]];

pub(super) const WINNER_AND_LOSER: [[&str; 2]; 13] = [
    ["winner", "loser"],
    ["winnername", "losername"],
    ["winningteam", "losingteam"],
    ["wteam", "lteam"],
    ["wteamid", "lteamid"],
    ["winnerid", "loserid"],
    ["winnertie", "losertie"],
    ["winnerteam", "loserteam"],
    ["winningplayer", "losingplayer"],
    ["winners", "losers"],
    ["winner", "runnerup"],
    ["winners", "runnersup"],
    ["champion", "runnerup"],
];
/// `wpts` is not among them, since tennis-data.co.uk has ranking points under that name.
pub(super) const THEIR_SCORES: [[&str; 2]; 10] = [
    ["wscore", "lscore"],
    ["ptsw", "ptsl"],
    ["winnerscore", "loserscore"],
    ["winningscore", "losingscore"],
    ["winnerpoints", "loserpoints"],
    ["winnerpts", "loserpts"],
    ["winnergoals", "losergoals"],
    ["scorew", "scorel"],
    ["scorewinner", "scoreloser"],
    ["winningteamscore", "losingteamscore"],
];
pub(super) const THEIR_IDS: [[&str; 2]; 1] = [["winnerid", "loserid"]];

/// Where one name stands above both teams.
pub(super) const ONE_TEAM: &[&str] = &["team", "teamname", "player"];
/// Where a row is about its first team.
pub(super) const OWN_TEAM: &[&str] = &[
    "team", "teamname", "player", "name", "club", "school", "country", "teamid",
];
const OPPONENT: &[&str] = &[
    "opponent",
    "opp",
    "opponentname",
    "opponentteam",
    "opposition",
    "versus",
    "vs",
    "opponentid",
    "oppid",
];
pub(super) const OWN_SCORES: [[&str; 2]; 15] = [
    ["teamscore", "opponentscore"],
    ["teamscore", "oppscore"],
    ["score", "opponentscore"],
    ["score", "oppscore"],
    ["goalsfor", "goalsagainst"],
    ["gf", "ga"],
    ["pointsfor", "pointsagainst"],
    ["pf", "pa"],
    ["for", "against"],
    ["scored", "conceded"],
    ["pts", "opppts"],
    ["points", "opponentpoints"],
    ["goals", "opponentgoals"],
    ["teamgoals", "opponentgoals"],
    ["won", "lost"],
];

/// One team's score, where the name stands twice, or each team has a row.
pub(super) const ONE_SCORE: &[&str] = &["score", "goals", "pts", "points", "g", "runs"];
/// Both scores, as in "2-1".
pub(super) const JOINED_SCORES: &[&str] = &[
    "ft",
    "score",
    "finalscore",
    "fulltime",
    "fulltimescore",
    "ftscore",
    "scores",
    "ergebnis",
];
pub(super) const JOINED_EXTRA_TIME: &[&str] = &[
    "et",
    "aet",
    "extratime",
    "etscore",
    "scoreet",
    "scoreaet",
    "scoreafteret",
    "scoreafterextratime",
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
    "gameresult",
    "matchresult",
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
    "winconditions",
];
pub(super) const DRAWN: &[&str] = &["draw", "drawn", "isdraw", "tie", "tied", "istie"];
pub(super) const PLAYED: &[&str] = &["played", "completed", "finished"];
/// What the two rows of one match share.
pub(super) const MATCH_ID: &[&str] = &[
    "matchid",
    "gameid",
    "fixtureid",
    "matchno",
    "gameno",
    "matchnumber",
    "match",
    "game",
];

const WINNER: &[&str] = &[
    "winner",
    "winnername",
    "winningteam",
    "matchwinner",
    "wonby",
    "victor",
    "advanced",
    "qualified",
    "sowinner",
];
const LOSER: &[&str] = &["loser", "losername", "losingteam"];

pub(super) fn team_and_opponent() -> impl Iterator<Item = [&'static str; 2]> {
    OWN_TEAM
        .iter()
        .flat_map(|&team| OPPONENT.iter().map(move |&opponent| [team, opponent]))
}

pub(super) fn is_of_shoot_out(key: &str) -> bool {
    let has_word = ["penal", "shootout"].iter().any(|word| key.contains(word));
    let has_abbreviation = ["pen", "pk", "pso"].iter().any(|word| key.starts_with(word)) || key.ends_with("pens");
    has_word || has_abbreviation || key == "p" || key == "so"
}

/// Whether a column holds the name or the side of the winner, or of the loser.
pub(super) fn names_a_team(key: &str) -> bool {
    WINNER.contains(&key) || names_the_loser(key) || key.contains("winner") && is_of_shoot_out(key)
}

pub(super) fn names_the_loser(key: &str) -> bool {
    LOSER.contains(&key)
}
