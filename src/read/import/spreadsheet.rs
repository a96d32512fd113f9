//! Splits a CSV or TSV file into located fields.

use std::sync::Arc;

use csv::{ReaderBuilder, StringRecord};
use foldhash::HashMap;

use super::grid::Line;
use crate::base::diagnostic::{Diagnostic, error};
use crate::base::source::{Snippet, Source};
use crate::rules::table::Key;

/// How many records are looked at to tell what separates their fields.
const SAMPLE: usize = 200;

/// `usual` separates the fields unless the file plainly uses something else.
pub fn lines(source: &Arc<Source>, usual: u8) -> Result<Vec<Line>, Diagnostic> {
    let (start, separator) = match source.text.as_bytes() {
        // Excel's way of naming it.
        [b's', b'e', b'p', b'=', separator, b'\n', ..] => (6, *separator),
        _ => (0, separator(source, usual)),
    };
    let records: Vec<StringRecord> = records(&source.text[start..], separator).collect();
    let offset = |record: &StringRecord| start + record.position().map_or(0, |at| at.byte() as usize);
    let line = |(index, record): (usize, &StringRecord)| {
        let whole = source.span(offset(record)..records.get(index + 1).map_or(source.text.len(), offset));
        let mut rest = whole.narrowed_to(whole.text().trim_matches('\n'));
        // A quote that is never closed takes in the lines after it.
        if rest.text().contains('\n') && rest.text().matches('"').count() % 2 == 1 {
            let fault = error("import", &rest.narrowed_to("\""), "this quotation mark is never closed");
            return Err(fault.hint("end the cell with `\"`, and double any quotation mark inside it"));
        }
        // A cell that goes on after its closing quote is read without its quotes.
        let is_whole = |field: &str| {
            [field.replace('"', "\"\""), field.to_owned()].iter().any(|typed| rest.text().contains(typed))
        };
        if !record.iter().all(is_whole) {
            let fault = error(
                "import",
                &rest.narrowed_to("\""),
                "a cell here goes on after its closing quotation mark",
            );
            return Err(fault.hint("put quotes around the whole cell and double those inside it, as in `\"\"\"Halt!\"\" he cries\"`"));
        }
        let field = |field: &str| {
            let span = rest.narrowed_to(&field.trim().replace('"', "\"\""));
            rest.start = if span.end < rest.end { span.end } else { rest.start };
            Snippet { text: field.trim().to_owned(), span }
        };
        Ok(record.iter().map(field).collect())
    };
    records.iter().enumerate().map(line).collect()
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    // Text in memory, with records of any length, has no way to fail.
    reader.into_records().map_while(Result::ok)
}

/// The separator that gives most lines a key, or else the same number of fields.
fn separator(source: &Arc<Source>, usual: u8) -> u8 {
    let score = |separator: u8| {
        let sample: Vec<StringRecord> = records(&source.text, separator).take(SAMPLE).collect();
        let split = || sample.iter().filter(|record| record.len() > 1);
        let mut widths = HashMap::<usize, usize>::default();
        split().for_each(|record| *widths.entry(record.len()).or_default() += 1);
        let alike = widths.into_values().max().unwrap_or(0);
        let keyed = split().filter(|record| Key::parse(&record[0], &source.top()).is_some()).count();
        (split().count() * 2 > sample.len()).then_some((keyed + alike, separator))
    };
    // Of equals the last wins, and a comma is the likeliest to be part of an entry.
    let best = [b'|', b',', b';', b'\t'].into_iter().filter_map(score).max_by_key(|&(score, _)| score);
    best.map_or(usual, |(_, separator)| separator)
}
