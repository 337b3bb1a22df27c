//! A checker's verdict, in words and as a file.

use std::io::{self, Write};
use std::path::PathBuf;

use matchplay::printable;

use crate::Result;
use crate::files::Files;
use crate::judge::Fault;

/// `Ok` if the output is accepted.
pub type Verdict = Result<(), Fault>;

/// The file for a verdict.
pub struct Report {
    pub path: PathBuf,
    pub is_xml: bool,
}

impl Report {
    pub fn write(&self, verdict: &Verdict, files: &mut Files) -> Result<()> {
        let write = if self.is_xml { write_xml } else { write_text };
        files.claim(&self.path)?.write(|out| Ok(write(verdict, out)?))
    }
}

pub fn describe(verdict: &Verdict) -> String {
    match verdict {
        Ok(()) => "accepted".into(),
        Err(fault) => fault.to_string(),
    }
}

fn write_text(verdict: &Verdict, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", printable(&describe(verdict)))
}

/// What testlib writes for `-appes`. Even its spacing is kept, in case a reader is no XML parser.
fn write_xml(verdict: &Verdict, out: &mut dyn Write) -> io::Result<()> {
    let outcome = match verdict {
        Ok(()) => "accepted",
        Err(Fault::WrongAnswer(_)) => "wrong-answer",
        Err(Fault::Presentation(_)) => "presentation-error",
        Err(Fault::Failure(_)) => "fail",
    };
    write!(out, r#"<?xml version="1.0" encoding="windows-1251"?>"#)?;
    write!(out, r#"<result outcome = "{outcome}">"#)?;
    // The file is all ASCII, so that the declared encoding garbles nothing.
    for mark in quick_xml::escape::escape(printable(&describe(verdict))).chars() {
        if mark.is_ascii() {
            write!(out, "{mark}")?;
        } else {
            write!(out, "&#{};", u32::from(mark))?;
        }
    }
    writeln!(out, "</result>")
}
