//! PrefLib's orders of preference: complete or not, with or without ties (Mattei and Walsh, "PrefLib: A Library for
//! Preferences", 2013).
//!
//! One alternative beats another if more voters put it first of the two. A voter who ties them, or leaves one out, has
//! no say in that. O(orders · n²).
//!
//! | Since 2022 | Before | |
//! |---|---|---|
//! | `# NUMBER ALTERNATIVES: 3` | `3` | |
//! | `# ALTERNATIVE NAME 1: Ash` | `1,Ash` | for each |
//! | `# NUMBER VOTERS: 7` | `7,7,2` | |
//! | `4: 1,{2,3}` | `4,1,{2,3}` | so many voters have this order |

use std::collections::HashMap;

use matchplay_core::{MAX_TEAMS, bulk};

use super::found::Found;
use crate::failure::{Result, bail};
use crate::league::{CrossTable, Evidence, Teams};
use crate::message::{counted, quoted};
use crate::read::account::Account;
use crate::read::text::{Line, Text, count, is_filler};
use crate::read::title;
use crate::reading::Format;

const ORDERS: [&str; 4] = ["soc", "soi", "toc", "toi"];
/// Far more than there are people, and few enough that no sum overflows.
const MOST_VOTERS: usize = u32::MAX as usize;

#[derive(Default)]
struct Header {
    teams: Teams,
    /// The team of each alternative's number.
    numbers: HashMap<usize, usize>,
    alternatives: Option<usize>,
    voters: Option<usize>,
}

/// For each ordered pair, the voters who prefer its first.
struct Tally<'a> {
    header: &'a Header,
    preferring: Vec<u64>,
    voters: u64,
    has_gaps: bool,
}

pub(super) fn read(text: &Text, account: &mut Account) -> Result<Found> {
    let mut lines = text
        .filled_lines()
        .map(|line| line.with_text(line.text.trim_matches(is_filler)))
        .filter(|line| !line.text.is_empty())
        .peekable();
    let mut header = Header::default();
    if let Some(first) = text.top_lines().find(|line| line.text.starts_with('#')) {
        title::above_header(text, first.number, &[], account);
        while let Some(line) = lines.next_if(|line| line.number < first.number || line.text.starts_with('#')) {
            line.parse(|text| header.read_comment(text))?;
        }
    } else {
        header.read_old(&mut lines)?;
    }
    header.name_the_rest()?;
    let teams = header.teams.count();
    let mut tally = Tally {
        header: &header,
        preferring: bulk::zeroed(teams * teams)?,
        voters: 0,
        has_gaps: false,
    };
    for line in lines.filter(|line| !line.text.starts_with('#')) {
        line.parse(|text| tally.add(text))?;
    }
    let table = tally.finish(account)?;
    Ok(Found {
        format: Format::Preflib,
        teams: header.teams,
        evidence: Evidence::Cross(table),
    })
}

impl Header {
    fn read_comment(&mut self, line: &str) -> Result<()> {
        let Some((key, value)) = line.trim_start_matches(['#', ' ']).split_once(':') else {
            return Ok(());
        };
        let value = value.trim();
        match key.trim().to_ascii_uppercase().as_str() {
            "DATA TYPE" if !ORDERS.contains(&value.to_ascii_lowercase().as_str()) => {
                bail!(
                    "PrefLib's type {} holds no orders; expected soc, soi, toc or toi",
                    quoted(value)
                )
            }
            "NUMBER ALTERNATIVES" => self.alternatives = Some(count(value, "alternatives", MAX_TEAMS)?),
            "NUMBER VOTERS" => self.voters = Some(count(value, "voters", MOST_VOTERS)?),
            key => {
                if let Some(number) = key.strip_prefix("ALTERNATIVE NAME") {
                    self.name(number, value)?;
                }
            }
        }
        Ok(())
    }

