//! Finds what Markdown silently drops from a table or takes into it, by reading its lines as typed.

use std::sync::Arc;

use super::wording;
use crate::base::diagnostic::{Diagnostic, Report, error, warning};
use crate::base::source::{Source, Span};
use crate::document::Node;
use crate::rules::table::{Key, Table};

pub const RULE_HINT: &str = "write `---` for each column, with `|` between; use plain hyphens, and put no space between them and a colon";

/// One line of a table, as typed.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    start: usize,
}

impl<'a> Line<'a> {
    /// Leaves out the indent, and the marks of any quotation that the line is in.
    pub fn new(typed: &'a str, start: usize) -> Self {
        let text = typed.trim_start_matches([' ', '\t', '>']);
        Self { text: text.trim_end(), start: start + typed.len() - text.len() }
    }

    pub fn of_row(source: &'a Source, row: &Node) -> Self {
        Self::new(&source.text[row.span.clone()], row.span.start)
    }

    /// The cells with text in them that come after the first `width`, which the parser drops.
    pub fn surplus(&self, width: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_comment = |cell: &str| cell.starts_with("<!--") && cell.ends_with("-->");
        let cells = (self.width() > width).then(|| self.cells().skip(width)).into_iter().flatten();
        cells.filter(move |cell| !cell.is_empty() && !is_comment(cell))
    }

    pub fn span(&self, source: &Arc<Source>) -> Span {
        source.span(self.start..self.start + self.text.len())
    }

    pub fn is_opened(&self) -> bool {
        self.text.starts_with('|')
    }

    pub fn is_closed(&self) -> bool {
        self.text.ends_with('|') && !self.text.ends_with("\\|")
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (inside, mut start) = (self.inside(), 0);
        let ends = dividers(inside).chain([inside.len()]);
        ends.map(move |end| inside[std::mem::replace(&mut start, end + 1)..end].trim())
    }

    fn width(&self) -> usize {
        dividers(self.inside()).count() + 1
    }

    fn inside(&self) -> &'a str {
        let inside = &self.text[..self.text.len() - usize::from(self.is_closed())];
        inside.strip_prefix('|').unwrap_or(inside)
    }

    pub fn has_pipes(&self) -> bool {
        self.is_opened() || self.is_closed() || self.width() > 1
    }

    /// Whether it is a well-formed line of dashes, such as goes under a header.
    pub fn is_rule(&self) -> bool {
        let is_dashes = |cell: &str| {
            let cell = cell.strip_prefix(':').unwrap_or(cell);
            let dashes = cell.strip_suffix(':').unwrap_or(cell);
            !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
        };
        !self.text.contains(char::is_alphanumeric) && self.cells().all(is_dashes) && self.has_pipes()
    }

    pub fn names_dice(&self) -> bool {
        self.cells().next().is_some_and(|cell| wording::names_dice(&cell.replace('_', " ")))
    }

    fn is_keyed(&self, source: &Arc<Source>) -> bool {
        let first = self.cells().next().unwrap_or_default().trim_matches(['*', '_']);
        Key::parse(first, &self.span(source)).is_some()
    }
}

fn dividers(cells: &str) -> impl Iterator<Item = usize> {
    memchr::memchr_iter(b'|', cells.as_bytes()).filter(|&at| !cells[..at].ends_with('\\'))
}

pub struct Mistakes {
    /// The byte at which the table's own rows end, and what it swallowed begins.
    pub own_end: usize,
    /// Faults that keep some of the table's text from its rows. They are errors in a dice table.
    losses: Vec<Diagnostic>,
    others: Vec<Diagnostic>,
}

impl Mistakes {
    pub fn find(source: &Arc<Source>, rows: &[Node]) -> Self {
        let lines: Vec<Line> = rows.iter().map(|row| Line::of_row(source, row)).collect();
        let mut mistakes = Self { own_end: usize::MAX, losses: Vec::new(), others: Vec::new() };

        // `| - | - |` is a row of dashes, and a rule under a keyed row is a divider.
        let starts_table = |&at: &usize| {
            let (header, rule) = (lines[at], lines[at + 1]);
            rule.is_rule()
                && (rule.text.contains("---") || rule.text.contains(':') || rule.text.contains("|-|"))
                && header.has_pipes()
                && !header.is_keyed(source)
        };
        let swallowed: Vec<usize> = (1..lines.len().saturating_sub(1)).filter(starts_table).collect();
        let mut own = swallowed.first().copied().unwrap_or(lines.len());
        mistakes.check_rows(source, &lines[..own]);
        for &at in &swallowed {
            let message =
                format!("this table is swallowed by the one on line {}", lines[0].span(source).line());
            let fault = error("table-swallowed", &lines[at].span(source), message)
                .hint("only a blank line ends a table: put one before and after each table");
            mistakes.others.push(if lines[at].names_dice() { fault } else { fault.softened() });
        }
        while own > 1 && !lines[own - 1].has_pipes() && lines[0].width() > 1 {
            own -= 1;
        }
        mistakes.own_end = lines.get(own).map_or(usize::MAX, |line| line.start);
        mistakes
    }

