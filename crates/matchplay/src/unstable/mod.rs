//! What the front ends need beyond the stable API. Any release may change or remove it.

mod duel;
pub mod page;

pub use self::duel::Duel;
use crate::ask::StartsAnswer;
pub use crate::ask::game::player_name;
use crate::failure::Result;
use crate::instance::Matrix;
pub use crate::instance::neighbours;
pub use crate::instance::size::check_size;
pub use crate::message::quoted;
pub use crate::read::uva::{Table, Tables};
use crate::read::{Options, Source};
pub use crate::show::picture::svg_to_png;
pub use crate::show::text::geography::{describe, how_places_are_named};
pub use crate::show::text::sketch::{arrow_to, sketch_game};

/// The bytes of a source, unpacked.
pub fn bytes(source: &Source) -> &[u8] {
    source.bytes()
}

/// The text of a source, decoded, with LF as its line end.
pub fn text(source: Source) -> Result<String> {
    Ok(source.into_text()?.into_string())
}

/// A list that goes with a file in this encoding. It may have been saved in that too, or else in UTF-8.
pub fn recoded(list: Source, encoding: &str) -> Result<Source> {
    if str::from_utf8(list.bytes()).is_ok() {
        return Ok(list);
    }
    let name = list.name().to_owned();
    let text = list.into_text_by(&Options::new().with_encoding(encoding))?;
    Source::new(&name, text.into_string())
}

/// Whether a matrix is square, and yet was not read as a directed network, so that it has no driver nodes.
pub fn is_square_without_nodes(matrix: &Matrix) -> bool {
    let pattern = matrix.pattern();
    pattern.rows() == pattern.columns() && !matrix.parts().is_network
}

/// Gives an answer its certificate, as if that had been asked for.
pub fn certify(answer: &mut StartsAnswer) -> Result<()> {
    answer.0.certify()
}
