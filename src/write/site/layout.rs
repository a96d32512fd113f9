//! Lays out a table that was written in YAML: as a list, a grid, or a list folded into columns.

use pulldown_cmark::Alignment;

use super::body::Body;
use crate::book::Home;
use crate::document::text::{self, Address};
use crate::read::markdown::tables::{Role, Sheet, Square};
use crate::rules::dice::Die;
use crate::rules::procedure::{RowCode, Unit};
use crate::rules::table::{CELL_SEPARATOR, ColumnKind, Layout, Table};
use crate::write::html;

type Line = Vec<Square<String>>;

fn square(content: String, role: Role) -> Square<String> {
    Square { content, alignment: Alignment::None, role }
}

fn words(text: &str, role: Role) -> Square<String> {
    let mut content = String::new();
    html::escape(text, &mut content);
    square(content, role)
}

impl Body<'_> {
    /// The table's squares as HTML, and the layout that they are in.
    pub fn lay_out(&self, table: &Table) -> (Sheet<String>, Layout) {
        match table.layout {
            Layout::Grid => self
                .grid(table)
                .map_or_else(|| (self.list(table, 1), Layout::List), |grid| (grid, Layout::Grid)),
            Layout::Folded => (self.list(table, folds(table)), Layout::Folded),
            Layout::List => (self.list(table, 1), Layout::List),
        }
    }

    /// The rows in this many side-by-side columns.
    fn list(&self, table: &Table, folds: usize) -> Sheet<String> {
        let key_columns = table.rows.iter().map(|row| row.keys.len()).max().unwrap_or(0);
        let has_names = table.rows.iter().any(|row| row.name.is_some());
        let key_heading = table.key_heading.as_deref().unwrap_or_default();
        let alignment = |column: usize| match table.columns[column].kind {
            ColumnKind::Number | ColumnKind::Dice => Alignment::Center,
            _ => Alignment::None,
        };
        let heading = || {
            let keys = (0..key_columns).map(|way| match table.rolls.get(way) {
                Some(roll) if roll.name.is_empty() => words(&roll.dice.to_string(), Role::Axis),
                Some(roll) => words(&roll.name, Role::Axis),
                None => words(key_heading, Role::Axis),
            });
            let name = has_names.then(|| words(key_heading, Role::Plain));
            let cells = table.columns.iter().enumerate();
            let cells = cells.map(|(column, each)| Square {
                alignment: alignment(column),
                ..words(&each.heading, Role::Plain)
            });
            in_order(keys.collect(), name.into_iter().chain(cells).collect())
        };
        let line = |row: usize| {
            let Some(typed) = table.rows.get(row) else {
                return heading().iter().map(|_| words("", Role::Plain)).collect();
            };
            let keys = (0..key_columns)
                .map(|way| words(typed.keys.get(way).map_or("", |key| &key.label), Role::Key { row, way }));
            let name = has_names.then(|| {
                let name = words(typed.name.as_deref().unwrap_or_default(), Role::Entry { row, column: 0 });
                Square { content: format!("<b>{}</b>", name.content), ..name }
            });
            let cells = (0..table.columns.len()).map(|column| Square {
                alignment: alignment(column),
                ..square(self.cell(table, row, column), Role::Entry { row, column })
            });
            in_order(keys.collect(), name.into_iter().chain(cells).collect())
        };
        let has_head = table.rolls.len() > 1
            || !key_heading.is_empty()
            || table.columns.iter().any(|column| !column.heading.is_empty());
        let height = table.rows.len().div_ceil(folds);
        let head = has_head.then(|| (0..folds).flat_map(|_| heading()).collect());
        let lines =
            (0..height).map(|number| (0..folds).flat_map(|fold| line(fold * height + number)).collect());
        Sheet { head: usize::from(has_head), lines: head.into_iter().chain(lines).collect() }
    }

    /// None if a grid would hide any row.
    fn grid(&self, table: &Table) -> Option<Sheet<String>> {
        let roll = table
            .rolls
            .first()
            .filter(|_| !table.is_faulty && table.rows.iter().all(|row| !row.keys[0].ranges.is_empty()))?;
        let Die::Digits { sides, .. } = roll.dice.lone_die()? else { return None };
        let mut starts: Vec<(i32, usize)> = Vec::new();
        for (row, typed) in table.rows.iter().enumerate() {
            starts.extend(typed.keys[0].ranges.iter().map(|&(low, _)| (low, row)));
        }
        starts.sort_unstable();
        let entry = |total: &i32| {
            let (_, row) = starts[starts.partition_point(|(low, _)| low <= total) - 1];
            let cells: Vec<String> = (0..table.columns.len())
                .map(|column| self.cell(table, row, column))
                .filter(|cell| !cell.is_empty())
                .collect();
            square(cells.join(CELL_SEPARATOR), Role::Outcome { row, total: *total })
        };
        let axis = |label: String| words(&label, Role::Axis);
        let head = [roll.dice.to_string()]
            .into_iter()
            .chain((1..=sides).map(|face| face.to_string()))
            .map(axis)
            .collect();
        let totals: Vec<i32> = roll.odds.totals().collect();
        let lines = totals.chunks(sides as usize).map(|line| {
            [axis((line[0] / 10).to_string())].into_iter().chain(line.iter().map(entry)).collect()
        });
        Some(Sheet { head: 1, lines: [head].into_iter().chain(lines).collect() })
    }

    /// A cell as it prints: a hole shows its dice or links to its table, and the last cell says where the row leads.
    fn cell(&self, table: &Table, row: usize, column: usize) -> String {
        let code: &RowCode = &self.book.program.tables[table.id.as_str()].rows[row];
        let mut out = String::new();
        let text = table.rows[row].cells.get(column).map_or(&[][..], |cell| &cell.text);
        match code.named_row(column) {
            Some((other, row)) => {
                let row_id = &self.book.program.tables[other].rows[row].id;
                let address = self.book.homes.get(&**other).map(|home| {
                    Address::to(
                        &self.book.pages[home.page].path,
                        Some(&Home::row_anchor(&home.anchor, row_id)),
                    )
                });
                self.link(address.as_ref(), &text::plain(text), &mut out);
            }
            None => self.text(text, &mut out, |part, out| match code.hole(column, part) {
                (label, Some(other)) => self.link(self.book.address(other).as_ref(), &label, out),
                (label, None) => html::prose(&label, out),
            }),
        }
        for unit in code.leads_to().into_iter().filter(|_| column + 1 == table.columns.len()) {
            let (id, title) = match &unit {
                Unit::Table(id) => (id, &self.book.program.tables[id].title),
                Unit::Procedure(id) => (id, &self.book.program.procedures[id].title),
            };
            if let Some(address) = self.book.address(id) {
                out.push_str(r#" <span class="then">"#);
                self.link(Some(&address), title, &mut out);
                out.push_str("</span>");
            }
        }
        out
    }
}

/// One key stands before its entry, but several read better after it.
fn in_order(mut keys: Line, mut cells: Line) -> Line {
    if keys.len() > 1 {
        std::mem::swap(&mut keys, &mut cells);
    }
    keys.extend(cells);
    keys
}

/// How many side-by-side columns the table's longest row leaves room for.
fn folds(table: &Table) -> usize {
    match table.rows.iter().map(|row| row.plain().chars().count()).max().unwrap_or(0) {
        ..=14 if table.rows.len() >= 12 => 3,
        _ => 2,
    }
}
