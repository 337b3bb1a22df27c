//! One self-contained HTML page for an answer about all teams.

pub(crate) mod page;
pub(crate) mod topics;

use std::io::Write;

use askama::Template;
use matchplay_core::Control;

use self::page::safe;
use crate::ask::{CountAnswer, OddsAnswer, Question, Winners, WinnersAnswer};
use crate::failure::Result;

/// Up to this many teams, the search for each team's bracket or reason is short beside the count.
const MOST_EXPLAINED: usize = 48;

/// A page with a sortable table of teams. It needs no network, and names no file and no setting.
#[derive(Clone, Debug)]
pub struct Report<'a> {
    topic: Topic<'a>,
    /// For a count, who can win and how.
    reasons: Option<WinnersAnswer>,
    title: Option<String>,
    source: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Topic<'a> {
    Winners(&'a WinnersAnswer),
    Count(&'a CountAnswer),
    Odds(&'a OddsAnswer),
}

impl<'a> Report<'a> {
    pub(super) fn new(topic: Topic<'a>) -> Self {
        Self {
            topic,
            reasons: None,
            title: None,
            source: None,
        }
    }

    /// Gives the page of a count of up to 48 teams a bracket or a reason for each, at the cost of asking [`Winners`].
    /// Other pages have them already, or have no place for them.
    pub fn with_reasons(mut self, control: &Control) -> Result<Self> {
        if let Topic::Count(count) = self.topic
            && count.teams().len() <= MOST_EXPLAINED
        {
            self.reasons = Some(Winners::new().ask(count.league(), control)?);
        }
        Ok(self)
    }

    /// Gives the page this headline; `None` is its own.
    #[must_use]
    pub fn with_title(mut self, title: impl Into<Option<String>>) -> Self {
        self.title = title.into();
        self
    }

    /// Credits this source of the data at the foot of the page.
    #[must_use]
    pub fn with_source(mut self, source: impl Into<Option<String>>) -> Self {
        self.source = source.into();
        self
    }

    /// Writes the page.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let mut page = match self.topic {
            Topic::Winners(answer) => topics::with_brackets(topics::winners(answer), answer),
            Topic::Count(answer) => topics::count(answer, self.reasons.as_ref()),
            Topic::Odds(answer) => topics::with_draw(topics::odds(answer), answer)?,
        };
        if let Some(title) = &self.title {
            page.title = safe(title);
        }
        page.source = self.source.as_deref().map(safe);
        Ok(page.write_into(out)?)
    }

    /// The page as a string.
    pub fn to_html(&self) -> Result<String> {
        super::buffer::to_string(|out| self.write(out))
    }
}
