//! A maximum matching of a sparse matrix in compressed rows, read where it lies, if one is easy to find.
//!
//! Building a [`Graph`](crate::Graph) lists each entry under its column too, which takes longer than matching a small
//! or dense matrix. So each row first takes its first free column, and each row that is left searches breadth-first
//! for an augmenting path, as in Kuhn, "The Hungarian method for the assignment problem" (1955). It gives up after a
//! few passes, so it takes O(n + m).
//!
//! Invariant: the columns that a failed search has reached are *settled*. No augmenting path will ever enter them.

use crate::error::require;
use crate::graph::NONE;
use crate::matching::allowance::Allowance;
use crate::matching::count_free;
use crate::{Error, MAX_EDGES, MAX_VERTICES, Pattern, Result, memory};

/// In place of the root that last reached a column. It is greater than every row.
const SETTLED: u32 = u32::MAX;

/// The searches that find a path may take this many passes in all, which is less than solving a large graph costs.
/// Those that fail take one pass between them, and are not counted.
const PASSES: usize = 2;
/// Each path earns an equal share of those steps, and one in this many is advanced at the start. So a matrix whose
/// first paths are dear is given up early.
const ADVANCE_DIVISOR: usize = 8;
/// While a matrix fits the cache, a pass costs a thirtieth of solving its graph. So it gets this many passes more, up
/// to the steps below.
const PASSES_IN_CACHE: usize = 24;
const MOST_STEPS_IN_CACHE: usize = 1 << 21;
/// A row this far from the root of its search is seldom in the cache, so its steps count several times.
const NEAR_ROWS: u32 = 1 << 15;
const WEIGHT_OF_FAR_STEP: usize = 8;
/// Fewer free columns than this are found in a few passes, however many rows look for them.
const LEAST_TO_TRANSPOSE: usize = 16;
/// The free rows must outnumber them by one in this many.
const SURPLUS_DIVISOR: usize = 16;

impl Pattern {
    /// The mates of the rows and those of the columns in a maximum matching, with `u32::MAX` for none. `None` if the
    /// matrix is too hard for this method. The columns of row `i` are `indices[starts[i]..starts[i + 1]]`, in any
    /// order, and it fails unless they are all there and less than `columns`.
    ///
    /// It serves the Python package, and is no part of the stable API.
    #[doc(hidden)]
    pub fn match_if_easy<I>(columns: usize, starts: &[I], indices: &[I]) -> Result<Option<[Vec<u32>; 2]>>
    where
        I: Copy + Ord + Into<i64>,
    {
        let matrix = Compressed::new(columns, starts, indices)?;
        let column_of = memory::filled(matrix.rows(), NONE)?;
        let row_of = memory::filled(columns, NONE)?;
        let mut matcher = RowMatcher::new(matrix, column_of, row_of)?;
        let roots = matcher.match_greedily()?;
        if !matcher.are_targets_scarce(roots.len()) {
            let has_finished = matcher.augment(&roots);
            return Ok(has_finished.then_some([matcher.column_of, matcher.row_of]));
        }

        let (starts, indices) = matrix.transposed()?;
        let transposed = Compressed {
            columns: matrix.rows(),
            starts: &starts,
            indices: &indices,
        };
        let mut turned = RowMatcher::new(transposed, matcher.row_of, matcher.column_of)?;
        let roots = turned.match_greedily()?;
        let has_finished = turned.augment(&roots);
        Ok(has_finished.then_some([turned.row_of, turned.column_of]))
    }
}

/// A matrix whose indices are all in range.
#[derive(Clone, Copy)]
struct Compressed<'a, I> {
    columns: usize,
    starts: &'a [I],
    indices: &'a [I],
}

