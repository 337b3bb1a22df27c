//! `matchplay dmperm`.

use clap::Args;
use matchplay::matching::dulmage_mendelsohn;
use matchplay_io::{Result, answer, arena};
use matchplay_view::text;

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
    resources: Resources,
}

impl Command {
    pub fn run(self) -> Result<u8> {
        let summary = self.output.summary;
        Session::run(self.resources, self.output, |session| {
            arena::each_matrix(self.input.open()?, &self.input.options(), &mut note, |matrix| {
                let form = session.solve(|control| dulmage_mendelsohn(&matrix.pattern, control))?;
                let json = answer::matching::block_form(&matrix, &form, summary);
                session.print(json, |out| text::matching::block_form(out, &matrix, &form, summary))
            })?;
            Ok(status::ANSWERED)
        })
    }
}
