//! The game on a full screen. This file takes the keys, and `draw` shows their effect.

mod draw;

use std::io::{self, Write};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use matchplay::unstable::Duel;
use matchplay::{Arena, Board, Cell, Control, Place};

use crate::messages::unwritable;
use crate::{Result, signals, watchdog};

/// While no key is pressed, signals are looked for this often.
const POLL_INTERVAL: Duration = Duration::from_millis(100);
const TOP_LEFT: Cell = Cell::new(0, 0);

/// Holds the terminal, and gives it back when dropped, even in a panic.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        // Made at once, so that raw mode ends even if the next step fails.
        let screen = Self;
        watchdog::mind_terminal(Some(Self::leave));
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    fn leave() {
        let plain = SetAttribute(Attribute::Reset);
        let _ = execute!(io::stdout(), plain, cursor::Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        Self::leave();
        // The game is over, which is all that the signal asks.
        signals::forget_termination();
        watchdog::mind_terminal(None);
    }
}

struct View<'a> {
    board: &'a Board,
    duel: Duel,
    /// Where the token would be put down.
    cursor: Cell,
    /// The top left cell on the screen.
    corner: Cell,
    /// The winning moves in order, if they were asked for since the last move.
    hints: Vec<Place>,
    /// Whether each cell points to its partner in the winner's pairing.
    shows_pairs: bool,
    /// The reply to the last key.
    message: String,
}

/// Ctrl-C cancels `control`, whether it comes as a key or as a signal.
pub fn play(board: &Board, duel: Duel, control: &Control) -> Result<()> {
    let mut view = View::new(board, duel);
    watchdog::patiently(|| view.run(control)).map_err(unwritable)?;
    print_ending(&view.duel).map_err(unwritable)
}

/// Leaves the result and the review on the ordinary screen.
fn print_ending(duel: &Duel) -> io::Result<()> {
    let mut out = io::stdout();
    if duel.game.is_over() {
        writeln!(out, "{}", duel.prompt())?;
    }
    for line in duel.review() {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn is_ctrl_c(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

fn is_quit(key: KeyEvent) -> bool {
    match key.code {
        KeyCode::Char('q') | KeyCode::Esc => true,
        KeyCode::Char('d') => key.modifiers.contains(KeyModifiers::CONTROL),
        _ => false,
    }
}

impl<'a> View<'a> {
    fn new(board: &'a Board, duel: Duel) -> Self {
        Self {
            board,
            duel,
            cursor: board.vertices().next().unwrap_or(TOP_LEFT),
            corner: TOP_LEFT,
            hints: Vec::new(),
            shows_pairs: false,
            message: String::new(),
        }
    }

    /// Takes keys until the person quits or a signal comes.
    fn run(&mut self, control: &Control) -> io::Result<()> {
        let _screen = Screen::enter()?;
        self.draw()?;
        while !signals::is_terminating() && control.check().is_ok() {
            if !event::poll(POLL_INTERVAL)? {
                continue;
            }
            if let Event::Key(key) = event::read()?
                && key.kind != KeyEventKind::Release
            {
                if is_ctrl_c(key) {
                    control.cancel();
                    break;
                }
                if is_quit(key) {
                    break;
                }
                self.press(key.code);
            }
            // After any event, since it may be a change of size.
            self.draw()?;
        }
        Ok(())
    }

    fn is_placing(&self) -> bool {
        self.duel.game.token().is_none()
    }

    /// The cell that the arrows move from: the token's, or before there is one, the cursor's.
    fn focus(&self) -> Cell {
        self.duel.game.token().and_then(Place::cell).unwrap_or(self.cursor)
    }

    fn press(&mut self, key: KeyCode) {
        self.message.clear();
        let Cell { row, column } = self.focus();
        // A step off the top or the left wraps around to a cell that is far outside the board.
        match key {
            KeyCode::Up => self.step_to(Cell::new(row.wrapping_sub(1), column)),
            KeyCode::Down => self.step_to(Cell::new(row + 1, column)),
            KeyCode::Left => self.step_to(Cell::new(row, column.wrapping_sub(1))),
            KeyCode::Right => self.step_to(Cell::new(row, column + 1)),
            KeyCode::Enter | KeyCode::Char(' ') if self.is_placing() => self.play_at(self.cursor),
            KeyCode::Char('u') | KeyCode::Backspace => self.undo(),
            KeyCode::Char('h' | '?') => self.hint(),
            KeyCode::Char('p') => self.toggle_pairs(),
            _ => {}
        }
    }

    /// Moves the token, or before there is one, the cursor.
    fn step_to(&mut self, target: Cell) {
        if !self.is_placing() {
            self.play_at(target);
        } else if target.row < self.board.rows() && target.column < self.board.columns() {
            self.cursor = target;
        }
    }

    fn play_at(&mut self, target: Cell) {
        if self.duel.game.is_over() {
            return;
        }
        match self.duel.play(target.into()) {
            Ok(()) => self.hints.clear(),
            Err(reason) => self.message = format!("Not there: {reason}."),
        }
    }

    fn undo(&mut self) {
        self.hints.clear();
        self.message = self.duel.undo().into();
    }

    /// The pairs and the hints take turns, since a hint would hide the arrow of its cell.
    fn toggle_pairs(&mut self) {
        self.shows_pairs = !self.shows_pairs;
        self.hints.clear();
    }

    fn hint(&mut self) {
        self.shows_pairs = false;
        match self.duel.hint() {
            Ok((winning_moves, sentence)) => {
                debug_assert!(winning_moves.is_sorted());
                self.hints = winning_moves;
                self.message = sentence;
            }
            Err(failure) => {
                self.hints.clear();
                self.message = failure.to_string();
            }
        }
    }
}
