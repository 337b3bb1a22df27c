//! The flags that say how to read a file, in groups for the commands that have a use for them.

use clap::Args;
use matchplay::read::Options;

/// For any file.
#[derive(Args)]
pub struct SourceFlags {
    /// The text's encoding, such as windows-1251, gbk or utf-16le [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The sheet of a workbook [default: the only one]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

#[derive(Args)]
pub struct BoardFlags {
    /// The file is a board, and these marks are its open cells
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true)]
    open: Option<String>,
    /// The file is a board, and these marks are its blocked cells
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true)]
    blocked_marks: Option<String>,
}

#[derive(Args)]
pub struct GraphFlags {
    /// An edge list's two columns, or a matrix's rows and columns, are two sides
    #[arg(long)]
    bipartite: bool,
    /// A square matrix is a graph's adjacency matrix
    #[arg(long)]
    adjacency: bool,
    /// Count a matrix's stored zeros as entries
    #[arg(long)]
    keep_zeros: bool,
}

#[derive(Args)]
pub struct ResultFlags {
    /// A rating list's column of teams
    #[arg(long, value_name = "NAME")]
    team_column: Option<String>,
    /// A rating list's column of ratings
    #[arg(long, value_name = "NAME")]
    rating_column: Option<String>,
    /// Keep the rows from this day, month or year on, such as 2024-03-31
    #[arg(long, value_name = "DATE")]
    since: Option<String>,
    /// Keep the rows up to the end of this day, month or year
    #[arg(long, value_name = "DATE")]
    until: Option<String>,
    /// Keep the rows with this value; repeat it for other columns, or for other values of one
    #[arg(long = "where", value_name = "COLUMN=VALUE", value_parser = selection)]
    selections: Vec<Selection>,
}

#[derive(Clone)]
struct Selection {
    column: String,
    value: String,
}

fn selection(text: &str) -> Result<Selection, &'static str> {
    let (column, value) = text
        .split_once('=')
        .ok_or("expected a column and a value, such as Season=2024")?;
    Ok(Selection {
        column: column.to_owned(),
        value: value.to_owned(),
    })
}

/// Sets an option if its flag is given.
fn with(options: Options, flag: &Option<String>, set: fn(Options, String) -> Options) -> Options {
    flag.iter().cloned().fold(options, set)
}

impl SourceFlags {
    pub fn encoding(&self) -> Option<&str> {
        self.encoding.as_deref()
    }

    pub fn add_to(&self, options: Options) -> Options {
        let options = with(options, &self.encoding, Options::with_encoding);
        with(options, &self.sheet, Options::with_sheet)
    }
}

impl BoardFlags {
    pub fn add_to(&self, options: Options) -> Options {
        let options = with(options, &self.open, Options::with_open);
        with(options, &self.blocked_marks, Options::with_blocked_marks)
    }
}

impl GraphFlags {
    pub fn add_to(&self, options: Options) -> Options {
        options
            .with_bipartite(self.bipartite)
            .with_adjacency(self.adjacency)
            .with_keep_zeros(self.keep_zeros)
    }
}

impl ResultFlags {
    pub fn add_to(&self, mut options: Options) -> Options {
        options = with(options, &self.team_column, Options::with_team_column);
        options = with(options, &self.rating_column, Options::with_rating_column);
        options = with(options, &self.since, Options::with_since);
        options = with(options, &self.until, Options::with_until);
        for Selection { column, value } in &self.selections {
            options = options.with_where(column, value);
        }
        options
    }
}