impl<'a, I: Copy + Ord + Into<i64>> Compressed<'a, I> {
    fn new(columns: usize, starts: &'a [I], indices: &'a [I]) -> Result<Self> {
        let first = starts.first().map(|&start| start.into());
        let entries = starts.last().map_or(0, |&end| end.into()) as usize;
        require!(
            first == Some(0) && starts.is_sorted() && entries <= indices.len(),
            "the index pointers of the matrix must rise from 0 to its number of entries"
        );
        Error::check_limit(starts.len() as u128 - 1 + columns as u128, MAX_VERTICES, "vertices")?;
        Error::check_limit(entries as u128, MAX_EDGES, "edges")?;

        let indices = &indices[..entries];
        if let Some(&any) = indices.first() {
            // Without an early exit, this loop runs on vectors.
            let widen = |(least, most): (I, I), &index: &I| (least.min(index), most.max(index));
            let (least, most) = indices.iter().fold((any, any), widen);
            require!(
                least.into() >= 0 && most.into() < columns as i64,
                "the matrix has an index outside its shape"
            );
        }
        Ok(Self {
            columns,
            starts,
            indices,
        })
    }

    fn rows(self) -> usize {
        self.starts.len() - 1
    }

    /// The `starts` and the `indices` of its columns.
    fn transposed(self) -> Result<(Vec<u32>, Vec<u32>)> {
        // Each column's count becomes its end, and then its start as the column is filled from the back.
        let mut starts: Vec<u32> = memory::zeroed(self.columns + 1)?;
        for &column in self.indices {
            starts[column.into() as usize] += 1;
        }
        for column in 0..self.columns {
            starts[column + 1] += starts[column];
        }
        let mut indices = memory::zeroed(self.indices.len())?;
        for row in 0..self.rows() as u32 {
            for column in self.list(row) {
                starts[column] -= 1;
                indices[starts[column] as usize] = row;
            }
        }
        Ok((starts, indices))
    }

    /// The columns of a row.
    #[inline]
    fn list(self, row: u32) -> impl ExactSizeIterator<Item = usize> + 'a {
        let start = self.starts[row as usize].into() as usize;
        let end = self.starts[row as usize + 1].into() as usize;
        self.indices[start..end].iter().map(|&column| column.into() as usize)
    }
}

/// How a search came to a column.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Visit {
    /// The last search that did, counted from 1, or [`SETTLED`].
    search: u32,
    from_row: u32,
}

struct RowMatcher<'a, I> {
    matrix: Compressed<'a, I>,
    column_of: Vec<u32>,
    row_of: Vec<u32>,
    free_columns: usize,
    /// By column.
    visits: Vec<Visit>,
    /// The rows that the current search has reached, its root first.
    queue: Vec<u32>,
}

impl<'a, I: Copy + Ord + Into<i64>> RowMatcher<'a, I> {
    fn new(matrix: Compressed<'a, I>, column_of: Vec<u32>, row_of: Vec<u32>) -> Result<Self> {
        Ok(Self {
            matrix,
            free_columns: count_free(&row_of),
            column_of,
            row_of,
            visits: memory::zeroed(matrix.columns)?,
            queue: memory::reserved(matrix.rows())?,
        })
    }

    /// A search takes the longer the fewer free columns there are to find. If those would run out well before the
    /// `roots`, it pays to transpose the matrix and search from them.
    fn are_targets_scarce(&self, roots: usize) -> bool {
        self.free_columns >= LEAST_TO_TRANSPOSE && roots > self.free_columns + self.free_columns / SURPLUS_DIVISOR
    }

    /// Searches from each of these free rows. Returns whether the matching is then maximum.
    fn augment(&mut self, roots: &[u32]) -> bool {
        let steps_a_pass = self.matrix.rows() + self.matrix.indices.len();
        let total = PASSES * steps_a_pass;
        let in_cache = steps_a_pass.saturating_mul(PASSES_IN_CACHE).min(MOST_STEPS_IN_CACHE);
        let mut allowance = Allowance::new(in_cache + total / ADVANCE_DIVISOR);
        let most_paths = roots.len().min(self.free_columns);
        for (search, &root) in (1..).zip(roots) {
            if self.free_columns == 0 {
                break;
            }
            if allowance.is_spent() {
                return false;
            }
            if let Some(steps) = self.search_from(root, search) {
                allowance.earn(total / most_paths);
                allowance.spend(steps);
            }
        }
        true
    }

