//! Writes a laid-out table as HTML, marking which row each cell belongs to.

use compact_str::{CompactString, ToCompactString};
use pulldown_cmark::Alignment;

use super::body::{Body, Medium};
use super::print::fit::{Cell, Gauge};
use super::search::Lines;
use crate::base::diagnostic::Diagnostic;
use crate::book::Home;
use crate::read::markdown::tables::{Role, Sheet, Square};
use crate::rules::table::{Layout, Table};
use crate::write::html;

/// Writes what a square holds.
pub type Content<'a, C> = &'a dyn Fn(&C, &mut String) -> Result<(), Diagnostic>;

struct Writer<'a> {
    table: &'a Table,
    /// What the id of each row starts with.
    id_start: String,
    /// Each row's id, until the row has been given it.
    row_ids: Vec<Option<&'a str>>,
    /// Reused for each square's content.
    content: String,
    reader: Reader,
}

/// What takes in each square besides.
enum Reader {
    Paper(Gauge),
    Screen(Lines),
}

impl Body<'_> {
    pub fn sheet<C>(
        &self,
        sheet: &Sheet<C>,
        table: &Table,
        anchor: &str,
        content: Content<C>,
    ) -> Result<String, Diagnostic> {
        let reader = match self.medium {
            Medium::Paper { .. } => Reader::Paper(Gauge::default()),
            Medium::Screen { .. } => Reader::Screen(Lines::default()),
        };
        // Search leads to any row, but on paper ids that nothing links to would only add bulk.
        let has_ids = matches!(reader, Reader::Screen(_)) || self.book.shelf.has_named_rows(&table.id);
        let rows = &self.book.program.tables[table.id.as_str()].rows;
        let row_ids = rows.iter().map(|row| has_ids.then_some(row.id.as_str())).collect();
        let mut id_start = String::new();
        html::escape(&self.medium.id(&self.page.path, &Home::row_anchor(anchor, "")), &mut id_start);
        let mut writer = Writer { table, id_start, row_ids, content: String::new(), reader };
        let mut out = String::with_capacity(sheet.lines.len() * 160);
        out.push_str("<table>");
        let (head, rest) = sheet.lines.split_at(sheet.head);
        for (part, lines) in
            [("thead", head), ("tbody", rest)].into_iter().filter(|(_, lines)| !lines.is_empty())
        {
            out.extend(["<", part, ">\n"]);
            for line in lines {
                writer.line(line, part == "thead", content, &mut out)?;
            }
            out.extend(["</", part, ">"]);
        }
        out.push_str("</table>");
        Ok(match writer.reader {
            Reader::Paper(gauge) => gauge.wrap(&out, table.layout, &self.book.config.print),
            Reader::Screen(lines) => {
                self.sheets.borrow_mut().add(anchor, &out, lines);
                out
            }
        })
    }

    /// Gives each item of a rollable list its id, which the page could not know when it was read.
    pub fn with_row_ids(&self, list: &str, table: &Table, anchor: &str) -> String {
        let mut items = list.split("<li data-row=");
        let mut out = items.next().unwrap_or_default().to_owned();
        let mut row_ids = table.row_ids().into_iter();
        for item in items {
            out.push_str("<li");
            row_ids.next().into_iter().for_each(|id| self.id(&Home::row_anchor(anchor, &id), &mut out));
            out.extend([" data-row=", item]);
        }
        out
    }
}

fn row_of<C>(square: &Square<C>) -> Option<usize> {
    match square.role {
        Role::Key { row, .. } | Role::Entry { row, .. } | Role::Outcome { row, .. } => Some(row),
        Role::Plain | Role::Axis => None,
    }
}

impl<'a> Writer<'a> {
    fn line<C>(
        &mut self,
        line: &[Square<C>],
        is_head: bool,
        content: Content<C>,
        out: &mut String,
    ) -> Result<(), Diagnostic> {
        let mut rows = line.iter().filter_map(row_of);
        let whole_row =
            rows.next().filter(|&first| self.table.layout == Layout::List && rows.all(|row| row == first));
        out.push_str("<tr");
        let mut id = whole_row.and_then(|row| self.mark_row(row, out));
        out.push('>');
        for (column, square) in line.iter().enumerate() {
            self.content.clear();
            content(&square.content, &mut self.content)?;
            let is_key = matches!(square.role, Role::Axis | Role::Key { .. });
            let is_heading = (is_head || (is_key && column == 0)) && !self.content.trim().is_empty();
            let commas = self.content.as_bytes().windows(2).filter(|pair| pair == b", ");
            let has_many_ranges = is_key && commas.count() > 2 && !self.content.contains('<');
            if has_many_ranges {
                // It may wrap between its ranges, but not at a dash inside one.
                self.content = format!("<span>{}</span>", self.content.replace(", ", ",</span> <span>"));
            }
            out.push_str(if is_heading { "<th" } else { "<td" });
            out.push_str(match square.alignment {
                _ if has_many_ranges => r#" class="key many""#,
                _ if is_key => r#" class="key""#,
                Alignment::Center => r#" class="center""#,
                Alignment::Right => r#" class="end""#,
                Alignment::Left | Alignment::None => "",
            });
            if let (None, Some(row)) = (whole_row, row_of(square)) {
                id = self.mark_row(row, out);
            }
            match &mut self.reader {
                Reader::Paper(gauge) => {
                    let entry = if is_key { Cell::Key } else { Cell::Entry };
                    gauge.cell(column, if is_head { Cell::Header } else { entry }, &self.content);
                }
                Reader::Screen(lines) => {
                    let key = mark_role(self.table, square.role, out);
                    lines.cell(whole_row.or(row_of(square)), id.take(), key.as_deref());
                    lines.read(&self.content);
                }
            }
            out.push('>');
            out.push_str(&self.content);
            out.push_str(if is_heading { "</th>" } else { "</td>" });
        }
        out.push_str("</tr>\n");
        if let Reader::Screen(lines) = &mut self.reader {
            lines.end_line();
        }
        Ok(())
    }

    /// Gives the row's id, if this is where it goes. On paper no script looks for a row.
    fn mark_row(&mut self, row: usize, out: &mut String) -> Option<&'a str> {
        let id = self.row_ids[row].take();
        if let Some(id) = id {
            out.extend([" id=\"", &self.id_start]);
            html::escape(id, out);
            out.push('"');
        }
        if let Reader::Screen(_) = self.reader {
            html::number_attribute("data-row", row, out);
        }
        id
    }
}

/// Gives the key of a square in a grid. On a narrow screen a grid loses its axes, and each square shows its own.
fn mark_role(table: &Table, role: Role, out: &mut String) -> Option<CompactString> {
    let key = match role {
        Role::Outcome { total, .. } => Some(total.to_compact_string()),
        Role::Entry { row, .. } if table.layout == Layout::Grid => {
            Some(table.rows[row].keys.first().map(|key| key.label.clone()).unwrap_or_default())
        }
        _ => None,
    };
    match role {
        _ if let Some(key) = &key => html::attribute("data-key", key, out),
        Role::Key { way, .. } if table.rolls.len() > 1 => html::number_attribute("data-way", way, out),
        Role::Entry { column, .. } if table.columns.len() > 1 => {
            html::number_attribute("data-col", column, out)
        }
        _ => {}
    }
    key
}
