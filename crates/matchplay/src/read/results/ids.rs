//! The ids that stand beside names. One name with two ids is most likely two people, who are read as one.

use std::collections::BTreeMap;

use super::cell::is_blank;
use crate::league::Teams;
use crate::message::quoted;
use crate::read::account::Account;

/// How many such names are worth a note each.
const MOST_NOTES: usize = 5;

#[derive(Default)]
pub(super) struct Ids {
    first: BTreeMap<usize, String>,
    second: BTreeMap<usize, String>,
}

impl Ids {
    pub fn add(&mut self, team: usize, id: &str) {
        if !is_blank(id) && self.first.entry(team).or_insert_with(|| id.to_owned()) != id {
            self.second.entry(team).or_insert_with(|| id.to_owned());
        }
    }

    /// The first id of a team, if this is another.
    pub fn other_than(&self, team: usize, id: &str) -> Option<&str> {
        self.first
            .get(&team)
            .map(String::as_str)
            .filter(|&first| first != id && !is_blank(id))
    }

    pub fn note(&self, teams: &Teams, account: &mut Account) {
        for (&team, second) in self.second.iter().take(MOST_NOTES) {
            let [name, first, second] = [&teams[team], &self.first[&team], second].map(quoted);
            let fact = format!("{name} has two ids, {first} and {second}, but is read as one team");
            account.note(format!("{fact}; to keep them apart, take the teams from the ids"));
        }
    }
}
