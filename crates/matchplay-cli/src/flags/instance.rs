//! The flags that say which board, graph or matrix to read.

use std::path::PathBuf;

use clap::Args;
use matchplay::read::{self, Format, Options};
use matchplay::{Instance, Matrix};

use super::one_of;
use super::reading::{BoardFlags, GraphFlags, SourceFlags};
use crate::Result;
use crate::messages::pass_on;
use crate::session::Session;

#[derive(Args)]
pub struct InstanceFile {
    /// The input, perhaps gzipped; - for standard input
    file: PathBuf,
    #[command(flatten)]
    flags: InstanceFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InstanceFlags {
    /// The input's format [default: detected]
    #[arg(long, value_name = "NAME", value_parser = one_of(Format::OF_INSTANCES.to_vec(), Format::name))]
    format: Option<Format>,
    /// The two columns of an edge list that hold the ends, by name or by position from 1
    #[arg(long, value_name = "FROM,TO", value_delimiter = ',')]
    columns: Vec<String>,
    #[command(flatten)]
    graph: GraphFlags,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    source: SourceFlags,
}

impl InstanceFlags {
    pub fn options(&self) -> Options {
        let options = Options::new().with_format(self.format).with_columns(&self.columns);
        self.source.add_to(self.board.add_to(self.graph.add_to(options)))
    }
}

impl InstanceFile {
    pub fn encoding(&self) -> Option<&str> {
        self.flags.source.encoding()
    }

    /// The one board or graph in the file.
    pub fn read(&self, session: &mut Session) -> Result<Instance> {
        let instance = read::instance(session.files.open(&self.file)?, &self.flags.options())?;
        pass_on(instance.notes());
        Ok(instance)
    }

    /// Calls `take` with each board or graph in the file.
    pub fn each(&self, session: &mut Session, take: impl Fn(&mut Session, &Instance) -> Result<()>) -> Result<()> {
        read::each_instance(session.files.open(&self.file)?, &self.flags.options(), |instance| {
            pass_on(instance.notes());
            take(session, &instance)
        })
    }

    /// Calls `take` with each matrix in the file.
    pub fn each_matrix(&self, session: &mut Session, take: impl Fn(&mut Session, &Matrix) -> Result<()>) -> Result<()> {
        read::each_matrix(session.files.open(&self.file)?, &self.flags.options(), |matrix| {
            pass_on(matrix.notes());
            take(session, &matrix)
        })
    }
}
