//! The worked example that stands for a procedure on paper and without scripts.

use serde::Serialize;

use super::body::Body;
use crate::document::text::{self, Piece};
use crate::rules::procedure::{self, Answers, Event, Id, Outcome, Procedure, Roller, RowValue, Start, Value};

/// Makes the example the same in every build. `static/form-run.js` opens a generator with it too.
const SEED: u64 = 1;
/// A collection with more members than this is set as running text.
const MOST_COLUMNS: usize = 8;

/// A labelled value, a sentence, or with `rows` a small table of collections.
#[derive(Default, Serialize)]
pub struct Entry {
    label: Option<String>,
    html: String,
    headings: Vec<String>,
    /// Each collection's label and members.
    rows: Vec<(Option<String>, Vec<String>)>,
}

impl Body<'_> {
    /// Empty if the run would only repeat its own inputs, or remark on state that paper does not have.
    pub(super) fn sample(&self, procedure: &Procedure) -> Vec<Entry> {
        let program = &self.book.program;
        let start = Start::Procedure { id: procedure.id.clone() };
        let outcome =
            procedure::run(program, &start, &Answers::default(), &mut Roller::new(SEED, Vec::new()));
        let Ok(Outcome { events, kept, .. }) = outcome else { return Vec::new() };
        let mut lines = procedure::transcript(&events, program);
        lines.retain(|line| !text::is_blank(&line.text));
        let says_nothing = |event: &Event| match event {
            Event::Ask { input, .. } => !input.random,
            Event::Say { .. } => !kept.is_empty(),
            _ => false,
        };
        if lines.iter().all(|line| says_nothing(line.event)) {
            return Vec::new();
        }
        let html = |text: &[Piece]| {
            let mut html = String::new();
            self.text(text, &mut html, |_, _| {});
            html
        };
        let mut entries: Vec<Entry> = Vec::new();
        for line in lines {
            let Some((table, items)) = few_members(line.event) else {
                entries.push(Entry { label: line.label, html: html(&line.text), ..Entry::default() });
                continue;
            };
            let heading = |index| text::plain(&RowValue::new(table, index).label(program));
            let headings: Vec<String> = (0..items.len()).map(heading).collect();
            let row = (line.label, items.iter().map(|item| html(&item.show(program))).collect());
            match entries.last_mut().filter(|last| last.headings == headings) {
                Some(last) => last.rows.push(row),
                None => entries.push(Entry { headings, rows: vec![row], ..Entry::default() }),
            }
        }
        entries
    }
}

fn few_members(event: &Event) -> Option<(&Id, &[Value])> {
    let value = match event {
        Event::Ask { input, .. } if input.budget.is_none() => &input.value,
        Event::Value { value, .. } => value,
        _ => return None,
    };
    match value {
        Value::Each { table, items } if items.len() <= MOST_COLUMNS => Some((table, items)),
        _ => None,
    }
}
