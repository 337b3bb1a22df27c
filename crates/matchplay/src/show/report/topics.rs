//! The page of each answer that has one. A page is for readers, so it names no setting and no file.

use matchplay_core::knockout::Verdict;
use matchplay_core::{Bracket, Match};

use super::page::{Cell, Page, Row, safe};
use crate::ask::{CountAnswer, OddsAnswer, TeamCount, TeamOdds, TeamUpsets, UpsetsAnswer, WinnersAnswer, Word};
use crate::failure::Result;
use crate::show::marks::Marks;
use crate::show::picture::Canvas;
use crate::show::words::{
    count_heading, gist, grouped, luck_cells, odds_heading, pairs_in_words, percent, range, round_headings,
    upsets_heading, upsets_listed, upsets_needed, upsets_of_team, winners_heading,
};
use crate::show::{buffer, scenes};

/// A smaller chance is not given as "1 in so many".
const LEAST_AS_ODDS: f64 = 1e-12;
/// A larger bracket is too much for a page.
const MOST_TEAMS_DRAWN: usize = 256;

/// Each team's verdict, and what stands behind it.
pub fn winners(answer: &WinnersAnswer) -> Page {
    let league = answer.league();
    let places = league.places();
    let mut findings = vec![winners_heading(answer)];
    findings.extend(extremes(answer, &places));
    let mut page = Page::new("Who can win", league, &findings, pairs_in_words(answer.pairs()));
    page.add(
        "rank",
        places
            .iter()
            .map(|&place| Cell::number((place + 1).to_string(), -(place as f64))),
    );
    let words: Vec<Word> = answer.verdicts().iter().map(Word::of).collect();
    let key = |word: Word| match word {
        Word::Yes => 2.0,
        Word::Unknown => 1.0,
        Word::No => 0.0,
    };
    page.add("can win", words.iter().map(|&word| Cell::badge(word.name(), key(word))));
    let mut marks = Marks::new(league);
    let how = |(team, verdict)| Cell::words(&gist(league, team, verdict, &mut marks), key(words[team]));
    page.add("how, or why not", answer.verdicts().iter().enumerate().map(how));
    explain(&mut page, answer);
    page
}

/// The lowest team that can win and the highest that cannot, a sentence each.
fn extremes(answer: &WinnersAnswer, places: &[usize]) -> Vec<String> {
    let with = |word: Word| (0..places.len()).filter(move |&team| Word::of(&answer.verdicts()[team]) == word);
    let name = |team: usize| format!("{} (rank {})", &answer.league().teams()[team], places[team] + 1);
    let lowest = with(Word::Yes).max_by_key(|&team| places[team]);
    let highest = with(Word::No).min_by_key(|&team| places[team]);
    let can = lowest.map(|team| format!("The lowest with a winning draw is {}.", name(team)));
    let cannot = highest.map(|team| format!("The highest without one is {}.", name(team)));
    can.into_iter().chain(cannot).collect()
}

/// Gives each team a sentence on its bracket or reason, to be shown on a click.
fn explain(page: &mut Page, answer: &WinnersAnswer) {
    let league = answer.league();
    let mut marks = Marks::new(league);
    for (team, (row, verdict)) in page.rows.iter_mut().zip(answer.verdicts()).enumerate() {
        let name = &league.teams()[team];
        let gist = gist(league, team, verdict, &mut marks);
        row.detail = safe(&match verdict {
            Verdict::Yes(bracket) => {
                format!(
                    "In this bracket {name} {gist}. {}",
                    marks.share_of(bracket).unwrap_or_default()
                )
            }
            Verdict::No(_) => format!("No draw will do: {gist}."),
            Verdict::Unknown => format!("Unknown: {gist}."),
        });
    }
    page.footnotes = marks.key();
}

/// Gives each team that can win its bracket, to be shown below that sentence.
pub(super) fn with_brackets(mut page: Page, answer: &WinnersAnswer) -> Page {
    let mut marks = Marks::new(answer.league());
    for (row, verdict) in page.rows.iter_mut().zip(answer.verdicts()) {
        if let Verdict::Yes(bracket) = verdict {
            add_bracket(row, bracket, &mut marks);
        }
    }
    page.footnotes = marks.key();
    page
}

fn add_bracket(row: &mut Row, bracket: &Bracket, marks: &mut Marks) {
    let mut mark_of = vec![""; bracket.teams()];
    for &game @ Match { loser, .. } in bracket.rounds().iter().flatten() {
        mark_of[loser] = marks.of(game);
    }
    let draw = bracket.draw();
    let numbers = draw
        .places()
        .iter()
        .map(|place| place.map_or(String::new(), |team| team.to_string()));
    row.draw = Vec::from_iter(numbers).join(",");
    if mark_of.iter().any(|mark| !mark.is_empty()) {
        row.marks = Vec::from_iter(draw.places().iter().map(|place| place.map_or("", |team| mark_of[team]))).join(",");
    }
}