    fn check_rows(&mut self, source: &Arc<Source>, lines: &[Line]) {
        let Some(header) = lines.first() else { return };
        self.others.extend(lax_rule(source, header));
        let width = header.width();
        // Nothing is missing from a row that leaves out columns which no row uses.
        let used_width = std::cell::LazyCell::new(|| {
            let cells = lines.iter().flat_map(|line| line.cells().zip(1..=width));
            cells.filter(|(cell, _)| !cell.is_empty()).map(|(_, column)| column).max().unwrap_or(0)
        });
        let is_broken = |line: &Line, next: &Line| {
            header.is_closed()
                && line.is_opened()
                && !line.is_closed()
                && !next.is_opened()
                && line.width() + next.width() - 1 <= width
        };
        for (at, line) in lines.iter().enumerate().skip(1) {
            let (before, count) = (&lines[at - 1], line.width());
            let span = || line.span(source);
            if is_broken(before, line) {
                self.losses.push(
                    error("table-line-break", &span(), "a line break splits this row in two")
                        .hint("join this line to the one above; write `<br>` for a new line inside a cell"),
                );
            } else if width > 1 && !line.has_pipes() {
                if before.has_pipes() {
                    self.others.push(
                        warning(
                            "table-swallowed",
                            &span(),
                            "this text is swallowed by the table above, as a row",
                        )
                        .hint("only a blank line ends a table: put one above this line"),
                    );
                }
            } else if count > width {
                self.losses.extend(surplus(source, line, width));
            } else if count < width
                && count < *used_width
                && !lines.get(at + 1).is_some_and(|next| is_broken(line, next))
                && !is_short_by_design(source, line, at + 1 == lines.len(), *used_width)
            {
                self.others.push(
                    warning("table-cells", &span(), format!("this row has {count} of the table's {width} cells"))
                        .hint("look for a lost `|` between two entries; if the last cells are meant to be empty, add a `|` for each"),
                );
            }
        }
    }

    pub fn report(self, table: &mut Table, report: &mut Report) {
        for loss in self.losses {
            report_loss(loss, table, report);
        }
        report.extend(self.others);
    }
}

/// Lost text is an error in a dice table, which then cannot be rolled, and a warning in any other.
pub fn report_loss(loss: Diagnostic, table: &mut Table, report: &mut Report) {
    let is_bare_header = table.rows.is_empty() && Line::new(table.span.text(), 0).names_dice();
    let is_rolled = !table.rolls.is_empty() || is_bare_header;
    table.is_faulty |= is_rolled;
    report.push(if is_rolled { loss } else { loss.softened() });
}

/// A subheading fills one cell, and a folded table's last line may lack whole groups.
fn is_short_by_design(source: &Arc<Source>, line: &Line, is_last: bool, width: usize) -> bool {
    match line.width() {
        1 => !line.text.trim_start_matches(['|', ' ', '*']).starts_with(|c: char| c.is_ascii_digit()),
        count => is_last && count % 2 == 0 && width.is_multiple_of(2) && line.is_keyed(source),
    }
}

/// Our parser lets through some rules, such as `|: -- :|`, that others refuse.
fn lax_rule(source: &Arc<Source>, header: &Line) -> Option<Diagnostic> {
    let start = header.start + source.text[header.start..].find('\n')? + 1;
    let rule = Line::new(source.text[start..].lines().next()?, start);
    (!rule.is_rule()).then(|| {
        warning(
            "table-rule",
            &rule.span(source),
            "this line of dashes is malformed, so other Markdown readers show the table as plain text",
        )
        .hint(RULE_HINT)
    })
}

fn surplus(source: &Arc<Source>, line: &Line, width: usize) -> Option<Diagnostic> {
    let lost: Vec<&str> = line.surplus(width).collect();
    let start = line.start + line.text.rfind(lost.first()?)?;
    let message = format!(
        "this row has {} cells and the header has {width}, so “{}” is in no column",
        line.width(),
        lost.join(" | ")
    );
    let hint = "write `\\|` for a pipe inside an entry, give each row a line of its own, or add a column to the header and the dashes under it";
    Some(error("table-cells", &source.span(start..line.start + line.text.len()), message).hint(hint))
}
