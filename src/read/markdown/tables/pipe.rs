//! Builds a pipe table from the reading of it that fits a die best.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::cells::{Cells, RawCell};
use super::fit::{Fit, Fitter};
use super::plan::Plan;
use super::setting::Setting;
use super::slips::Slips;
use super::{Document, Role, Sheet, Square, inline, layouts, list, wording};
use crate::base::diagnostic::{Diagnostic, Report, error, warning};
use crate::rules::dice::Dice;
use crate::rules::table::{Cell, Column, ColumnKind, Few, Origin, Row, Table};

/// Fills `table`, and lays it out.
pub fn read(
    document: &Document,
    events: Range<usize>,
    setting: &Setting,
    table: &mut Table,
    report: &mut Report,
) -> Sheet<Range<usize>> {
    let slips = Slips::find(document, events.clone());
    let cells = Cells::read(document, events, slips.own_end);
    let square = |cell: &RawCell| Square {
        content: cell.events.clone(),
        alignment: cell.alignment,
        role: Role::Plain,
    };
    let lines = cells.lines.iter().map(|line| line.iter().map(square).collect()).collect();
    let mut builder = Builder { document, cells: &cells, table, sheet: Sheet { head: 0, lines } };
    match choose(&cells, setting) {
        Some((mut plan, fit)) => {
            if fit.is_bound && fit.faults > 0 {
                builder.report_unread_keys(&plan, report);
            }
            builder.rolled(&mut plan);
            fit.apply(builder.table, &plan, setting, report);
            // Dice with too many totals are refused, which leaves the keys with nothing to be keys for.
            if builder.table.rolls.is_empty() {
                let squares = builder.sheet.lines.iter_mut().flatten();
                squares
                    .filter(|square| matches!(square.role, Role::Key { .. }))
                    .for_each(|square| square.role = Role::Plain);
            }
        }
        None => {
            builder.reference();
            report.extend(unread_under_die(&cells).filter(|_| !setting.comments.never_rolls));
        }
    }
    let sheet = builder.sheet;
    slips.report(table, report);
    sheet
}

fn choose<'a>(cells: &'a Cells, setting: &Setting) -> Option<(Plan<'a>, Fit)> {
    if setting.comments.never_rolls {
        return None;
    }
    let mut best: Option<(Plan, Fit)> = None;
    for plan in layouts::plans(cells.views()) {
        let Some(fit) = Fitter::new(&plan).and_then(|fitter| fitter.best(setting)) else { continue };
        if fit.faults == 0 {
            return Some((plan, fit));
        }
        let rank = |fit: &Fit| (!fit.is_bound, fit.faults);
        if best.as_ref().is_none_or(|(_, best)| rank(&fit) < rank(best)) {
            best = Some((plan, fit));
        }
    }
    best.or_else(|| without_keys(cells, setting))
}

/// A header that is a die, over numbers that could not be read as its keys.
fn unread_under_die(cells: &Cells) -> Option<Diagnostic> {
    let (header, rows) = cells.lines.split_first()?;
    let dice = Dice::parse(&header.first()?.words.nfkc().collect::<String>()).ok().filter(Dice::has_dice)?;
    let is_numbered =
        |row: &&Vec<RawCell>| row[0].words.contains(char::is_numeric) && !wording::names_dice(&row[0].words);
    let numbered: Vec<&RawCell> = rows.iter().filter(is_numbered).map(|row| &row[0]).collect();
    let cell = numbered.iter().copied().find(|cell| cell.key().is_none()).unwrap_or(&header[0]);
    (numbered.len() * 2 > rows.len()).then(|| {
        warning("table-key", &cell.span(), format!("this {dice} table is not rolled, because `{}` cannot be read", cell.words))
            .hint("use plain digits and letters, as in `d6`, `2-4`, `5, 9` or `10+`; `<!-- dice: none -->` above the table says that it is not for rolling")
    })
}

