//! One run of a command: its threads, files and clock. Each question goes to [`Session::answer`].

use std::io::{self, BufWriter, ErrorKind, Write};
use std::time::Instant;

use matchplay::ask::{Answer, Question, Style};
use matchplay::show::{Drawable, Show};
use matchplay::{Control, Error, FailureKind};

use crate::destination::BUFFER_BYTES;
use crate::exports::{Exports, Wanted};
use crate::files::Files;
use crate::flags::{Output, Resources};
use crate::messages::{as_flag, pass_on, tell, unwritable};
use crate::{Result, progress, staging, status, stdout, watchdog};

pub struct Session {
    pub control: Control,
    pub files: Files,
    output: Output,
    exports: Exports,
    /// When the reading of the present instance began.
    began: Instant,
    /// False once a limit has cut an answer short.
    is_complete: bool,
}

impl Session {
    /// Runs `command` on a pool of the size asked for, and flushes what it prints, even if it then fails. Returns the
    /// exit status.
    pub fn run(
        resources: Resources,
        output: Output,
        command: impl FnOnce(&mut Self) -> Result<()> + Send,
    ) -> Result<u8> {
        let mut control = Control::new().with_vector_level(resources.vectors.into());
        if let Some(limit) = resources.time_limit.duration {
            control = control.with_time_limit(limit);
        }
        watchdog::enforce(&control);
        let pool = resources.threads.pool()?;
        let mut session = Self {
            control,
            files: Files::default(),
            output,
            exports: Exports::default(),
            began: Instant::now(),
            is_complete: true,
        };
        let outcome = pool.install(|| command(&mut session));
        if let Err(failure) = &outcome
            && (failure.kind() == FailureKind::Stopped || !session.is_complete)
        {
            for path in staging::unwritten() {
                tell("note", &format!("{} is not written", path.display()));
            }
        }
        let flushed = stdout::lock().flush().map_err(unwritable);
        // A script must see Ctrl-C, even if the answer was complete in spite of it.
        let stop = session.control.check().err();
        let stop = stop.filter(|stop| !session.is_complete || *stop == Error::Cancelled);
        match (outcome.and(flushed), stop) {
            (Ok(()), None) => Ok(status::ANSWERED),
            (Err(failure), None) => Err(failure),
            // Ctrl-C ends the reader of a pipe too, which must not hide the stop.
            (Err(failure), Some(_)) if failure.kind() != FailureKind::Io(ErrorKind::BrokenPipe) => Err(failure),
            (_, Some(stop)) => {
                tell("stopped", &stop.to_string());
                Ok(status::STOPPED)
            }
        }
    }

    /// Checks the files that the answer is to be written to.
    pub fn export(&mut self, wanted: Wanted) -> Result<()> {
        self.exports = Exports::new(wanted, &mut self.files)?;
        Ok(())
    }

    /// Runs a solver: Ctrl-C cancels it, and a terminal shows its progress.
    pub fn solve<T>(&self, solver: impl FnOnce(&Control) -> Result<T>) -> Result<T> {
        let control = &self.control;
        progress::showing(control, || watchdog::patiently(|| solver(control)))
    }

    /// Asks a question, writes the files that are wanted, and prints the answer.
    pub fn answer<Q>(&mut self, question: &Q, subject: &Q::Subject) -> Result<()>
    where
        Q: Question<Subject: Drawable, Answer: Show>,
    {
        self.exports.check(subject)?;
        pass_on(question.forecast(subject, &self.control).as_slice());
        let asked = Instant::now();
        let answer = self.solve(|control| question.ask(subject, control))?;
        let mut style = self.style();
        if self.output.timing {
            style = style.with_times(asked - self.began, asked.elapsed());
        }
        let listed = self.exports.write_lists(&answer);
        if answer.is_complete() {
            // The files come first, so that a failure prints nothing.
            listed?;
            self.write_drawings(&answer)?;
            self.print_in(&style, &answer, &mut *stdout::lock())?;
        } else {
            // What was found is printed whatever becomes of the files, and drawn even if nobody reads it.
            self.is_complete = false;
            let printed = self.print_findings(&style, &answer);
            // The watchdog may end the run while it draws, which would hide this failure.
            listed?;
            self.write_drawings(&answer)?;
            printed?;
        }
        self.began = Instant::now();
        Ok(())
    }

    fn write_drawings(&mut self, answer: &impl Show) -> Result<()> {
        let report = match answer.report() {
            Some(report) if self.exports.wants_report() => Some(self.solve(|control| report.with_reasons(control))?),
            _ => None,
        };
        self.exports.write_drawings(answer, report)
    }

    /// Prints what a stopped solver had found. It may have taken hours, so it is not cut short while it is being read.
    fn print_findings(&self, style: &Style, answer: &impl Show) -> Result<()> {
        watchdog::postpone();
        let mut shared = stdout::lock();
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, Postponing(&mut *shared));
        self.print_in(style, answer, &mut out)?;
        out.flush().map_err(unwritable)
    }

    /// Prints an answer as JSON or as text.
    pub fn print(&self, answer: &impl Show) -> Result<()> {
        self.print_in(&self.style(), answer, &mut *stdout::lock())
    }

    fn style(&self) -> Style {
        Style::new().with_summary(self.output.summary).with_spelling(as_flag)
    }

    fn print_in(&self, style: &Style, answer: &impl Show, out: &mut dyn Write) -> Result<()> {
        let printed = if self.output.json {
            answer.write_json(style, out)
        } else {
            answer.write_text(style, out)
        };
        printed.map_err(unwritable)
    }
}

/// Keeps the watchdog off for as long as the bytes are taken.
struct Postponing<W>(W);

impl<W: Write> Write for Postponing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        /// A page of a pipe, so that a slow reader shows progress too.
        const MOST_BYTES: usize = 1 << 12;
        let written = self.0.write(&bytes[..bytes.len().min(MOST_BYTES)])?;
        self.0.flush()?;
        watchdog::postpone();
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
