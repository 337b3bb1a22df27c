//! KONECT's dynamic networks, in which a row adds an edge with +1 or removes it with −1, perhaps at a time.
//!
//! The graph is that at the end: an edge is there if its last event adds it. See Kunegis, "Handbook of Network
//! Analysis".

use crate::failure::{Result, bail, push};
use crate::message::{counted, quoted};
use crate::read::account::Account;
use crate::read::graph::edges::Edges;
use crate::read::table::{self, Table, cell_or_empty};

const SIGN_COLUMN: usize = 2;
const TIME_COLUMN: usize = 3;

struct Event {
    edge: [u32; 2],
    time: f64,
    adds: bool,
}

/// `edges` has an edge for each row below `line_above`. The two directions of a `symmetric` one are the same edge.
pub(super) fn keep_last(
    table: &Table,
    line_above: usize,
    symmetric: bool,
    edges: &mut Edges,
    account: &mut Account,
) -> Result<()> {
    let mut events = Vec::new();
    table.scan(|line, cells| {
        let Some(&(mut edge)) = edges.list.get(events.len()).filter(|_| line > line_above) else {
            return Ok(());
        };
        if symmetric {
            edge.sort_unstable();
        }
        let sign = cell_or_empty(cells, SIGN_COLUMN);
        let adds = match table::number(sign) {
            Some(1.0) => true,
            Some(-1.0) => false,
            _ => bail!("expected +1 or -1 in a dynamic network, found {}", quoted(sign)),
        };
        let time = match cell_or_empty(cells, TIME_COLUMN) {
            "" => Some(0.0),
            time => table::number(time),
        };
        let Some(time) = time else {
            bail!("expected a time, found {}", quoted(cells[TIME_COLUMN]));
        };
        push(&mut events, Event { edge, time, adds }, "events")
    })?;
    // The sort is stable, so events of one time stay in the order of the file.
    events.sort_by(|a, b| a.edge.cmp(&b.edge).then(a.time.total_cmp(&b.time)));
    edges.list.clear();
    let mut removed = 0;
    for last in events.chunk_by(|a, b| a.edge == b.edge).filter_map(<[Event]>::last) {
        if last.adds {
            edges.list.push(last.edge);
        } else {
            removed += 1;
        }
    }
    account.detail(format!(
        "the dynamic network as it ends, with {} removed",
        counted(removed, "edge", "edges")
    ));
    Ok(())
}
