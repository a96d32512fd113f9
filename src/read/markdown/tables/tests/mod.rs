//! Reads small pages, and sums up what is found in them.

mod dice;
mod layouts;
mod slips;

use pulldown_cmark::Parser;

use super::{Document, Found, Role, Shape, find};
use crate::base::diagnostic::Report;
use crate::base::source::Source;
use crate::document::text;
use crate::read::markdown::OPTIONS;
use crate::rules::table::{Row, Table};

struct Page {
    found: Vec<Found>,
    report: Report,
}

fn read(markdown: &str) -> Page {
    let source = Source::new("page.md", markdown);
    let is_block_id = |line: &str| line.starts_with('^');
    let lines = source
        .text
        .split('\n')
        .map(|line| if is_block_id(line) { " ".repeat(line.len()) } else { line.into() });
    let blanked = lines.collect::<Vec<_>>().join("\n");
    let markdown = text::mask_stars(&blanked);
    let events: Vec<_> = Parser::new_ext(&markdown, OPTIONS).into_offset_iter().collect();
    let document =
        Document { source: &source, markdown: &markdown, events: &events, id: "page", title: "Page" };
    let mut report = Report::default();
    let found = find(&document, &mut report);
    report.sort();
    Page { found, report }
}

/// A pipe table from lines such as `d4|Sky`, the first of which is its header.
fn table(lines: &str) -> String {
    let mut lines: Vec<_> = lines.lines().map(|line| format!("|{line}|\n")).collect();
    lines.insert(1, format!("|{}\n", "---|".repeat(lines[0].matches('|').count() - 1)));
    lines.concat()
}

/// Lines such as `3|entry 3`.
fn numbered(keys: impl IntoIterator<Item = i32>) -> String {
    keys.into_iter().map(|key| format!("\n{key}|entry {key}")).collect()
}

impl Page {
    fn table(&self) -> &Table {
        &self.found[0].table
    }

    /// Each table's dice and where they came from.
    fn dice(&self) -> Vec<String> {
        let of = |table: &Table| {
            let rolls = table.rolls.iter().map(|roll| format!("{} {}", roll.dice, roll.origin.name()));
            rolls.collect::<Vec<_>>().join(", ")
        };
        self.found.iter().map(|found| of(&found.table)).collect()
    }

    /// The entry that a total leads to, for one of the first table's ways of rolling.
    fn entry(&self, way: usize, total: i32) -> String {
        assert!(self.table().is_rollable(), "{:?}", self.faults());
        self.table().rows.iter().find(|row| row.keys[way].holds(total)).map(Row::plain).unwrap()
    }

    fn faults(&self) -> Vec<String> {
        let faults = self.report.diagnostics().iter();
        faults
            .map(|fault| format!("{} {} {}", fault.span.line(), fault.severity.name(), fault.code))
            .collect()
    }

    /// The first sheet's head, and its roles: `k2` is the key of row 2, and `e2` one of its entries.
    fn sheet(&self) -> (usize, String) {
        let Shape::Sheet(sheet) = &self.found[0].shape else { panic!("not a pipe table") };
        let role = |role| match role {
            Role::Plain => ".".to_owned(),
            Role::Axis => "a".to_owned(),
            Role::Key { row, .. } => format!("k{row}"),
            Role::Entry { row, .. } | Role::Outcome { row, .. } => format!("e{row}"),
        };
        let lines = sheet
            .lines
            .iter()
            .map(|line| line.iter().map(|square| role(square.role)).collect::<Vec<_>>().join(" "));
        (sheet.head, lines.collect::<Vec<_>>().join(" / "))
    }
}

#[test]
fn any_jumble_of_table_parts_gives_a_sheet_that_matches_its_table() {
    const CELLS: [&str; 20] = [
        "",
        "",
        "1",
        "2",
        "3",
        "4",
        "1-3",
        "4-6",
        "00",
        "6+",
        "—",
        "d4",
        "d6+",
        "d66",
        "é",
        "**2**",
        "---",
        "5-2",
        "2000000000",
        "a\\",
    ];
    const BEFORE: [&str; 6] =
        ["", "# d6\n", "<!-- dice: d4 -->\n", "Roll 2d6+\n\n", "Table: d4\n\n", "1. a\n"];
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let mut rolled = 0;
    for _ in 0..3000 {
        let width = 1 + below(5);
        let mut lines = Vec::new();
        for _ in 0..=below(6) {
            let cells = if below(8) == 0 { 1 + below(6) } else { width };
            lines.push((0..cells).map(|_| CELLS[below(CELLS.len())]).collect::<Vec<_>>().join("|") + " ");
        }
        let markdown = format!("{}{}", BEFORE[below(BEFORE.len())], table(&lines.join("\n")));
        for Found { shape, table, .. } in read(&markdown).found {
            rolled += usize::from(!table.rolls.is_empty());
            for row in &table.rows {
                assert_eq!(
                    (row.keys.len(), row.cells.len()),
                    (table.rolls.len(), table.columns.len()),
                    "{markdown}"
                );
            }
            let Shape::Sheet(sheet) = shape else { continue };
            assert!(sheet.head <= sheet.lines.len(), "{markdown}");
            for square in sheet.lines.iter().flatten() {
                let is_sound = match square.role {
                    Role::Key { row, way } => row < table.rows.len() && way < table.rolls.len(),
                    Role::Entry { row, column } => row < table.rows.len() && column < table.columns.len(),
                    Role::Outcome { row, .. } => row < table.rows.len(),
                    Role::Plain | Role::Axis => true,
                };
                assert!(is_sound, "{markdown}");
            }
        }
    }
    assert!(rolled > 300, "{rolled}");
}
