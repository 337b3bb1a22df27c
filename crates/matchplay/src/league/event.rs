//! The teams of a knockout, and the rules of their draw.

use std::sync::Arc;

use indexmap::IndexMap;
use matchplay_core::events::{Lottery, Refusal};
use matchplay_core::{Control, MAX_TEAMS, Seeding};

use super::draw_rules::{Apart, Group};
use super::entries::{Entries, names_a_group};
use super::obstacle::obstacle_in_words;
use super::rules::Rules;
use super::team_list::Role;
use super::teams::{Teams, key};
use crate::failure::{Failure, Result, bail};
use crate::message::{Message, Setting, message, quoted};

/// The teams of a knockout and the rules of their draw, without any results. Clones share it, and cost O(1).
///
/// ```
/// use matchplay::Control;
/// use matchplay::ask::{Pairings, Question};
/// use matchplay::league::{Apart, Event, Rules};
/// use matchplay::read::{self, Options, Source};
///
/// let list = Source::new("open.csv", "player,club\nAda,North\nBo,North\nCy,South\nDi,\n")?;
/// let rules = Rules::new().with_apart(Apart::for_rounds("club", 1));
/// let event = Event::new(&read::entries(list, &Options::new())?, &rules)?;
/// let pairings = Pairings::new().ask(&event, &Control::new())?;
/// assert_eq!([pairings.chance(0, 1), pairings.chance(0, 2)], [0.0, 0.5]);
/// # Ok::<(), matchplay::Failure>(())
/// ```
#[derive(Clone, Debug)]
pub struct Event(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    teams: Teams,
    seeding: Seeding,
    /// For each team, the number that it is seeded with.
    numbers: Vec<Option<usize>>,
    /// In the order of the seeding's.
    groups: Vec<Group>,
    lottery: Lottery,
    /// Which columns of the entries were read as what, as a clause.
    columns_used: Option<String>,
    notes: Vec<Message>,
}

/// The seeds that some rules choose.
#[derive(Default)]
pub(super) struct Seeds {
    /// The best first.
    pub teams: Vec<usize>,
    /// For each of them.
    numbers: Vec<usize>,
}

impl Event {
    /// All the entrants, under the seeds, pots and columns to keep apart of `rules`. It fails, with the reason, if no
    /// draw obeys those. O(n), or up to a second if few draws keep the teams apart.
    pub fn new(entries: &Entries, rules: &Rules) -> Result<Self> {
        if let Some(setting) = rules.first_setting_of_results() {
            bail!([setting, " needs results, and a draw is made from the entries alone"]);
        }
        let teams = entries.teams().clone();
        let outcome = match teams.count() {
            count @ 0..2 => Err(Failure::new(format!(
                "a knockout needs at least 2 teams, and the list has {count}"
            ))),
            2..=MAX_TEAMS => Self::of_field(teams, &rules.clone().with_entries(entries.clone()), Vec::new()),
            count => Err(Failure::new(format!(
                "{count} teams is more than the limit of {MAX_TEAMS}"
            ))),
        };
        outcome.map_err(|failure| failure.placed(entries.file(), None))
    }

    /// For 2 to [`MAX_TEAMS`] teams, about whose choice there are these `notes`.
    pub(super) fn of_field(teams: Teams, rules: &Rules, mut notes: Vec<Message>) -> Result<Self> {
        notes.extend(rules.entries.iter().flat_map(|entries| &entries.0.notes).cloned());
        let seeds = Seeds::choose(rules, &teams, &mut notes)?;
        let groups = groups(rules, &teams, &mut notes)?;
        let mut seeding = Seeding::new(seeds.teams.iter().copied())?;
        if let Some(sizes) = seeds.pots(rules, seeds.teams.len())? {
            seeding = seeding.with_pots(sizes)?;
        }
        for group in &groups {
            let members: Result<Vec<usize>> = group.teams.iter().map(|name| teams.find(name)).collect();
            seeding = seeding.with_apart(members?, group.rounds)?;
        }
        let lottery = Lottery::new(teams.count(), &seeding, &Control::new()).map_err(|refusal| match refusal {
            Refusal::Failed(error) => Failure::from(error),
            Refusal::Blocked(obstacle) => {
                let file = rules.entries.as_ref().and_then(Entries::file);
                Failure::new(obstacle_in_words(&obstacle, &groups, &teams)).placed(file, None)
            }
        })?;
        let mut numbers = vec![None; teams.count()];
        for (&team, &number) in seeds.teams.iter().zip(&seeds.numbers) {
            numbers[team] = Some(number);
        }
        Ok(Self(Arc::new(Parts {
            teams,
            seeding,
            numbers,
            groups,
            lottery,
            columns_used: rules
                .entries
                .as_ref()
                .and_then(|entries| entries.0.columns_used.clone()),
            notes,
        })))
    }

    /// The field.
    pub fn teams(&self) -> &Teams {
        &self.0.teams
    }

    /// The rules of its draw.
    pub fn seeding(&self) -> &Seeding {
        &self.0.seeding
    }

    /// What its user should hear of the entries and the rules.
    pub fn notes(&self) -> &[Message] {
        &self.0.notes
    }

