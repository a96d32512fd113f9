//! Finds the tables in a page, and works out how each is rolled.
//!
//! `walk` reads the page and keeps each table's `setting`. A pipe table's `cells` are tried in
//! every one of the `layouts`, each giving a `plan`; `fit` finds the die for a plan, and `pipe`
//! builds the table from the plan that fits best. `slips` and `unparsed` report broken markup.

mod cells;
mod comments;
mod fit;
mod grids;
mod inline;
mod layouts;
mod list;
mod pipe;
mod plan;
mod setting;
mod slips;
mod unparsed;
mod walk;
mod wording;

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::Alignment;
pub use walk::find;

use super::Located;
use crate::base::source::Source;
use crate::rules::table::Table;

/// A parsed page.
pub struct Document<'a> {
    pub source: &'a Arc<Source>,
    /// What was parsed: the source, byte for byte in the same places, with front matter and other
    /// tools' marks blanked out.
    pub markdown: &'a str,
    pub events: &'a [Located<'a>],
    /// What the ids of its tables start with.
    pub id: &'a str,
    /// Names a table that has neither a caption nor a heading over it.
    pub title: &'a str,
}

/// A pipe table, or a numbered list that can be rolled.
pub struct Found {
    /// Its events, from its start to its end.
    pub events: Range<usize>,
    /// The events of a `Table: …` paragraph that gave the table its title.
    pub caption: Option<Range<usize>>,
    pub shape: Shape,
    pub table: Table,
}

pub enum Shape {
    /// Each square holds the range of its inline events.
    Sheet(Sheet<Range<usize>>),
    /// The list's own items are the table's rows, in order.
    List,
}

/// A table as it is laid out on the page. Every line has as many squares.
pub struct Sheet<C> {
    /// How many of the first lines are headers.
    pub head: usize,
    pub lines: Vec<Vec<Square<C>>>,
}

pub struct Square<C> {
    pub content: C,
    pub alignment: Alignment,
    pub role: Role,
}

/// What a square is to the [`Table`] that the sheet shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// Labels a line or column of a grid, or heads a column of keys.
    Axis,
    /// The key of `rows[row]` for `rolls[way]`, or a part of it.
    Key {
        row: usize,
        way: usize,
    },
    /// `rows[row].cells[column]`.
    Entry {
        row: usize,
        column: usize,
    },
    /// One total in a grid, where `rows[row]` may fill many squares.
    Outcome {
        row: usize,
        total: i32,
    },
}

#[cfg(test)]
mod tests;
