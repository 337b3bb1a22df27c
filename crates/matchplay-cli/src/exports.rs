//! The files that flags ask for beside the printed answer: a picture, a report, and a draw as a list or a table.

use std::io::Write;
use std::path::{Path, PathBuf};

use matchplay::show::{Canvas, Drawable, Report, Show};

use crate::Result;
use crate::destination::Destination;
use crate::files::Files;
use crate::messages::{bail, tell};

/// What the flags of a command ask for.
#[derive(Clone, Copy, Default)]
pub struct Wanted<'a> {
    pub picture: Option<&'a Path>,
    pub dominoes: bool,
    pub regions: bool,
    pub report: Option<&'a Path>,
    pub draw: Option<&'a Path>,
    pub csv: Option<&'a Path>,
    pub title: Option<&'a str>,
    pub source: Option<&'a str>,
}

/// Each file is checked before the solve starts, and written once.
#[derive(Default)]
pub struct Exports {
    picture: Option<(Canvas, Export)>,
    report: Option<Export>,
    draw: Option<Export>,
    csv: Option<Export>,
    title: Option<String>,
    source: Option<String>,
}

struct Export {
    path: PathBuf,
    /// Until it is written.
    destination: Option<Destination>,
}

impl Exports {
    pub fn new(wanted: Wanted, files: &mut Files) -> Result<Self> {
        let canvas = wanted.picture.map(Canvas::for_file).transpose()?;
        let canvas = canvas.map(|canvas| canvas.with_dominoes(wanted.dominoes).with_regions(wanted.regions));
        let [title, source] = [wanted.title, wanted.source].map(|text| text.map(str::to_owned));
        let canvas = canvas.map(|canvas| canvas.with_title(title.clone()).with_source(source.clone()));
        let mut claim = |path: Option<&Path>| path.map(|path| Export::new(path, files)).transpose();
        Ok(Self {
            picture: canvas.zip(claim(wanted.picture)?),
            report: claim(wanted.report)?,
            draw: claim(wanted.draw)?,
            csv: claim(wanted.csv)?,
            title,
            source,
        })
    }

    /// Refuses a picture that cannot be made of `subject`.
    pub fn check(&self, subject: &impl Drawable) -> Result<()> {
        self.picture.iter().try_for_each(|(canvas, _)| subject.check(canvas))
    }

    pub fn wants_report(&self) -> bool {
        self.report.is_some()
    }

    /// The files that take no time.
    pub fn write_lists(&mut self, answer: &impl Show) -> Result<()> {
        if let Some(export) = &mut self.draw {
            match answer.draw_list() {
                Some(list) => export.write(|out| Ok(out.write_all(list.as_bytes())?))?,
                None => export.skip(answer),
            }
        }
        if let Some(export) = &mut self.csv
            && let Some(table) = answer.to_csv()?
        {
            export.write(|out| Ok(out.write_all(table.as_bytes())?))?;
        }
        Ok(())
    }

    /// The others, with the slower last.
    pub fn write_drawings(&mut self, answer: &impl Show, report: Option<Report>) -> Result<()> {
        if let Some((export, report)) = self.report.as_mut().zip(report) {
            let report = report.with_title(self.title.clone()).with_source(self.source.clone());
            export.write(|out| report.write(out))?;
        }
        if let Some((canvas, export)) = &mut self.picture {
            match answer.picture() {
                Some(picture) => export.write(|out| picture.write(canvas, out))?,
                None => export.skip(answer),
            }
        }
        Ok(())
    }
}

impl Export {
    fn new(path: &Path, files: &mut Files) -> Result<Self> {
        Ok(Self {
            path: path.to_owned(),
            destination: Some(files.claim(path)?),
        })
    }

    fn write(&mut self, content: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let Some(destination) = self.destination.take() else {
            let path = self.path.display();
            bail!("there is more than one instance, and {path} holds only the first");
        };
        destination.write(content)
    }

    /// Of the answers whose commands have these flags, only those of `fix` and `upsets` may have nothing to draw.
    fn skip(&self, answer: &impl Show) {
        let reason = if answer.is_complete() {
            "there is no winning bracket"
        } else {
            "no winning bracket was found in time"
        };
        tell("note", &format!("{} is not written: {reason}", self.path.display()));
    }
}
