//! Explains why lines that were typed as a table are read as plain text.

use std::ops::Range;
use std::sync::Arc;

use super::mistakes::{Line, RULE_HINT};
use crate::base::diagnostic::{Diagnostic, error};
use crate::base::source::Source;
use crate::rules::dice::is_minus;

pub enum Unparsed {
    /// Rows with no header or rule. They may be the rest of the table above.
    Rows {
        cut_off: Diagnostic,
        alone: Option<Diagnostic>,
    },
    Table(Diagnostic),
}

impl Unparsed {
    /// The fault to report where no table stands right above.
    pub fn alone(self) -> Option<Diagnostic> {
        match self {
            Self::Table(fault) => Some(fault),
            Self::Rows { alone, .. } => alone,
        }
    }
}

/// Whether the line is a rule, or was meant as one.
fn is_like_a_rule(line: &Line) -> bool {
    let is_stroke = |c: char| is_minus(c) || matches!(c, '=' | '_');
    line.text.chars().all(|c| is_stroke(c) || c.is_whitespace() || "|:;.+".contains(c))
        && line.text.contains(is_stroke)
}

/// Looks at a block that Markdown did not read as a table.
pub fn explain(source: &Arc<Source>, bytes: Range<usize>) -> Option<Unparsed> {
    let block = source.span(bytes);
    let (text, mut start) = (Some(block.text()).filter(|text| text.contains('|'))?, block.start);
    let lines = text.split_inclusive('\n').map(|typed| {
        start += typed.len();
        Line::new(typed, start - typed.len())
    });
    let lines: Vec<Line> = lines.collect();
    let graded = |fault: Diagnostic, from: usize| {
        if lines[from..].iter().take(3).any(Line::names_dice) { fault } else { fault.softened() }
    };

    let is_under_header = |&at: &usize| {
        is_like_a_rule(&lines[at])
            && lines[at - 1].has_pipes()
            && (lines[at].has_pipes() || lines[at - 1].is_opened())
    };
    if let Some(at) = (1..lines.len()).find(is_under_header) {
        return Some(Unparsed::Table(graded(under_header(source, &lines[at - 1], &lines[at]), at - 1)));
    }
    if lines[0].is_rule() {
        let fault = error(
            "table-rule",
            &lines[0].span(source),
            "these dashes have no header, so this is not a table",
        )
        .hint("put a header row on the line just above them; its cells may be empty");
        return Some(Unparsed::Table(graded(fault, 0)));
    }
    let is_row = |line: &Line| line.is_opened() && line.cells().nth(1).is_some();
    let first = lines.windows(2).position(|pair| pair.iter().all(is_row));
    let alone = first.map(|at| {
        let fault = error(
            "table-rule",
            &lines[at].span(source),
            "these rows have no line of dashes, so they are not a table",
        )
        .hint("put a line such as `|---|---|` under the header row, with dashes for each column");
        graded(fault, at)
    });
    let is_unfenced_row =
        lines[0].text.starts_with(|c: char| c.is_ascii_digit()) && lines.iter().all(Line::has_pipes);
    if !is_row(&lines[0]) && !is_unfenced_row {
        return alone.map(Unparsed::Table);
    }
    let cut_off = error(
        "table-blank-line",
        &lines[0].span(source),
        "a blank line cuts these rows off from the table above",
    )
    .hint("remove the blank line; if a new table starts here, give it a header and a line of dashes");
    Some(Unparsed::Rows { cut_off, alone })
}

fn under_header(source: &Arc<Source>, header: &Line, rule: &Line) -> Diagnostic {
    let (columns, dashes) = (header.cells().count(), rule.cells().count());
    if !rule.is_rule() {
        error(
            "table-rule",
            &rule.span(source),
            "this line of dashes is malformed, so the table is shown as plain text",
        )
        .hint(RULE_HINT)
    } else if columns != dashes {
        let message = format!(
            "the header has {columns} cells and the dashes under it have {dashes}, so the table is shown as plain text"
        );
        error("table-header", &header.span(source), message)
            .hint("give both lines one cell for each column; write `\\|` for a pipe inside a cell")
    } else {
        error("table-swallowed", &header.span(source), "this table is swallowed by the text above it")
            .hint("put a blank line above the table, and start its rows at the same indent")
    }
}