    fn read_old<'a>(&mut self, lines: &mut impl Iterator<Item = Line<'a>>) -> Result<()> {
        let mut next = || {
            lines
                .next()
                .ok_or_else(|| crate::Failure::new("the file ends before its orders"))
        };
        let alternatives = next()?.parse(|text| count(text, "alternatives", MAX_TEAMS))?;
        for _ in 0..alternatives {
            next()?.parse(|text| match text.split_once(',') {
                Some((number, name)) => self.name(number, name.trim_matches(is_filler)),
                None => bail!(
                    "expected the number and the name of an alternative, found {}",
                    quoted(text)
                ),
            })?;
        }
        self.alternatives = Some(alternatives);
        self.voters =
            Some(next()?.parse(|text| count(text.split(',').next().unwrap_or("").trim(), "voters", MOST_VOTERS))?);
        Ok(())
    }

    fn name(&mut self, number: &str, name: &str) -> Result<()> {
        let number = count(number.trim(), "an alternative", MAX_TEAMS)?;
        if self.numbers.insert(number, self.teams.add_new(name)?).is_some() {
            bail!("alternative {number} has two names");
        }
        Ok(())
    }

    /// Without names, the alternatives are 1, 2, …
    fn name_the_rest(&mut self) -> Result<()> {
        match (self.alternatives, self.teams.count()) {
            (None, 0) => bail!("expected a line \"# NUMBER ALTERNATIVES: N\""),
            (Some(declared), 0) => (1..=declared)
                .map(|number| number.to_string())
                .try_for_each(|number| self.name(&number, &number)),
            (Some(declared), named) if declared != named => {
                bail!("the header declares {declared} alternatives, and names {named}")
            }
            _ => Ok(()),
        }
    }
}

impl Tally<'_> {
    fn add(&mut self, line: &str) -> Result<()> {
        let (voters, order) = line.split_once([':', ',']).unwrap_or((line, ""));
        let voters = count(voters.trim(), "voters", MOST_VOTERS)? as u64;
        let teams = self.header.teams.count();
        let mut is_ranked = vec![false; teams];
        let mut ranked = Vec::new();
        // Those before this index are preferred to the next.
        let mut above = 0;
        let mut is_in_tie = false;
        for word in order.split(is_filler).filter(|word| !word.is_empty()) {
            if !is_in_tie {
                above = ranked.len();
            }
            is_in_tie = (is_in_tie || word.starts_with('{')) && !word.ends_with('}');
            let number = word.trim_matches(['{', '}']);
            if number.is_empty() {
                continue;
            }
            let Some(&team) = number.parse().ok().and_then(|number| self.header.numbers.get(&number)) else {
                bail!("expected the number of an alternative, found {}", quoted(number));
            };
            if std::mem::replace(&mut is_ranked[team], true) {
                bail!("this order has alternative {number} twice");
            }
            for &better in &ranked[..above] {
                self.preferring[better * teams + team] += voters;
            }
            ranked.push(team);
        }
        if is_in_tie {
            bail!("a tie opens with {{ and is never closed");
        }
        self.voters += voters;
        self.has_gaps |= ranked.len() < teams;
        Ok(())
    }

    fn finish(self, account: &mut Account) -> Result<CrossTable> {
        match self.header.voters {
            Some(declared) if declared as u64 != self.voters => bail!(
                "the header declares {declared} voters, but the orders have {}",
                self.voters
            ),
            _ if self.voters == 0 => bail!("the file holds no orders"),
            _ => {}
        }
        account.detail(format!(
            "each pair goes by the majority of {}",
            counted(self.voters as usize, "voter", "voters")
        ));
        if self.has_gaps {
            account.detail("only those who rank both count");
        }
        let teams = &self.header.teams;
        let mut table = CrossTable::new(teams.count())?;
        for a in 0..teams.count() {
            for b in 0..a {
                let own = self.preferring[a * teams.count() + b];
                let opposite = self.preferring[b * teams.count() + a];
                // A win, a tie or a loss as 1, ½ or 0.
                table.enter(teams, a, b, f64::from(own.cmp(&opposite) as i8 + 1) / 2.0)?;
            }
        }
        Ok(table.completed())
    }
}
