//! An answer about a knockout. It crosses the boundary as the command's JSON, and is drawn only when asked.

use matchplay::show::{Canvas, Show};
use matchplay::unstable;
use pyo3::prelude::*;

use crate::arena::render;
use crate::convert::exception;
use crate::run::Limits;

#[pyclass(frozen, module = "matchplay._native")]
pub struct Answer {
    answer: Box<dyn Show>,
    /// Those of the question. They also bound the search for the reasons in a report.
    limits: Limits,
}

impl Answer {
    pub fn new(answer: impl Show + 'static, limits: Limits) -> Self {
        let answer = Box::new(answer);
        Self { answer, limits }
    }
}

#[pymethods]
impl Answer {
    fn json(&self, py: Python) -> PyResult<String> {
        py.detach(|| self.answer.to_json()).map_err(exception)
    }

    fn has_picture(&self) -> bool {
        self.answer.picture().is_some()
    }

    /// The picture, in the format that `name` ends in.
    fn picture(&self, py: Python, name: &str, title: Option<String>, source: Option<String>) -> PyResult<Vec<u8>> {
        self.limits.untimed().run(py, |_| {
            render(
                &*self.answer,
                Canvas::for_file(name)?.with_title(title).with_source(source),
            )
        })
    }

    fn csv(&self) -> PyResult<Option<String>> {
        self.answer.to_csv().map_err(exception)
    }

    /// The report as HTML; empty if the answer has none.
    fn report(
        &self,
        py: Python,
        with_reasons: bool,
        title: Option<String>,
        source: Option<String>,
    ) -> PyResult<Vec<u8>> {
        let Some(mut report) = self.answer.report() else {
            return Ok(Vec::new());
        };
        self.limits.run(py, |control| {
            if with_reasons {
                report = report.with_reasons(control)?;
            }
            Ok(report.with_title(title).with_source(source).to_html()?.into_bytes())
        })
    }
}

/// For an answer that came out of a pickle, and so has only its SVG.
#[pyfunction]
pub fn svg_to_png(py: Python, svg: &[u8]) -> PyResult<Vec<u8>> {
    Limits::ONE_THREAD.run(py, |_| {
        let mut png = Vec::new();
        unstable::svg_to_png(svg, &mut png)?;
        Ok(png)
    })
}
