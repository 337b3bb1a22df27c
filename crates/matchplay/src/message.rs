//! Sentences for people. A setting that one mentions stays data, so each front end spells it in its own terms.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::sync::Arc;

/// Something that a user can set: a method in Rust, a flag of the command, a keyword in Python.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// The format of a file.
    Format,
    /// The columns of an edge list or a match list.
    Columns,
    /// Whether a matrix's stored zeros are entries.
    KeepZeros,
    /// A rating list's column of teams.
    TeamColumn,
    /// Its column of ratings.
    RatingColumn,
    /// The field.
    Teams,
    /// How many of the best teams play.
    Top,
    /// How many matches a team must have played.
    MinMatches,
    /// The seeds.
    Seeds,
    /// The rule for pairs that are level or never met.
    Undecided,
    /// The lead in rating that means odds of ten to one.
    Scale,
    /// Whether an audit is exact even where that takes long.
    Exact,
    /// Whether an answer has its proof.
    Certificate,
    /// The answer as JSON.
    Json,
    /// The draw of an answer as a file.
    SaveDraw,
    /// The encoding of a text.
    Encoding,
    /// The marks of a board's open cells.
    Open,
    /// Those of its blocked cells.
    BlockedMarks,
    /// Whether a graph or a matrix has two sides.
    Bipartite,
    /// Whether a square matrix is a graph's adjacency matrix.
    Adjacency,
    /// The sheet of a workbook.
    Sheet,
    /// The first day of the rows that are kept.
    Since,
    /// Their last day.
    Until,
    /// A value that they must have in a column.
    Where,
    /// The entry list.
    Entries,
    /// The pots of the seeds.
    Pots,
    /// A column of the entries whose equal values are kept apart.
    Apart,
    /// The strength of entrants that have no rating or results.
    DefaultRating,
    /// A given draw.
    Draw,
    /// How many random draws an estimate rests on.
    Samples,
    /// The question of the fewest upsets.
    Upsets,
}

impl Setting {
    /// Its name in snake case, such as `min_matches`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Format => "format",
            Self::Columns => "columns",
            Self::KeepZeros => "keep_zeros",
            Self::TeamColumn => "team_column",
            Self::RatingColumn => "rating_column",
            Self::Teams => "teams",
            Self::Top => "top",
            Self::MinMatches => "min_matches",
            Self::Seeds => "seeds",
            Self::Undecided => "undecided",
            Self::Scale => "scale",
            Self::Exact => "exact",
            Self::Certificate => "certificate",
            Self::Json => "json",
            Self::SaveDraw => "save_draw",
            Self::Encoding => "encoding",
            Self::Open => "open",
            Self::BlockedMarks => "blocked_marks",
            Self::Bipartite => "bipartite",
            Self::Adjacency => "adjacency",
            Self::Sheet => "sheet",
            Self::Since => "since",
            Self::Until => "until",
            Self::Where => "where",
            Self::Entries => "entries",
            Self::Pots => "pots",
            Self::Apart => "apart",
            Self::DefaultRating => "default_rating",
            Self::Draw => "draw",
            Self::Samples => "samples",
            Self::Upsets => "upsets",
        }
    }

    /// A mention of this setting with a value.
    pub(crate) fn to(self, value: impl Display) -> Message {
        Message(vec![Piece::Mention {
            setting: self,
            value: Some(value.to_string()),
        }])
    }
}

/// How a front end writes a setting, with the value that a message suggests for it, if there is one.
type Spell = dyn Fn(Setting, Option<&str>) -> String + Send + Sync;

/// A way to spell that can be kept and shared. The default is that for Rust programs.
#[derive(Clone)]
pub(crate) struct Spelling(Arc<Spell>);

impl Spelling {
    pub fn new(spell: impl Fn(Setting, Option<&str>) -> String + Send + Sync + 'static) -> Self {
        Self(Arc::new(spell))
    }

    pub fn of(&self, message: &Message) -> String {
        message.spelt(&*self.0)
    }
}

impl Default for Spelling {
    fn default() -> Self {
        Self::new(as_method)
    }
}

impl fmt::Debug for Spelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Spelling")
    }
}

/// The spelling for Rust programs: the method that sets it.
fn as_method(setting: Setting, value: Option<&str>) -> String {
    match (setting, value) {
        (Setting::Json, _) => "`to_json`".into(),
        (Setting::SaveDraw, _) => "`draw_list`".into(),
        (Setting::Upsets, _) => "`Upsets`".into(),
        (_, Some(value)) => format!("`with_{}({value})`", setting.name()),
        (_, None) => format!("`with_{}`", setting.name()),
    }
}

/// A sentence for a person. It prints with each [`Setting`] as the method that sets it.
///
/// It may quote a user's file, so pass it through [`printable`] on the way to a terminal.
///
/// ```
/// use matchplay::league::{League, Results, Rules};
///
/// let results = Results::from_ratings([("Ash", 1900.0), ("Beech", 1500.0)])?;
/// let message = League::new(&results, &Rules::new().with_min_matches(3)).unwrap_err().message();
/// assert_eq!(message.to_string(), "`with_min_matches` needs a match list");
/// assert_eq!(message.spelt(|setting, _| format!("<{}>", setting.name())), "<min_matches> needs a match list");
/// # Ok::<(), matchplay::Failure>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Piece>);

/// A part of a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Words.
    Text(String),
    /// What a front end spells in its own terms.
    Mention {
        /// The setting that is meant.
        setting: Setting,
        /// What the message suggests for it.
        value: Option<String>,
    },
}

impl Message {
    /// The sentence, with each setting as `spell` writes it. That also gets the value which the sentence suggests for
    /// the setting, if there is one.
    pub fn spelt(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        let mut sentence = String::new();
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => sentence += text,
                Piece::Mention { setting, value } => sentence += &spell(*setting, value.as_deref()),
            }
        }
        sentence
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub(crate) fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelt(as_method))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self(vec![Piece::Mention { setting, value: None }])
    }
}

/// Joins pieces of text, settings and messages into a [`Message`].
macro_rules! message {
    ($($piece:expr),+ $(,)?) => { $crate::Message::default()$(.and($piece))+ };
}
pub(crate) use message;

/// Text that is safe to show in a terminal: control characters and direction overrides appear as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut safe = String::new();
    for mark in text.chars() {
        if is_unprintable(mark) {
            safe.extend(mark.escape_default());
        } else {
            safe.push(mark);
        }
    }
    safe.into()
}

fn is_unprintable(mark: char) -> bool {
    let steers_layout = matches!(mark, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_illegal_in_xml = matches!(mark, '\u{fffe}' | '\u{ffff}');
    mark.is_control() || steers_layout || is_illegal_in_xml
}

/// A piece of the input in quotes, shortened to fit a message.
pub fn quoted(text: &str) -> String {
    const MOST_CHARACTERS: usize = 60;
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

/// The first few of some things, and how many more there are.
pub(crate) fn some_of(things: impl ExactSizeIterator<Item: Display>) -> String {
    const SHOWN: usize = 4;
    let count = things.len();
    let shown: Vec<String> = things.take(SHOWN).map(|thing| thing.to_string()).collect();
    match count - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// "1 move", "2 moves".
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}
