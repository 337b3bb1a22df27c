//! The `matchplay` command as a function, so that the Python package can offer it too.
//!
//! The command line is the stable interface. This crate's Rust API may change in any release.

mod commands;
mod files;
mod flags;
mod interrupt;
mod rationing;
mod session;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};

use clap::Parser;
use matchplay_io::{Error, printable};

use crate::commands::Cli;

/// Exit statuses.
mod status {
    pub const ANSWERED: u8 = 0;
    pub const REJECTED: u8 = 1;
    pub const BAD_INPUT: u8 = 2;
    pub const STOPPED: u8 = 3;
}

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    rationing::turn_signals_into_errors();
    let outcome = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli.run(),
        Err(usage) if usage.use_stderr() => {
            let _ = usage.print();
            Ok(status::BAD_INPUT)
        }
        Err(help) => help.print().map(|()| status::ANSWERED).map_err(Error::unwritable),
    };
    outcome.unwrap_or_else(|error| match error {
        Error::File { source, .. } if source.kind() == ErrorKind::BrokenPipe => status::ANSWERED,
        Error::Solver { source, .. } if source.is_stop() => {
            tell("stopped", format_args!("{source} before the answer was known"));
            status::STOPPED
        }
        error => {
            tell("error", error);
            status::BAD_INPUT
        }
    })
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
fn tell(heading: &str, message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{heading}: {}", printable(&message.to_string()));
}

/// Tells the user what a reader decided or dropped.
fn note(text: &str) {
    tell("note", text);
}
