//! `matchplay._native`: conversions between Python and the `matchplay` crate. The package's Python modules are its API.

mod arena;
mod bipartite;
mod convert;
mod decompose;
mod event;
mod explain;
mod game;
mod knockout;
mod league;
mod matrix;
mod neighbours;
mod rules;
mod run;
mod starts;
mod structure;
mod verify;

use std::ffi::OsString;
use std::path::PathBuf;

use matchplay_cli::Files;
use pyo3::prelude::*;

/// For [`main`]. It changes nothing for any other call.
#[global_allocator]
static ALLOCATOR: matchplay_cli::Allocator = matchplay_cli::Allocator;

/// Runs the command, and returns its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| matchplay_cli::run(arguments))
}

/// Writes a file whole or not at all, unless it is one of the `inputs`.
#[pyfunction]
fn write_file(path: PathBuf, content: &[u8], inputs: Vec<PathBuf>) -> PyResult<()> {
    let write = || {
        let mut files = Files::default();
        inputs.iter().try_for_each(|input| files.protect(input))?;
        files.claim(&path)?.write(|out| Ok(out.write_all(content)?))
    };
    write().map_err(convert::exception)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    const MAX_VERTICES: usize = matchplay::MAX_VERTICES;

    #[pymodule_export]
    use super::{
        arena::Arena, arena::read_arenas, bipartite::match_bipartite, decompose::certify_matching,
        decompose::decompose, decompose::decompose_many, event::Event, explain::draw_explanation, explain::explain,
        game::Game, knockout::Answer, knockout::svg_to_png, league::League, league::Results, main, matrix::Matrix,
        neighbours::decompose_neighbours, neighbours::match_sides, starts::Solved, starts::solve,
        structure::draw_structure, structure::structure, verify::verify, write_file,
    };
}