    /// Gives each free row its first free column. Returns the rows that have columns, and found none free.
    fn match_greedily(&mut self) -> Result<Vec<u32>> {
        let mut left_over = Vec::new();
        for row in 0..self.matrix.rows() as u32 {
            let mut list = self.matrix.list(row);
            if list.len() == 0 || self.column_of[row as usize] != NONE {
                continue;
            }
            let Some(column) = list.find(|&column| self.row_of[column] == NONE) else {
                memory::push(&mut left_over, row)?;
                continue;
            };
            self.row_of[column] = row;
            self.column_of[row as usize] = column as u32;
            self.free_columns -= 1;
            if self.free_columns == 0 {
                break;
            }
        }
        Ok(left_over)
    }

    /// Flips an augmenting path from the free row `root` and returns the steps taken, or settles all that it reaches.
    fn search_from(&mut self, root: u32, search: u32) -> Option<usize> {
        self.queue.clear();
        self.queue.push(root);
        let mut steps = 0;
        let mut head = 0;
        while let Some(&row) = self.queue.get(head) {
            head += 1;
            let list = self.matrix.list(row);
            let weight = if row.abs_diff(root) < NEAR_ROWS {
                1
            } else {
                WEIGHT_OF_FAR_STEP
            };
            steps += weight * (1 + list.len());
            for column in list {
                let visit = &mut self.visits[column];
                // The searches count upwards, so this one test finds a column that is settled too.
                if visit.search >= search {
                    continue;
                }
                *visit = Visit { search, from_row: row };
                match self.row_of[column] {
                    NONE => {
                        self.flip(column as u32);
                        return Some(steps);
                    }
                    mate => self.queue.push(mate),
                }
            }
        }
        for &row in &self.queue[1..] {
            self.visits[self.column_of[row as usize] as usize].search = SETTLED;
        }
        None
    }

    /// Flips the path that ends at the free column `end`, back to its root.
    fn flip(&mut self, end: u32) {
        self.free_columns -= 1;
        let mut column = end;
        while column != NONE {
            let row = self.visits[column as usize].from_row;
            self.row_of[column as usize] = row;
            column = std::mem::replace(&mut self.column_of[row as usize], column);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use crate::graph::NONE;
    use crate::matching::decompose;
    use crate::seeded::cases;
    use crate::{Control, Pattern};

    #[test]
    fn a_matrix_of_any_shape_gets_as_many_pairs_as_its_graph() {
        cases(300, |rng| {
            let rows = rng.random_range(1..400);
            let columns = rng.random_range(1..400);
            let longest = rng.random_range(1..8);
            let mut starts = vec![0];
            let mut entries = Vec::new();
            for row in 0..rows {
                for _ in 0..rng.random_range(0..=longest) {
                    entries.push((row, rng.random_range(0..columns)));
                }
                starts.push(entries.len() as i32);
            }
            let indices: Vec<i32> = entries.iter().map(|&(_, column)| column as i32).collect();
            let [column_of, row_of] = Pattern::match_if_easy(columns, &starts, &indices).unwrap().unwrap();

            let pattern = Pattern::from_entries(rows, columns, entries.iter().copied()).unwrap();
            let size = decompose(pattern.graph(), &Control::new()).unwrap().size();
            let pairs = column_of.iter().enumerate().filter(|&(_, &column)| column != NONE);
            assert_eq!(pairs.clone().count(), size);
            assert_eq!(row_of.iter().filter(|&&row| row != NONE).count(), size);
            for (row, &column) in pairs {
                assert!(entries.contains(&(row, column as usize)));
                assert_eq!(row_of[column as usize] as usize, row);
            }
        });
    }
}
