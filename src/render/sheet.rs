//! Writes a laid-out table as HTML, marking which row each cell belongs to.

use pulldown_cmark::Alignment;

use super::body::{Body, Medium};
use super::print::fit::{Cell, Gauge};
use crate::book::Home;
use crate::diagnostic::Diagnostic;
use crate::html;
use crate::markdown::tables::{Role, Sheet, Square};
use crate::table::{Layout, Table};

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
    /// Present on paper, where no script looks for a row or a cell.
    gauge: Option<Gauge>,
}

impl Body<'_> {
    pub fn sheet<C>(
        &self,
        sheet: &Sheet<C>,
        table: &Table,
        anchor: &str,
        content: Content<C>,
    ) -> Result<String, Diagnostic> {
        let gauge = matches!(self.medium, Medium::Paper { .. }).then(Gauge::default);
        // Search leads to any row, but on paper ids that nothing links to would only add bulk.
        let has_ids = gauge.is_none() || self.book.shelf.has_named_rows(&table.id);
        let rows = &self.book.program.tables[table.id.as_str()].rows;
        let row_ids = rows.iter().map(|row| has_ids.then_some(row.id.as_str())).collect();
        let mut id_start = String::new();
        html::escape(&self.medium.id(&self.page.path, &Home::row_anchor(anchor, "")), &mut id_start);
        let mut writer = Writer { table, id_start, row_ids, content: String::new(), gauge };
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
        Ok(match writer.gauge {
            Some(gauge) => gauge.wrap(&out, table.layout, &self.book.config.print),
            None => out,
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

impl Writer<'_> {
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
        whole_row.into_iter().for_each(|row| self.mark_row(row, out));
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
            row_of(square)
                .filter(|_| whole_row.is_none())
                .into_iter()
                .for_each(|row| self.mark_row(row, out));
            match &mut self.gauge {
                Some(gauge) => {
                    let entry = if is_key { Cell::Key } else { Cell::Entry };
                    gauge.cell(column, if is_head { Cell::Header } else { entry }, &self.content);
                }
                None => self.mark_role(square.role, out),
            }
            out.push('>');
            out.push_str(&self.content);
            out.push_str(if is_heading { "</th>" } else { "</td>" });
        }
        out.push_str("</tr>\n");
        Ok(())
    }

    fn mark_row(&mut self, row: usize, out: &mut String) {
        if let Some(id) = self.row_ids[row].take() {
            out.extend([" id=\"", &self.id_start]);
            html::escape(id, out);
            out.push('"');
        }
        if self.gauge.is_none() {
            html::number_attribute("data-row", row, out);
        }
    }

    fn mark_role(&self, role: Role, out: &mut String) {
        match role {
            Role::Key { way, .. } if self.table.rolls.len() > 1 => {
                html::number_attribute("data-way", way, out)
            }
            // On a narrow screen a grid loses its axes, and each cell shows its own key.
            Role::Outcome { total, .. } => html::number_attribute("data-key", total, out),
            Role::Entry { row, .. } if self.table.layout == Layout::Grid => {
                html::attribute(
                    "data-key",
                    self.table.rows[row].keys.first().map_or("", |key| &key.label),
                    out,
                );
            }
            Role::Entry { column, .. } if self.table.columns.len() > 1 => {
                html::number_attribute("data-col", column, out)
            }
            _ => {}
        }
    }
}
