//! Stands in for the module `png` in a build without that feature, and in WebAssembly.
//!
//! Its functions refuse, and so spare their callers a `cfg`.

use std::io::{self, Write};

use super::raster::Raster;
use crate::failure::{Result, bail};

const MISSING: &str = "a PNG picture needs the feature \"png\" of the matchplay crate, outside WebAssembly";

pub(super) fn require_feature() -> Result<()> {
    bail!("{MISSING}")
}

pub(super) fn has_fonts() -> bool {
    false
}

/// Fails, since this build draws no PNG.
pub fn svg_to_png(_: &[u8], _: &mut dyn Write) -> io::Result<()> {
    Err(io::Error::other(MISSING))
}

pub(super) fn write_raster<F>(_: &Raster<F>, _: &mut dyn Write) -> io::Result<()> {
    Err(io::Error::other(MISSING))
}