/// `reasons` says who can win and how.
pub(super) fn count(answer: &CountAnswer, reasons: Option<&WinnersAnswer>) -> Page {
    let teams = answer.teams();
    let basis = pairs_in_words(answer.pairs());
    let mut page = Page::new(
        "How many draws each team wins",
        answer.league(),
        &count_heading(answer),
        basis,
    );
    page.add_bars("share", &Vec::from_iter(teams.iter().map(|team| team.share)));
    let (heading, draws) = match answer.samples() {
        Some(_) => ("interval", "sampled"),
        None => ("draws won", "legal"),
    };
    let amount = |team: &TeamCount| team.interval.map_or_else(|| grouped(&team.brackets), range);
    page.add(heading, teams.iter().map(|team| Cell::number(amount(team), team.share)));
    for (row, team) in page.rows.iter_mut().zip(teams) {
        row.detail = safe(&format!(
            "{} would win {} of the {draws} draws.",
            team.team,
            percent(team.share)
        ));
    }
    let Some(reasons) = reasons else { return page };
    explain(&mut page, reasons);
    with_brackets(page, reasons)
}

/// Each team's fewest upsets. The answer must be about all teams.
pub fn upsets(answer: &UpsetsAnswer) -> Page {
    let teams = answer.teams();
    debug_assert_eq!(teams.len(), answer.league().teams().count());
    let basis = pairs_in_words(answer.pairs());
    let mut page = Page::new("Fewest upsets", answer.league(), &[upsets_heading(answer)], basis);
    let key = |entry: &TeamUpsets| -entry.at_least().map_or(f64::MAX, |upsets| upsets as f64);
    page.add(
        "upsets",
        teams.iter().map(|entry| Cell::number(upsets_needed(entry), key(entry))),
    );
    page.add(
        "which",
        teams
            .iter()
            .map(|entry| Cell::words(&upsets_listed(answer, entry), key(entry))),
    );
    for (row, entry) in page.rows.iter_mut().zip(teams) {
        row.detail = safe(&upsets_of_team(answer, entry));
    }
    page
}

/// Each team's chances.
pub fn odds(answer: &OddsAnswer) -> Page {
    let teams = answer.teams();
    let basis = vec![answer.origin().description.clone()];
    let mut page = Page::new("Title chances", answer.league(), &odds_heading(answer), basis);
    // The title comes first, so that a phone shows it without scrolling.
    page.add_bars("title", &Vec::from_iter(teams.iter().map(|team| team.title)));
    // Everyone reaches the first round.
    for (heading, round) in round_headings(answer).into_iter().zip(1..) {
        page.add(heading, teams.iter().map(|team| Cell::shaded(team.reach[round])));
    }
    let mut add = |heading: &str, cell: &dyn Fn(&TeamOdds) -> Option<Cell>| {
        if let Some(cells) = teams.iter().map(cell).collect::<Option<Vec<Cell>>>() {
            page.add(heading, cells);
        }
    };
    add("interval", &|team| {
        Some(Cell::number(range(team.interval?), team.title))
    });
    add("before", &|team| {
        team.title_before.map(|title| Cell::number(percent(title), title))
    });
    for (column, heading) in ["random", "luck", "percentile"].into_iter().enumerate() {
        add(heading, &|team| {
            let luck = team.luck.as_ref()?;
            let keys = [luck.random_title, luck.difference, luck.percentile];
            Some(Cell::number(luck_cells(luck)[column].clone(), keys[column]))
        });
    }
    for (row, team) in page.rows.iter_mut().zip(teams) {
        row.detail = safe(&title_in_words(team));
    }
    page
}

/// Adds the picture of the draw, if one was given.
pub(super) fn with_draw(mut page: Page, answer: &OddsAnswer) -> Result<Page> {
    if let Some(picture) = scenes::of_odds(answer).filter(|_| answer.teams().len() <= MOST_TEAMS_DRAWN) {
        let canvas = Canvas::svg().with_title("The draw".to_owned());
        page.bracket = Some(buffer::to_string(|out| picture.write(&canvas, out))?);
    }
    Ok(page)
}

fn title_in_words(team: &TeamOdds) -> String {
    let mut sentence = format!("The chance of the title for {} is {}", team.team, percent(team.title));
    if team.title > LEAST_AS_ODDS {
        sentence += &format!(", or 1 in {:.1}", 1.0 / team.title);
    }
    sentence + "."
}
