//! Decompositions of graphs and matrices.

use std::io::{self, Write};

use matchplay_core::matching::Class;

use super::geography::describe;
use super::{how_read, some_of};
use crate::ask::{DmpermAnswer, MatchingAnswer, Style};
use crate::instance::Names;
use crate::show::words::{counted, grouped};

/// A maximum matching and the Gallai-Edmonds sets.
pub(in crate::show) fn decomposition(answer: &MatchingAnswer, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let label = |place| answer.instance().label(place);
    let sizes = answer.sizes;
    let pairs = counted(sizes.matching_size, "pair", "pairs");
    let missed = counted(sizes.vertex_count - 2 * sizes.matching_size, "vertex", "vertices");
    how_read(answer.instance().reading(), out)?;
    writeln!(out, "{}", describe(answer.instance()))?;
    writeln!(out, "A maximum matching has {pairs} and misses {missed}.")?;
    if !style.summary && sizes.matching_size > 0 {
        let pairs = answer.pairs().map(|(a, b)| format!("{}–{}", label(a), label(b)));
        writeln!(out, "  {}", some_of(pairs, sizes.matching_size, style))?;
    }
    for (class, heading, count) in [
        (
            Class::Missable,
            "D, missed by some maximum matching",
            sizes.missable_count,
        ),
        (Class::Barrier, "A, their other neighbours", sizes.barrier_count),
        (Class::Rest, "C, the rest", sizes.rest_count),
    ] {
        write!(out, "{heading}: {}", grouped(count))?;
        if class == Class::Missable {
            write!(
                out,
                ", in {}",
                counted(sizes.component_count, "component", "components")
            )?;
        }
        writeln!(out)?;
        if !style.summary && count > 0 {
            writeln!(out, "  {}", some_of(answer.members(class).map(label), count, style))?;
        }
    }
    Ok(())
}

/// The structural rank and the parts of the block triangular form.
pub(in crate::show) fn block_form(answer: &DmpermAnswer, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let matrix = answer.matrix().parts();
    let form = answer.form();
    how_read(answer.matrix().reading(), out)?;
    let entries = counted(matrix.pattern.graph().edge_count(), "entry", "entries");
    writeln!(
        out,
        "Matrix of {}×{} with {entries}.",
        form.rows().len(),
        form.columns().len()
    )?;
    let blocks = counted(form.blocks().count(), "block", "blocks");
    writeln!(
        out,
        "Structural rank {}; {blocks} on the diagonal.",
        grouped(form.structural_rank())
    )?;
    for (name, part) in [
        ("under-determined", form.under_determined()),
        ("well-determined", form.well_determined()),
        ("over-determined", form.over_determined()),
    ] {
        writeln!(out, "  {name:17} {}×{}", part.rows.len(), part.columns.len())?;
    }
    let mut list = |heading: &str, names: &Names, indices: &[usize]| {
        if style.summary || indices.is_empty() {
            return Ok(());
        }
        let named = indices.iter().map(|&index| names.name(index));
        writeln!(out, "{heading}: {}", some_of(named, indices.len(), style))
    };
    list("Row order", &matrix.rows, form.rows())?;
    list("Column order", &matrix.columns, form.columns())?;
    if let Some(drivers) = answer.drivers() {
        list("Possible drivers", &matrix.columns, &drivers.candidates)?;
        let needed = counted(drivers.needed, "driver node", "driver nodes");
        let possible = counted(drivers.candidates.len(), "node", "nodes");
        writeln!(out, "The network needs {needed}; {possible} can be one.")?;
        writeln!(
            out,
            "That counts input signals: a cycle that no driver reaches must be wired to one of them as well."
        )?;
    }
    Ok(())
}
