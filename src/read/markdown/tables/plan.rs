//! One way of reading a table: which cells are keys, and which entries they lead to.

use super::cells::Place;
use super::wording::Named;
use crate::rules::dice::Dice;
use crate::rules::table::{Few, Key, Layout};

pub struct Plan<'a> {
    pub layout: Layout,
    /// How many of the grid's first lines are headers.
    pub head: usize,
    pub ways: Vec<Way<'a>>,
    /// Dice that the header names for every way, as opposed to one column of keys.
    pub header_dice: Vec<Named>,
    /// The die that a grid's shape stands for.
    pub shape: Option<Dice>,
    /// The die for the rows' second keys.
    pub second: Option<Dice>,
    pub columns: Vec<&'a str>,
    pub rows: Vec<PlannedRow>,
    pub axes: Vec<Place>,
}

/// A column of keys.
#[derive(Default)]
pub struct Way<'a> {
    pub name: &'a str,
    pub header: &'a str,
    /// Those that its header names.
    pub dice: Vec<Named>,
    /// The header may be an entry that mentions a die, such as `Sling (d4)` beside its price.
    pub is_doubtful: bool,
}

pub struct PlannedRow {
    /// One for each way.
    pub keys: Few<Key>,
    pub second_key: Option<Key>,
    /// The cells that show its keys, each with its way.
    pub key_places: Few<(Place, usize)>,
    pub entries: Few<Place>,
}

impl PlannedRow {
    pub fn new(key: Key, entries: Few<Place>) -> Self {
        Self { keys: [key].into(), second_key: None, key_places: Few::new(), entries }
    }
}

impl<'a> Plan<'a> {
    pub fn new(layout: Layout, head: usize, ways: Vec<Way<'a>>, rows: Vec<PlannedRow>) -> Self {
        let (header_dice, shape, second, columns, axes) = Default::default();
        Self { layout, head, ways, header_dice, shape, second, columns, rows, axes }
    }

    /// The rows, with those that a second die chooses among together.
    pub fn groups(&self, way: usize) -> impl Iterator<Item = &[PlannedRow]> {
        let share_a_key = move |a: &PlannedRow, b: &PlannedRow| {
            a.second_key.is_some() && b.second_key.is_some() && a.keys[way].ranges == b.keys[way].ranges
        };
        self.rows.chunk_by(share_a_key)
    }

    pub fn keys(&self, way: usize) -> impl Iterator<Item = &Key> {
        self.groups(way).map(move |rows| &rows[0].keys[way])
    }
}
