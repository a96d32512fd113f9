//! Tells which thing in the new edition is which in the old.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::book::Book;
use crate::rules::table::{Row, Table};

/// Something before and after. Only one side is there if it was added or removed.
pub type Pair<'a, T> = (Option<&'a T>, Option<&'a T>);

/// Pairs things that share a key, trying each kind of key in turn on what is left. An empty key pairs nothing.
/// The new things come in their order, and then those that were removed.
pub fn by_keys<'a, T>(old: Vec<&'a T>, new: Vec<&'a T>, keys: &[&dyn Fn(&T) -> String]) -> Vec<Pair<'a, T>> {
    let mut left: Vec<Option<&T>> = old.into_iter().map(Some).collect();
    let mut pairs: Vec<Pair<T>> = new.into_iter().map(|after| (None, Some(after))).collect();
    for key in keys {
        let mut waiting = HashMap::<String, VecDeque<usize>>::default();
        for (index, before) in left.iter().enumerate() {
            before.iter().for_each(|before| waiting.entry(key(before)).or_default().push_back(index));
        }
        waiting.remove("");
        for (before, after) in pairs.iter_mut().filter(|(before, _)| before.is_none()) {
            let index = after.and_then(|after| waiting.get_mut(&key(after))?.pop_front());
            *before = index.and_then(|index| left[index].take());
        }
    }
    pairs.extend(left.into_iter().flatten().map(|before| (Some(before), None)));
    pairs
}

/// A table in a page changes its id when it moves, becomes YAML, or gets another table over it.
pub fn tables<'a>(old: &'a Book, new: &'a Book) -> Vec<Pair<'a, Table>> {
    let entries = |table: &Table| table.rows.iter().map(Row::plain).collect::<Vec<_>>().join("\n");
    let file = |table: &Table| if table.id.contains('/') { String::new() } else { table.id.clone() };
    let untouched = |table: &Table| format!("{}\n{}", table.id, entries(table));
    let moved = |table: &Table| format!("{}\n{}", table.title, entries(table));
    let all = |book: &'a Book| book.tables.all().iter().collect();
    by_keys(
        all(old),
        all(new),
        &[&file, &untouched, &moved, &entries, &|table| table.id.clone(), &|table| table.title.clone()],
    )
}
