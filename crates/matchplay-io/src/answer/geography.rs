//! The answer of `geography solve`.

use matchplay::Arena;
use matchplay::geography::Solution;
use matchplay::proof::Rejection;
use serde::{Deserialize, Serialize};

use super::certificate::flawed;
use super::verify::{expect, expect_set};
use super::{Certified, Detail, Envelope, Lazy};

pub(super) const KIND: &str = "geography";

#[derive(Serialize, Deserialize)]
pub(super) struct Starts<S, C> {
    vertex_count: usize,
    matching_size: usize,
    placer_wins: bool,
    winning_start_count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_starts: Option<S>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<C>,
}

/// The winning starts of `input`.
pub fn solution<'a, L: Certified>(
    input: &'a L,
    solution: &'a Solution<'a, L::Arena>,
    detail: Detail,
) -> matchplay::Result<Envelope<impl Serialize>> {
    let body = Starts {
        vertex_count: input.arena().vertex_count(),
        matching_size: solution.decomposition().size(),
        placer_wins: solution.winning_start_count() > 0,
        winning_start_count: solution.winning_start_count(),
        winning_starts: (!detail.summary).then_some(Lazy(|| solution.winning_starts().map(|start| input.label(start)))),
        certificate: detail.certificate.then(|| solution.certificate()).transpose()?.map(|proof| input.store(proof)),
    };
    Ok(Envelope::new(KIND, body))
}

pub(super) fn verify<L: Certified>(input: &L, claim: Starts<Vec<L::Label>, L::Stored>) -> Result<String, Rejection> {
    let certificate = input.restore(&claim.certificate.ok_or_else(|| flawed("there is no certificate"))?)?;
    let proven = certificate.verify()?;
    let count = proven.missable_count();
    expect("vertex_count", claim.vertex_count, input.arena().vertex_count())?;
    expect("matching_size", claim.matching_size, proven.size())?;
    expect("placer_wins", claim.placer_wins, count > 0)?;
    expect("winning_start_count", claim.winning_start_count, count)?;
    if let Some(starts) = &claim.winning_starts {
        expect_set("winning_starts", input, starts, count, |vertex| proven.is_missable(vertex))?;
    }
    Ok(format!("the winning starts are exact ({count} of {})", claim.vertex_count))
}
