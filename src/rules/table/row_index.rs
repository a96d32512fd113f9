//! Finds a table's rows by what authors call them, without going through them all each time.

use compact_str::CompactString;
use foldhash::HashMap;

use super::{Key, Table};
use crate::base::name;

pub struct RowIndex {
    /// Each row's id.
    pub ids: Vec<CompactString>,
    by_slug: HashMap<String, usize>,
    /// The lowest and highest total of each range of the first keys, and its row, in order.
    ranges: Vec<(i32, i32, usize)>,
}

impl RowIndex {
    pub fn of(table: &Table) -> Self {
        let rows = || table.rows.iter().enumerate();
        let mut ranges = Vec::new();
        for (index, row) in rows() {
            ranges.extend(
                row.keys.iter().take(1).flat_map(|key| &key.ranges).map(|&(low, high)| (low, high, index)),
            );
        }
        ranges.sort_unstable();
        let by_slug = rows().rev().map(|(index, row)| (name::slug(&row.label()), index)).collect();
        Self { ids: table.row_ids(), by_slug, ranges }
    }

    /// The first row of this name.
    pub fn named(&self, typed: &str) -> Option<usize> {
        self.by_slug.get(&name::slug(typed)).copied()
    }

    /// The first row that holds the key's first total.
    pub fn keyed(&self, key: &Key) -> Option<usize> {
        let total = key.first()?;
        let &(low, _, row) = self.ranges.get(self.ranges.partition_point(|&(_, high, _)| high < total))?;
        (low <= total).then_some(row)
    }
}