/// Rolls a table that has no keys by counting its rows, where the author asks for that.
fn without_keys<'a>(cells: &'a Cells, setting: &Setting) -> Option<(Plan<'a>, Fit)> {
    let ([view, _], head) = (cells.views(), usize::from(cells.starts_with_header()));
    let named = if view.size().1 == 1 && view.size().0 > 2 {
        wording::dice_in(view.header(head, 0))
    } else {
        Vec::new()
    };
    if named.is_empty() && setting.comments.dice.is_none() && !setting.is_marked {
        return None;
    }
    let plan = layouts::unkeyed(view, head);
    let fitter = Fitter::new(&plan)?;
    let fit = (fitter.bound(setting))
        .or_else(|| named.iter().find_map(|named| fitter.guessed(named, Origin::Header)))
        .or_else(|| list::by_mark(&fitter, plan.rows.len(), setting))?;
    Some((plan, fit))
}

struct Builder<'a> {
    document: &'a Document<'a>,
    cells: &'a Cells<'a>,
    table: &'a mut Table,
    sheet: Sheet<Range<usize>>,
}

impl Builder<'_> {
    /// Adds the row that has these entries.
    fn push_row(&mut self, entries: impl Iterator<Item = (usize, usize)>) -> Option<&mut Row> {
        let row = self.table.rows.len();
        let cell = |(column, (line, at)): (usize, (usize, usize))| {
            self.sheet.lines[line][at].role = Role::Entry { row, column };
            let cell = &self.cells.lines[line][at];
            Cell {
                text: inline::styled(self.document, &self.document.events[cell.events.clone()]),
                span: cell.span(),
            }
        };
        let cells: Few<_> = entries.enumerate().map(cell).collect();
        let span = cells.first()?.span.clone();
        self.table.rows.push(Row::new(Few::new(), cells, span));
        self.table.rows.last_mut()
    }

    fn name_columns<'a>(&mut self, headings: impl Iterator<Item = &'a str>) {
        let column = |heading: &str| Column { heading: heading.to_owned(), kind: ColumnKind::Text };
        self.table.columns = headings.map(column).collect();
    }

    fn reference(&mut self) {
        let (lines, head) = (&self.cells.lines, usize::from(self.cells.starts_with_header()));
        self.sheet.head = head;
        self.name_columns(
            lines.iter().take(1).flatten().map(|cell| if head > 0 { &*cell.words } else { "" }),
        );
        for (line, cells) in lines.iter().enumerate().skip(head) {
            self.push_row((0..cells.len()).map(|column| (line, column)));
        }
    }

    /// Moves the plan's rows into the table.
    fn rolled(&mut self, plan: &mut Plan) {
        self.sheet.head = plan.head;
        self.table.layout = plan.layout;
        self.name_columns(plan.columns.iter().copied());
        self.table.rows.reserve(plan.rows.len());
        for &(line, column) in &plan.axes {
            self.sheet.lines[line][column].role = Role::Axis;
        }
        for (index, planned) in plan.rows.drain(..).enumerate() {
            for ((line, column), way) in planned.key_places {
                self.sheet.lines[line][column].role = Role::Key { row: index, way };
            }
            if let Some(row) = self.push_row(planned.entries.into_iter()) {
                row.span = planned.keys[0].span.clone();
                (row.keys, row.second_key) = (planned.keys, planned.second_key.map(Box::new));
            }
        }
    }

    /// A key that cannot be read is the likely cause of a gap.
    fn report_unread_keys(&self, plan: &Plan, report: &mut Report) {
        let places = plan.rows.iter().flat_map(|row| &row.key_places);
        let cells = places.map(|&((line, column), _)| &self.cells.lines[line][column]);
        report.extend(cells.filter(|cell| !cell.is_blank && cell.key().is_none()).map(|cell| {
            error("table-key", &cell.span(), format!("`{}` is not a roll", cell.words)).hint(
                "write a number, a range such as `2-4`, a list such as `5, 9`, or `10+`; use `—` for a row that is never rolled",
            )
        }));
    }
}
