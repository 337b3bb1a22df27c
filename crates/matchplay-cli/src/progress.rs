//! A progress bar on standard error, if that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crossterm::cursor::MoveToColumn;
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType};
use indicatif::{ProgressBar, ProgressStyle};
use matchplay::Control;

/// Work that ends sooner never shows a bar.
const DELAY: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

/// Runs `work`, and shows what it reports to `control`.
pub fn showing<T>(control: &Control, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    thread::scope(|scope| {
        let (_running, ended) = channel();
        // If no thread can be had, the work runs without a bar.
        let _ = thread::Builder::new().spawn_scoped(scope, move || draw(control, &ended));
        work()
    })
}

/// Draws a bar until the sender of `ended` is dropped.
fn draw(control: &Control, ended: &Receiver<()>) {
    let runs_after = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !runs_after(DELAY) {
        return;
    }
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%  {elapsed} gone, about {eta} left");
    let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    while runs_after(REFRESH) {
        let progress = control.progress();
        bar.set_length(progress.total.max(1));
        bar.set_position(progress.done);
        bar.set_message(progress.task);
    }
    bar.finish_and_clear();
}

/// Clears the line of any bar, in a run that is ended before its work is.
pub fn erase() {
    if io::stderr().is_terminal() {
        let _ = execute!(io::stderr(), MoveToColumn(0), Clear(ClearType::CurrentLine));
    }
}
