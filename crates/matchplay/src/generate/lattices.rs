//! Lattices with sites removed at random, as in studies of percolation.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use matchplay_core::Graph;

use super::dice::Dice;
use super::limits::{check_chance, check_range, push, reserved};
use crate::failure::Result;

/// How far each family of lines in the pentagrid is moved. They add up to 0, and no three lines meet.
const SHIFTS: [f64; FAMILIES] = [0.11, 0.23, -0.37, 0.41, -0.38];
const FAMILIES: usize = 5;
/// With fewer lines in a family, no two cross within the disc. With more, the sites could pass the limit on vertices.
const LINES: RangeInclusive<usize> = 3..=12_000;
/// With a longer side, the edges could pass their limit.
const CUBIC_SIDES: RangeInclusive<usize> = 1..=894;

/// A vertex of a Penrose tiling is a region of the pentagrid. This is its strip in each family, the last family first.
type Region = [i32; FAMILIES];

/// A cubic lattice of `side³` sites, each removed with the chance `blocked`, from 0 to 1. If it is `periodic`, opposite
/// faces are joined, and then with an odd side it is not bipartite.
///
/// It takes a side of 1 to 894. O(sites) time and memory.
pub fn cubic(side: usize, blocked: f64, periodic: bool, seed: u64) -> Result<Graph> {
    check_range(side, CUBIC_SIDES, "sites a side")?;
    let sites = side.pow(3);
    let edges = (0..sites).flat_map(|site| {
        [1, side, side * side].into_iter().filter_map(move |step| {
            if site / step % side + 1 < side {
                Some((site, site + step))
            } else {
                periodic.then(|| (site, site - (side - 1) * step))
            }
        })
    });
    diluted(sites, edges, blocked, seed)
}

/// A disc of the Penrose tiling by rhombi, with about `6 × lines²` sites, each removed with the chance `blocked`, from
/// 0 to 1. It is the dual of five families of parallel lines, after de Bruijn, "Algebraic theory of Penrose's
/// non-periodic tilings of the plane" (1981).
///
/// It takes 3 to 12,000 lines in a family. O(n log n) time and O(n) memory.
pub fn penrose(lines: usize, blocked: f64, seed: u64) -> Result<Graph> {
    check_range(lines, LINES, "lines")?;
    let rhombi = rhombi(lines)?;
    let mut sites = reserved(4 * rhombi.len(), "the tiling")?;
    sites.extend_from_slice(rhombi.as_flattened());
    sites.sort_unstable();
    sites.dedup();
    let edges = rhombi.iter().flat_map(|corners| {
        let [a, b, c, d] = corners.map(|corner| sites.partition_point(|&site| site < corner));
        [(a, b), (b, c), (c, d), (d, a)]
    });
    diluted(sites.len(), edges, blocked, seed)
}

/// The four regions round each crossing of two lines within the disc.
fn rhombi(lines: usize) -> Result<Vec<[Region; 4]>> {
    let radius = lines as f64 / 2.0 - 1.0;
    let reach = lines as i32 / 2;
    let normals: [[f64; 2]; FAMILIES] = std::array::from_fn(|family| {
        let angle = TAU * family as f64 / FAMILIES as f64;
        [angle.cos(), angle.sin()]
    });
    let family_pairs = (0..FAMILIES).flat_map(|second| (0..second).map(move |first| [first, second]));
    let mut rhombi = Vec::new();
    for families in family_pairs {
        let line_pairs = (-reach..=reach).flat_map(|first| (-reach..=reach).map(move |second| [first, second]));
        for numbers in line_pairs {
            let distances = [0, 1].map(|which| f64::from(numbers[which]) - SHIFTS[families[which]]);
            let [x, y] = crossing(families.map(|family| normals[family]), distances);
            if x.hypot(y) >= radius {
                continue;
            }
            let strip =
                |family: usize| (normals[family][0] * x + normals[family][1] * y + SHIFTS[family]).ceil() as i32;
            let corners = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|beyond| {
                let mut region: Region = std::array::from_fn(strip);
                region[families[0]] = numbers[0] + beyond[0];
                region[families[1]] = numbers[1] + beyond[1];
                region.reverse();
                region
            });
            push(&mut rhombi, corners, "the tiling")?;
        }
    }
    Ok(rhombi)
}

/// Where two lines cross, given the normal of each and its distance from the origin, by Cramer's rule.
fn crossing([[a, b], [c, d]]: [[f64; 2]; 2], [first, second]: [f64; 2]) -> [f64; 2] {
    let determinant = a * d - b * c;
    [
        (first * d - b * second) / determinant,
        (a * second - first * c) / determinant,
    ]
}

/// The graph on the sites that remain, which keep their order.
fn diluted(sites: usize, edges: impl Iterator<Item = (usize, usize)>, blocked: f64, seed: u64) -> Result<Graph> {
    check_chance(blocked, "a removed site")?;
    let mut dice = Dice::new(seed);
    let mut vertices = reserved(sites, "the lattice")?;
    let mut count = 0u32;
    for _ in 0..sites {
        let remains = dice.unit() >= blocked;
        vertices.push(remains.then_some(count));
        count += u32::from(remains);
    }
    let edges = edges.filter_map(|(a, b)| Some((vertices[a]? as usize, vertices[b]? as usize)));
    Ok(Graph::from_edges(count as usize, edges)?)
}
