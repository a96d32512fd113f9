//! Writes what a page embeds: a table as a pipe table, and a procedure or map as its YAML.

use super::{Writer, line};
use crate::base::source::Span;
use crate::book::Subject;
use crate::document::text::written::{self, table_line};
use crate::rules::table::{Credit, Roll, Row, Table};
use crate::write::export::credits;
use crate::write::export::printed::{self, Printed};

impl Writer<'_> {
    /// None for an embed that is only a link.
    pub(super) fn figure(
        &self,
        subject: &Subject,
        simplified: &mut Vec<(String, &'static str)>,
    ) -> Option<String> {
        let (id, title, about, credit, span) = match subject {
            Subject::Link(_) => return None,
            Subject::Procedure(id) => {
                let procedure = &self.book.program.procedures[id];
                (&**id, &procedure.title, procedure.about.as_deref(), &procedure.credit, &procedure.span)
            }
            Subject::Table(index) => match &self.book.shelf.all()[*index] {
                map if map.map.is_some() => (map.id.as_str(), &map.title, None, &map.credit, &map.span),
                table => return Some(self.credited(self.table(table, simplified), &table.credit)),
            },
        };
        simplified.push((id.to_owned(), "a procedure or map is shown as its YAML"));
        let about = about.map(|about| format!(": {}", line(about))).unwrap_or_default();
        Some(self.credited(format!("**{}**{about}\n\n{}", line(title), fenced(span)), credit))
    }

    pub(super) fn credited(&self, markdown: String, credit: &Credit) -> String {
        let Some(credit) = credits::part(credit) else { return markdown };
        format!(
            "{markdown}\n\n{}: {}",
            line(self.book.config.words.get("credits")),
            self.text(&credit).replace('\n', " ")
        )
    }

    /// Its header names its dice, so that rollbook would roll it again.
    fn table(&self, table: &Table, simplified: &mut Vec<(String, &'static str)>) -> String {
        let rows: Vec<Printed> = printed::rows(self.book, table).collect();
        let losses = [
            (
                rows.iter().any(|row| !row.leads_to.is_empty()),
                "the table that a row leads to is linked, not rolled",
            ),
            (rows.iter().any(Printed::has_steps), "the steps that follow a row are left out"),
            (rows.iter().any(|row| row.holes().next().is_some()), "each `${…}` is plain words"),
        ];
        simplified.extend(
            losses.into_iter().filter(|(applies, _)| *applies).map(|(_, what)| (table.id.clone(), what)),
        );

        let has_second = table.rolls.iter().any(|roll| roll.second.is_some());
        let over_keys = |roll: &Roll| match table.modifier {
            _ if table.rolls.len() > 1 => format!("{} ({})", roll.dice, line(&roll.name)),
            Some(_) => format!("{}+", roll.dice),
            None => roll.dice.to_string(),
        };
        let has_label = |row: &Row| row.name.is_some() || (table.rolls.is_empty() && !row.keys.is_empty());
        let over_labels =
            table.rows.iter().any(has_label).then(|| line(table.key_heading.as_deref().unwrap_or_default()));
        let header: Vec<String> = (table.rolls.iter().map(|roll| over_keys(roll).replace('*', "×")))
            .chain(table.rolls.iter().take(1).filter_map(|roll| Some(roll.second.as_ref()?.0.to_string())))
            .chain(over_labels)
            .chain(table.columns.iter().map(|column| line(&column.heading)))
            .collect();
        let mut out = format!(
            "Table: {}\n\n{}{}",
            line(&table.title),
            table_line(&header),
            table_line(vec!["---"; header.len()])
        );
        for (row, printed) in table.rows.iter().zip(&rows) {
            let second = has_second.then(|| row.second_key.as_ref().map_or("", |key| &key.label));
            let labels =
                row.keys.iter().map(|key| key.label.as_str()).chain(second).chain(row.name.as_deref());
            let mut cells: Vec<String> =
                labels.map(line).chain(printed.cells.iter().map(|cell| self.text(cell))).collect();
            let leads = printed.leads_to.iter().map(|(id, title)| {
                format!(" → {}", self.link(self.book.address(id).as_ref(), false, &line(title)))
            });
            cells
                .last_mut()
                .into_iter()
                .zip([leads.collect::<String>()])
                .for_each(|(last, leads)| last.push_str(&leads));
            out.push_str(&table_line(cells));
        }
        out.trim_end().to_owned()
    }
}

fn fenced(file: &Span) -> String {
    let lines =
        file.source.text.trim_end().lines().filter(|line| !line.starts_with("# yaml-language-server:"));
    let fence = written::backticks(&file.source.text, 3);
    format!("{fence}yaml\n{}\n{fence}", lines.collect::<Vec<_>>().join("\n"))
}
