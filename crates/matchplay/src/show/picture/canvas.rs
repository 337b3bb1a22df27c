//! How to draw: the kind of file, and the layers.

use std::path::Path;

use super::png;
use crate::failure::{Result, bail};

/// The kind of file to draw, what a board or a graph shows beyond its winning starts, and the words on the picture of
/// a knockout.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub(super) format: Format,
    pub(super) dominoes: bool,
    pub(super) regions: bool,
    /// Whether a bracket is to suit an upright sheet of paper, and not a screen.
    pub(super) is_upright: bool,
    pub(super) title: Option<String>,
    pub(super) source: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Svg,
    Png,
    Dot,
}

impl Canvas {
    fn new(format: Format) -> Self {
        Self {
            format,
            dominoes: false,
            regions: false,
            is_upright: false,
            title: None,
            source: None,
        }
    }

    /// SVG, with text as text: for boards, matrices and brackets.
    pub fn svg() -> Self {
        Self::new(Format::Svg)
    }

    /// PNG, for the same. Its text is set in the system's fonts.
    #[cfg(feature = "png")]
    pub fn png() -> Self {
        Self::new(Format::Png)
    }

    /// DOT, for Graphviz to lay out: for graphs.
    pub fn dot() -> Self {
        Self::new(Format::Dot)
    }

    /// The kind that a file's name asks for.
    pub fn for_file(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "svg" => Ok(Self::svg()),
            "png" => {
                png::require_feature()?;
                Ok(Self::new(Format::Png))
            }
            "dot" | "gv" => Ok(Self::dot()),
            _ => bail!(
                "a picture's name must end in .svg or .png, or for a graph in .dot, and this is {}",
                path.display()
            ),
        }
    }

    /// Says whether to show the pairs of the matching. An explanation and a structure always show theirs.
    #[must_use]
    pub fn with_dominoes(self, dominoes: bool) -> Self {
        Self { dominoes, ..self }
    }

    /// Says whether to show the Gallai-Edmonds sets.
    #[must_use]
    pub fn with_regions(self, regions: bool) -> Self {
        Self { regions, ..self }
    }

    /// Gives the picture of a knockout this headline; `None` is its own.
    #[must_use]
    pub fn with_title(mut self, title: impl Into<Option<String>>) -> Self {
        self.title = title.into();
        self
    }

    /// Credits this source of the data below the picture of a knockout.
    #[must_use]
    pub fn with_source(mut self, source: impl Into<Option<String>>) -> Self {
        self.source = source.into();
        self
    }

    /// Lays a bracket out for an upright sheet of paper.
    pub(crate) fn upright(mut self) -> Self {
        self.is_upright = true;
        self
    }

    /// Refuses DOT, which is for graphs alone.
    pub(super) fn require_image(&self) -> Result<()> {
        if self.format == Format::Dot {
            bail!("only a graph is drawn as .dot; use .svg or .png");
        }
        Ok(())
    }
}
