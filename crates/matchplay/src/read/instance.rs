//! Reads a board, a graph or a matrix, in the format that is given or that claims the file.

use matchplay_core::Board;

use super::account::Account;
use super::board::{marks, movingai};
use super::claim::{self, Verdict};
use super::graph::dense::Goal;
use super::graph::edge_list::{self, Counts};
use super::graph::{Network, dense, dimacs, gml, graph6, graphml, lists, matrix_market, metis, pajek};
use super::text::Text;
use super::{Source, only};
use crate::failure::{Result, bail};
use crate::instance::{Instance, Matrix, Shape};
use crate::message::Message;
use crate::reading::{Format, Options, Reading};

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

enum Content {
    Board(Board, Format),
    Network(Network),
}

/// What is called with each content, and the account of it.
type Take<'a> = &'a mut dyn FnMut(Content, Account) -> Result<()>;

/// Reads a file that holds one board or graph. O(bytes + m log m).
pub fn instance(source: Source, options: &Options) -> Result<Instance> {
    only("graph", |take| each_instance(source, options, take))
}

/// Calls `take` with each board or graph in a file, until it fails. Only graph6 and sparse6 hold several.
pub fn each_instance(source: Source, options: &Options, mut take: impl FnMut(Instance) -> Result<()>) -> Result<()> {
    each_content(
        source,
        options,
        Goal::Instance,
        |content, reading, notes| match content {
            Content::Board(board, _) => take(Instance::new(Shape::Board(board), Some(reading), notes)),
            Content::Network(network) => take(network.into_instance(reading, notes)?),
        },
    )
}

/// Reads a file that holds one matrix. A graph stands for its adjacency matrix, with its directions and loops.
pub fn matrix(source: Source, options: &Options) -> Result<Matrix> {
    only("graph", |take| each_matrix(source, options, take))
}

/// Calls `take` with each matrix in a file, until it fails.
pub fn each_matrix(source: Source, options: &Options, mut take: impl FnMut(Matrix) -> Result<()>) -> Result<()> {
    each_content(source, options, Goal::Matrix, |content, reading, notes| match content {
        Content::Board(..) => bail!("this is a board; expected a matrix or an edge list"),
        Content::Network(network) => take(network.into_matrix(reading, notes)?),
    })
}

fn each_content(
    source: Source,
    options: &Options,
    goal: Goal,
    mut take: impl FnMut(Content, Reading, Vec<Message>) -> Result<()>,
) -> Result<()> {
    let file = source.name().to_owned();
    let outcome = parse(source, options, goal, &mut |content, account| {
        let format = match &content {
            Content::Board(_, format) => *format,
            Content::Network(network) => network.format,
        };
        options.check_for(format)?;
        let (reading, notes) = account.finish(&file, format, options);
        take(content, reading, notes)
    });
    outcome.map_err(|failure| failure.in_file(&file))
}

/// The input is freed before `take` runs, wherever it holds just one instance.
fn parse(source: Source, options: &Options, goal: Goal, take: Take) -> Result<()> {
    let mut account = Account::default();
    let is_png = match options.format {
        Some(format) => format == Format::Png,
        None => source.bytes().starts_with(PNG_SIGNATURE),
    };
    if is_png {
        let board = read_png(source.bytes())?;
        drop(source);
        return take(Content::Board(board, Format::Png), account);
    }
    let text = source.decode(options, &mut account)?;
    if text.as_str().trim().is_empty() {
        bail!("the file is empty");
    }
    let verdict = options.format.map_or_else(
        || claim::decide(&text, options, goal),
        |format| Ok(Verdict::Sure(format)),
    )?;
    let network = match verdict {
        Verdict::Sure(format) => return parse_as(format, text, options, account, take),
        Verdict::Edges => edge_list::read(&text, Counts::Detect, options, &mut account)?,
        Verdict::MetisOrEdges => match try_metis(&text, &mut account) {
            Some(network) => network,
            None => edge_list::read(&text, Counts::Detect, options, &mut account)?,
        },
    };
    drop(text);
    take(Content::Network(network), account)
}

fn parse_as(format: Format, text: Text, options: &Options, mut account: Account, take: Take) -> Result<()> {
    if format.canonical() == Format::Graph6 {
        return graph6::read(&text).try_for_each(|graph| take(Content::Network(graph?), account.clone()));
    }
    let content = read_one(format, text, options, &mut account)?;
    take(content, account)
}

/// It takes the text by value, to free it.
fn read_one(format: Format, text: Text, options: &Options, account: &mut Account) -> Result<Content> {
    Ok(Content::Network(match format {
        Format::Board => return Ok(Content::Board(marks::read(&text, options, account)?, format)),
        Format::Map => return Ok(Content::Board(movingai::read(text, account)?, format)),
        Format::Edges => edge_list::read(&text, Counts::Ignore, options, account)?,
        Format::Contest => edge_list::read(&text, Counts::Contest, options, account)?,
        Format::Dimacs => dimacs::read(text, account)?,
        Format::Metis => metis::read(text, account)?,
        Format::Mtx => matrix_market::read(text, options, account)?,
        Format::Lists => lists::read(&text, options, account)?,
        Format::Dense => dense::read(&text, options, account)?,
        Format::Pajek => pajek::read(&text, account)?,
        Format::Gml => gml::read(&text, account)?,
        Format::Graphml => graphml::read(&text, account)?,
        _ => bail!(
            "this is read as {}, which is results; expected a board, a graph or a matrix",
            format.in_words()
        ),
    }))
}

#[cfg(feature = "png")]
fn read_png(bytes: &[u8]) -> Result<Board> {
    super::board::png::read(bytes)
}

#[cfg(not(feature = "png"))]
fn read_png(_: &[u8]) -> Result<Board> {
    bail!("a PNG image needs the feature \"png\" of the matchplay crate")
}

/// Hardly any edge list is a whole and symmetric METIS file by chance.
fn try_metis(text: &Text, account: &mut Account) -> Option<Network> {
    let mut trial = account.clone();
    let network = metis::read(text.clone(), &mut trial).ok()?;
    *account = trial;
    Some(network)
}
