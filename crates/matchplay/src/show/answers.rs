//! Which text, picture and report each answer has.

use std::io::{self, Write};

use matchplay_core::Draw;

use super::picture::{Picture, Scene};
use super::report::{Report, Topic};
use super::{Show, scenes, sheet, text};
use crate::ask::{
    Answer, BestAnswer, CountAnswer, CountPartAnswer, DmpermAnswer, DrawAnswer, ExplainAnswer, FixAnswer, HintAnswer,
    MatchingAnswer, OddsAnswer, PairingsAnswer, ReviewAnswer, Ruling, StartsAnswer, Style, UpsetsAnswer, WinnersAnswer,
};
use crate::failure::Result;
use crate::league::Teams;
use crate::message::printable;

/// Writes the text of an answer, and then the times if the style has any.
fn write<A>(
    text: fn(&A, &Style, &mut dyn Write) -> io::Result<()>,
    answer: &A,
    style: &Style,
    out: &mut dyn Write,
) -> Result<()> {
    text(answer, style, out)?;
    if let Some(seconds) = style.seconds {
        writeln!(out, "Read in {:.3} s, solved in {:.3} s.", seconds.read, seconds.solve)?;
    }
    Ok(())
}

fn draw_list(teams: &Teams, draw: &Draw) -> String {
    let bye = if teams.get("bye").is_some() { "-" } else { "bye" };
    let names = draw.places().iter().map(|place| place.map_or(bye, |team| &teams[team]));
    names.flat_map(|name| [name, "\n"]).collect()
}

impl Show for StartsAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::geography::starts, self, style, out)
    }

    fn picture(&self) -> Option<Picture<'_>> {
        Some(Picture(Scene::Decomposition(&self.0)))
    }

    fn to_csv(&self) -> Result<Option<String>> {
        sheet::of_starts(self).map(Some)
    }
}

impl Show for HintAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::geography::hint, self, style, out)
    }
}

impl Show for ReviewAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::geography::review, self, style, out)
    }
}

impl Show for ExplainAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::explain::explanation, self, style, out)
    }

    fn picture(&self) -> Option<Picture<'_>> {
        Some(Picture(Scene::Explanation(self)))
    }
}

impl Show for MatchingAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::matching::decomposition, self, style, out)
    }

    fn picture(&self) -> Option<Picture<'_>> {
        Some(Picture(match self.structure() {
            Some(structure) => Scene::Structure(&self.solved, structure),
            None => Scene::Decomposition(&self.solved),
        }))
    }
}

impl Show for DmpermAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::dmperm::block_form, self, style, out)
    }

    fn picture(&self) -> Option<Picture<'_>> {
        Some(Picture(Scene::BlockForm(self)))
    }
}

impl Show for FixAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::knockout::fix, self, style, out)
    }

    fn picture(&self) -> Option<Picture<'_>> {
        scenes::of_fix(self)
    }

    fn draw_list(&self) -> Option<String> {
        Some(draw_list(self.league().teams(), &self.bracket()?.draw()))
    }
}

impl Show for WinnersAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::knockout::winners, self, style, out)
    }

    fn report(&self) -> Option<Report<'_>> {
        Some(Report::new(Topic::Winners(self)))
    }

    fn to_csv(&self) -> Result<Option<String>> {
        sheet::of_winners(self).map(Some)
    }
}

impl Show for CountAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::odds::count, self, style, out)
    }

    fn report(&self) -> Option<Report<'_>> {
        Some(Report::new(Topic::Count(self)))
    }
}

/// A part says nothing to a person, so its text is its JSON.
impl Show for CountPartAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        self.write_json(style, out)
    }
}

impl Show for OddsAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::odds::odds, self, style, out)
    }

    fn picture(&self) -> Option<Picture<'_>> {
        scenes::of_odds(self)
    }

    fn report(&self) -> Option<Report<'_>> {
        Some(Report::new(Topic::Odds(self)))
    }

    fn to_csv(&self) -> Result<Option<String>> {
        sheet::of_odds(self).map(Some)
    }

    fn draw_list(&self) -> Option<String> {
        Some(draw_list(self.league().teams(), self.draw()?))
    }
}

impl Show for BestAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::odds::best, self, style, out)
    }

    fn picture(&self) -> Option<Picture<'_>> {
        Some(scenes::of_best(self))
    }

    fn draw_list(&self) -> Option<String> {
        Some(draw_list(self.league().teams(), &self.found().draw))
    }
}

impl Show for UpsetsAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::knockout::upsets, self, style, out)
    }

    fn picture(&self) -> Option<Picture<'_>> {
        scenes::of_upsets(self)
    }

    fn to_csv(&self) -> Result<Option<String>> {
        sheet::of_upsets(self).map(Some)
    }

    fn draw_list(&self) -> Option<String> {
        let [only] = self.teams() else { return None };
        let own = only.bracket()?.draw();
        Some(draw_list(self.league().teams(), self.draw().unwrap_or(&own)))
    }
}

impl Show for DrawAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::draw::draw, self, style, out)
    }

    fn picture(&self) -> Option<Picture<'_>> {
        Some(scenes::of_draw(self, &[]))
    }

    fn draw_list(&self) -> Option<String> {
        Some(draw_list(self.event().teams(), self.draw()))
    }

    fn to_csv(&self) -> Result<Option<String>> {
        sheet::of_draw(self.event(), self.draw()).map(Some)
    }
}

impl Show for PairingsAnswer {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        write(text::draw::pairings, self, style, out)
    }

    fn picture(&self) -> Option<Picture<'_>> {
        Some(Picture(Scene::Pairings(self)))
    }
}

impl Show for Ruling {
    fn write_text(&self, style: &Style, out: &mut dyn Write) -> Result<()> {
        let word = if self.is_accepted() { "Accepted" } else { "Rejected" };
        Ok(writeln!(
            out,
            "{word}: {}.",
            printable(&style.spelling.of(&self.reason()))
        )?)
    }
}
