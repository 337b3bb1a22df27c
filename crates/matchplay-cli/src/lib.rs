//! The `matchplay` command as a function, so that the Python package can offer it too.
//!
//! The command line is the stable interface. This crate's Rust API may change in any release.

mod commands;
mod destination;
mod exports;
mod files;
mod flags;
pub mod judge;
mod memory;
mod messages;
mod outcome;
mod progress;
mod session;
mod signals;
mod staging;
mod stdout;
mod watchdog;

use std::ffi::OsString;
use std::io::ErrorKind;

use clap::Parser;
use matchplay::{Failure, FailureKind};

use crate::commands::{Cli, status_of_failure};
pub use crate::files::Files;
pub use crate::memory::Allocator;
use crate::messages::{spelt, tell, unwritable};
use crate::outcome::{Result, status};

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    signals::survive_file_size_limit();
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    memory::guarding(status_of_failure(&arguments), || {
        watchdog::watching(|| run_command(&arguments))
    })
}

fn run_command(arguments: &[OsString]) -> u8 {
    let outcome = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.run(),
        Err(usage) if usage.use_stderr() => {
            let _ = usage.print();
            Ok(status_of_failure(arguments))
        }
        Err(help) => help.print().map(|()| status::ANSWERED).map_err(unwritable),
    };
    outcome.unwrap_or_else(|failure| report(&failure))
}

/// Tells the user of a failure, and returns its exit status.
fn report(failure: &Failure) -> u8 {
    match failure.kind() {
        FailureKind::Io(ErrorKind::BrokenPipe) => status::ANSWERED,
        FailureKind::Stopped => {
            tell("stopped", &format!("{failure} before the answer was known"));
            status::STOPPED
        }
        _ => {
            tell("error", &spelt(&failure.message()));
            status::BAD_INPUT
        }
    }
}