    /// The number that a team is seeded with. Those of one pot may share it.
    pub(crate) fn seed_of(&self, team: usize) -> Option<usize> {
        self.0.numbers[team]
    }

    /// All teams: the seeds in order, and then the others.
    pub(crate) fn seeds_first(&self) -> Vec<usize> {
        let unseeded = (0..self.teams().count()).filter(|&team| self.seed_of(team).is_none());
        self.seeding().seeds().iter().copied().chain(unseeded).collect()
    }

    /// Which columns of the entries were read as what, as a clause, if they have any.
    pub(crate) fn columns_used(&self) -> Option<&str> {
        self.0.columns_used.as_deref()
    }

    pub(crate) fn groups(&self) -> &[Group] {
        &self.0.groups
    }

    pub(crate) fn lottery(&self) -> &Lottery {
        &self.0.lottery
    }
}

impl Seeds {
    /// Those of the list of seeds, or else those of the entries.
    pub fn choose(rules: &Rules, teams: &Teams, notes: &mut Vec<Message>) -> Result<Self> {
        let mut numbered = Vec::new();
        if let Some(entries) = &rules.entries {
            let rows = entries.0.rows.iter().enumerate();
            numbered.extend(rows.filter_map(|(row, entrant)| Some((entrant.seed?, row))));
            numbered.sort_unstable();
        }
        match (&rules.seeds, &rules.entries) {
            (Some(list), _) => {
                if !numbered.is_empty() {
                    notes.push(message![Setting::Seeds, " takes the place of the seeds in the entries"]);
                }
                let teams = list.resolve(teams, Role::Seeds, notes)?;
                let numbers = (1..=teams.len()).collect();
                Ok(Self { teams, numbers })
            }
            (None, Some(entries)) => Ok(Self {
                teams: numbered
                    .iter()
                    .map(|&(_, row)| entries.find_row(row, teams))
                    .collect::<Result<_>>()?,
                numbers: numbered.iter().map(|&(number, _)| number).collect(),
            }),
            (None, None) => Ok(Self::default()),
        }
    }

    /// The sizes of the pots for so many seeds, if the rules have pots. Seeds with equal numbers are one.
    pub fn pots(&self, rules: &Rules, seeds: usize) -> Result<Option<Vec<usize>>> {
        let runs: Vec<&[usize]> = self.numbers.chunk_by(|a, b| a == b).collect();
        let by_numbers: Vec<usize> = runs.iter().map(|run| run.len()).collect();
        let given = rules.pots.as_ref().map(|pots| pots.sizes(seeds)).transpose()?;
        let Some(shared) = runs.iter().find(|run| run.len() > 1) else {
            return Ok(given);
        };
        if given.is_some_and(|given| given != by_numbers) {
            let fact = format!(
                "{} entrants have the seed {}, so the numbers make the pots; ",
                shared.len(),
                shared[0]
            );
            bail!([fact, "leave out ", Setting::Pots, ", or give each seed its own number"]);
        }
        Ok(Some(by_numbers))
    }
}

/// The groups of more than one of the `teams` that the rules keep apart.
pub(super) fn groups(rules: &Rules, teams: &Teams, notes: &mut Vec<Message>) -> Result<Vec<Group>> {
    let mut groups = rules.groups.clone();
    for apart in &rules.apart {
        let Some(entries) = &rules.entries else {
            bail!([
                Setting::Apart,
                " names a column of the entries, so it needs ",
                Setting::Entries
            ]);
        };
        groups.extend(groups_by(apart, entries, teams, notes)?);
    }
    Ok(groups)
}

fn groups_by(apart: &Apart, entries: &Entries, teams: &Teams, notes: &mut Vec<Message>) -> Result<Vec<Group>> {
    let column = entries.column(&apart.column)?;
    let heading = &entries.0.header[column];
    let mut by_value: IndexMap<String, Group> = IndexMap::new();
    for (name, entrant) in entries.teams().names().zip(&entries.0.rows) {
        let value = entrant.cells.get(column).filter(|cell| names_a_group(cell));
        if let Some((value, team)) = value.zip(teams.get(name)) {
            let group = by_value.entry(key(value)).or_insert_with(|| Group {
                column: heading.clone(),
                value: value.clone(),
                rounds: 0,
                teams: Vec::new(),
            });
            group.teams.push(teams[team].to_owned());
        }
    }
    let values = Teams::of_names(by_value.values().map(|group| &group.value));
    for [a, b] in values.look_alikes() {
        notes.push(format!("{} and {} look alike, but are read as two groups", quoted(a), quoted(b)).into());
    }

    let mut groups: Vec<Group> = by_value.into_values().filter(|group| group.teams.len() > 1).collect();
    if groups.is_empty() {
        notes.push(format!("no two teams share a value in the column {}", quoted(heading)).into());
    }
    for group in &mut groups {
        let most = (teams.count().next_power_of_two() / group.teams.len().next_power_of_two()).ilog2() as usize;
        group.rounds = apart.rounds.unwrap_or(most);
        if apart.rounds.is_none() && most == 0 {
            let value = quoted(&group.value);
            notes.push(format!("the teams of {value} fill more than half of the draw, and are not kept apart").into());
        }
    }
    groups.retain(|group| group.rounds > 0);
    Ok(groups)
}
