//! A bracket as SVG. All lengths are in pixels.

use std::io::{self, Write};

use super::layout::{Layout, Line};
use super::{BracketPicture, Occupant};
use crate::league::round_name;
use crate::show::palette::{BLUE, GREY, ORANGE};
use crate::show::picture::canvas::Canvas;
use crate::show::picture::caption::{Caption, MARGIN, SMALL_FONT_SIZE, small_width_of};
use crate::show::picture::legend::{self, Legend};
use crate::show::picture::svg::{self, Size, escaped, shortened, width_of};

/// From the headings of the columns to the top of the rows.
const GAP_BELOW_HEADINGS: usize = 6;
const HEADING_HEIGHT: usize = 14;
/// From either end of a line to the text on it.
const INDENT: usize = 6;
/// From a line up to the baseline of the text on it.
const TEXT_LIFT: usize = 6;
/// Between a name and its seed or remark.
const GAP: usize = 4;
const HIGHLIGHT_WIDTH: usize = 4;

struct Drawing<'a> {
    picture: &'a BracketPicture<'a>,
    caption: Caption,
    /// Each team's name as it is shown.
    names: Vec<String>,
    layout: Layout,
}

impl BracketPicture<'_> {
    pub(in crate::show) fn write_svg(&self, canvas: &Canvas, out: &mut dyn Write) -> io::Result<()> {
        let caption = self.caption.on(canvas);
        let names: Vec<String> = self.event.teams().names().map(shortened).collect();
        let widths: Vec<usize> = (0..self.columns.len())
            .map(|round| self.width_of(round, &names))
            .collect();
        let top = caption.height_above() + HEADING_HEIGHT + GAP_BELOW_HEADINGS;
        let drawing = Drawing {
            picture: self,
            caption,
            names,
            layout: Layout::new(&self.draw, &widths, MARGIN, top, canvas.is_upright),
        };
        drawing.write(out)
    }

    fn heading(&self, round: usize) -> String {
        let rounds = self.draw.round_count();
        if round < rounds {
            round_name(round + 1, rounds)
        } else {
            "champion".into()
        }
    }

    /// What follows a name; it is empty for an unseeded team.
    fn seed_label(&self, team: usize) -> String {
        self.event
            .seed_of(team)
            .map_or(String::new(), |seed| format!("[{seed}]"))
    }

    /// What the widest line of a column needs.
    fn width_of(&self, round: usize, names: &[String]) -> usize {
        let of_line = |occupant: &Occupant| {
            let extras = [&self.seed_label(occupant.team), &occupant.remark].map(|extra| small_width_of(extra));
            let plain = width_of(&names[occupant.team]);
            // The favourite's name is bold, and so up to an eighth wider.
            let name = if Some(occupant.team) == self.favourite {
                plain * 9 / 8
            } else {
                plain
            };
            name + extras.iter().sum::<usize>() + 2 * GAP
        };
        // An empty column has room to write the names in.
        let is_empty = self.columns[round].iter().all(Option::is_none);
        let lines = self.columns[if is_empty { 0 } else { round }]
            .iter()
            .flatten()
            .map(of_line);
        2 * INDENT + lines.fold(small_width_of(&self.heading(round)), usize::max)
    }
}

impl Drawing<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut legend = Legend::default();
        let mut bottom = self.layout.bottom + GAP;
        let legend_top = bottom;
        if let Some(favourite) = self.picture.favourite {
            legend.add(ORANGE, format!("the path of {}", self.names[favourite]));
            bottom += legend::HEIGHT - MARGIN / 2;
        }
        let size = Size {
            width: (self.layout.right + MARGIN)
                .max(legend.width())
                .max(self.caption.width()),
            height: bottom + self.caption.height_below(),
        };
        svg::open(size, out)?;
        self.caption.write_svg(bottom, out)?;
        let mut favourites_path = String::new();
        for round in 0..self.layout.lines.len() {
            self.write_headings(round, out)?;
            self.write_column(round, &mut favourites_path, out)?;
        }
        if !favourites_path.is_empty() {
            write!(out, r#"<path d="{favourites_path}" fill="none" stroke="{ORANGE}" "#)?;
            writeln!(out, r#"stroke-width="{HIGHLIGHT_WIDTH}" stroke-linecap="square"/>"#)?;
        }
        legend.write_svg(legend_top, out)?;
        svg::close(out)
    }

    /// One above each half that has this column.
    fn write_headings(&self, round: usize, out: &mut dyn Write) -> io::Result<()> {
        let mut lefts: Vec<usize> = self.layout.lines[round]
            .iter()
            .flatten()
            .map(|line| line.left)
            .collect();
        lefts.dedup();
        let y = self.caption.height_above() + HEADING_HEIGHT;
        for left in lefts {
            write!(
                out,
                r#"<text x="{}" y="{y}" font-size="{SMALL_FONT_SIZE}" "#,
                left + INDENT
            )?;
            writeln!(out, r#"fill="{GREY}">{}</text>"#, self.picture.heading(round))?;
        }
        Ok(())
    }

    /// Writes a column's lines with what stands on them, and adds the favourite's line to `favourites_path`.
    fn write_column(&self, round: usize, favourites_path: &mut String, out: &mut dyn Write) -> io::Result<()> {
        for (part, &line) in self.layout.lines[round].iter().enumerate() {
            let Some(line) = line else { continue };
            // Across its column, then up or down to the line that it leads to.
            let next = self.layout.lines.get(round + 1).and_then(|lines| lines[part / 2]);
            let start = line.left + line.right - line.end();
            let path = format!("M{start} {}H{}V{}", line.y, line.end(), next.unwrap_or(line).y);
            writeln!(out, r#"<path d="{path}" fill="none" stroke="{GREY}"/>"#)?;

            let Some(occupant) = &self.picture.columns[round][part] else {
                continue;
            };
            self.write_name(occupant.team, line, out)?;
            write_remark(occupant, line, out)?;
            if Some(occupant.team) == self.picture.favourite {
                favourites_path.push_str(&path);
            }
        }
        Ok(())
    }

    /// Writes a team's name and seed on a line.
    fn write_name(&self, team: usize, line: Line, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "<g><title>{}</title>", escaped(&self.picture.event.teams()[team]))?;
        write!(out, r#"<text x="{}" y="{}""#, line.left + INDENT, line.y - TEXT_LIFT)?;
        if Some(team) == self.picture.favourite {
            write!(out, r#" font-weight="bold""#)?;
        }
        write!(out, ">{}", escaped(&self.names[team]))?;
        let seed = self.picture.seed_label(team);
        if !seed.is_empty() {
            write!(out, r#"<tspan dx="{GAP}" font-size="{SMALL_FONT_SIZE}" "#)?;
            write!(out, r#"font-weight="normal" fill="{GREY}">{seed}</tspan>"#)?;
        }
        writeln!(out, "</text></g>")
    }
}

fn write_remark(occupant: &Occupant, line: Line, out: &mut dyn Write) -> io::Result<()> {
    if occupant.remark.is_empty() {
        return Ok(());
    }
    let (colour, weight) = if occupant.is_upset {
        (BLUE, "bold")
    } else {
        (GREY, "normal")
    };
    write!(
        out,
        r#"<text x="{}" y="{}" text-anchor="end" "#,
        line.right - INDENT,
        line.y - TEXT_LIFT
    )?;
    write!(
        out,
        r#"font-size="{SMALL_FONT_SIZE}" font-weight="{weight}" fill="{colour}">"#
    )?;
    writeln!(out, "{}</text>", escaped(&occupant.remark))
}
