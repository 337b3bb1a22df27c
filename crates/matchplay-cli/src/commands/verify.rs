//! `matchplay verify`.

use std::io::ErrorKind;
use std::path::PathBuf;

use clap::Args;
use matchplay::FailureKind;
use matchplay::ask::{Ruling, Saved, Verify};
use matchplay::read::{Format, Options};

use crate::flags::{
    BoardFlags, FieldFlags, GraphFlags, Output, Resources, ResultFlags, SourceFlags, Threads, TimeLimit, UndecidedFlag,
    one_of,
};
use crate::session::Session;
use crate::{Result, status};

#[derive(Args)]
pub struct Command {
    /// The input that was solved; - for standard input
    file: PathBuf,
    /// The saved answer; - for standard input
    answer: PathBuf,
    /// Accept only an answer that was made with exactly the flags below
    #[arg(long)]
    strict: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    time_limit: TimeLimit,
    #[command(flatten)]
    question: QuestionFlags,
}

#[derive(Args)]
#[command(next_help_heading = "The question (the answer must have been made with each of these that is given)")]
struct QuestionFlags {
    /// The input's format
    #[arg(long, value_name = "NAME")]
    #[arg(value_parser = one_of([Format::OF_INSTANCES, Format::OF_RESULTS].concat(), Format::name))]
    format: Option<Format>,
    /// The columns of an edge list or a match list
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    columns: Vec<String>,
    #[command(flatten)]
    graph: GraphFlags,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    results: ResultFlags,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    field: FieldFlags,
    #[command(flatten)]
    rule: UndecidedFlag,
    /// The draw in which upsets were counted
    #[arg(long, value_name = "FILE")]
    draw: Option<String>,
}

impl Command {
    pub fn run(self) -> Result<u8> {
        let resources = Resources {
            threads: self.threads,
            time_limit: self.time_limit,
            ..Resources::default()
        };
        let output = Output {
            json: self.json,
            ..Output::default()
        };
        let mut is_accepted = false;
        let printed = Session::run(resources, output, |session| {
            let rulings = self.check(session)?;
            is_accepted = rulings.iter().all(Ruling::is_accepted);
            rulings.iter().try_for_each(|ruling| session.print(ruling))
        });
        match printed {
            // A closed pipe is no error, but it must not turn a rejection into success.
            Err(failure) if failure.kind() != FailureKind::Io(ErrorKind::BrokenPipe) => Err(failure),
            _ if is_accepted => Ok(status::ANSWERED),
            _ => Ok(status::REJECTED),
        }
    }

    fn check(&self, session: &mut Session) -> Result<Vec<Ruling>> {
        let question = &self.question;
        let options = Options::new()
            .with_format(question.format)
            .with_columns(&question.columns);
        let options = question.board.add_to(question.graph.add_to(options));
        let options = question.source.add_to(question.results.add_to(options));
        let rules = question.field.rules(&mut session.files, question.source.encoding())?;
        let mut verify = Verify::new()
            .with_reading(options)
            .with_rules(rules.with_undecided(question.rule.undecided))
            .with_strict(self.strict);
        if let Some(draw) = &question.draw {
            verify = verify.with_draw(session.files.team_list("--draw", draw, question.source.encoding())?);
        }
        let saved = Saved::read(session.files.open(&self.answer)?)?;
        let input = session.files.open(&self.file)?;
        session.control.check()?;
        verify.check(input, &saved)
    }
}
