//! `matchplay judge`.

mod check;
mod convention;
mod report;
mod validate;

use std::ffi::OsString;
use std::io;

use clap::Subcommand;

use self::convention::testlib;
use crate::flags::{Output, Resources, Threads};
use crate::judge::{self, Problem};
use crate::session::Session;
use crate::{Result, status, stdout};

#[derive(Subcommand)]
pub enum Command {
    /// Standard input to standard output, in a contest's exact format
    Solve {
        /// The contest problem
        problem: Problem,
        #[command(flatten)]
        resources: Resources,
    },
    /// An output checker that accepts any valid output
    ///
    /// With testlib's conventions, the files are INPUT OUTPUT ANSWER [REPORT [-appes]], and the exit status is 0 for
    /// accepted, 1 for a wrong answer, 2 for a presentation error or a missing output, and 3 for a checker failure or
    /// a wrong call.
    Check(check::Command),
    /// An input validator that holds standard input to the statement's layout and limits
    ///
    /// With testlib's conventions, the exit status is 0 for a valid input, and 3 for an invalid one or a wrong call.
    Validate(validate::Command),
}

impl Command {
    pub fn run(self) -> Result<u8> {
        match self {
            Self::Solve { problem, resources } => Session::run(resources, Output::default(), |session| {
                let input = io::stdin().lock();
                judge::solve(
                    problem,
                    "standard input",
                    input,
                    &mut stdout::Answers::default(),
                    &session.control,
                )
            }),
            Self::Check(command) => Ok(with_threads(|| command.run())),
            Self::Validate(command) => Ok(with_threads(|| command.run())),
        }
    }
}

/// Runs a checker or a validator, and returns its exit status.
fn with_threads(judge: impl FnOnce() -> u8 + Send) -> u8 {
    match Threads::default().pool() {
        Ok(pool) => pool.install(judge),
        // A judge's sandbox may allow no thread. Rayon can make do with the present one.
        Err(_) => {
            let _ = rayon::ThreadPoolBuilder::new()
                .num_threads(1)
                .use_current_thread()
                .build_global();
            judge()
        }
    }
}

/// The exit status for a command line that does not parse, or finds no memory. The program's name comes first.
///
/// A judging system would take the usual status for a presentation error, and blame the contestant.
pub fn status_of_failure(arguments: &[OsString]) -> u8 {
    match arguments {
        [_, command, action, ..] if command == "judge" && (action == "check" || action == "validate") => {
            testlib::FAILURE
        }
        _ => status::BAD_INPUT,
    }
}
