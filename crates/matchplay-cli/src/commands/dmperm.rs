//! `matchplay dmperm`.

use clap::Args;
use matchplay::matching::dulmage_mendelsohn;
use matchplay_io::{Result, answer, arena};
use matchplay_view::picture::{Format, block_form};
use matchplay_view::text;

use crate::files::PictureFlag;
use crate::flags::{ArenaFile, Output, Resources};
use crate::session::Session;
use crate::{note, status};

#[derive(Args)]
pub struct Command {
    #[command(flatten)]
    input: ArenaFile,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    picture: PictureFlag,
    #[command(flatten)]
    resources: Resources,
}

impl Command {
    pub fn run(self) -> Result<u8> {
        let (summary, mut picture) = (self.output.summary, self.picture.open()?);
        picture.check(Format::require_image)?;
        Session::run(self.resources, self.output, |session| {
            arena::each_matrix(self.input.open()?, &self.input.options(), &mut note, |matrix| {
                let form = session.solve(|control| dulmage_mendelsohn(&matrix.pattern, control))?;
                session.draw(|| picture.write(|format, out| block_form(&matrix.pattern, &form, format, out)))?;
                let json = answer::matching::block_form(&matrix, &form, summary);
                session.print(json, |out| text::matching::block_form(out, &matrix, &form, summary))
            })?;
            Ok(status::ANSWERED)
        })
    }
}
