//! The worked example that stands for a procedure on paper and without scripts.

use serde::Serialize;

use super::body::Body;
use crate::procedure::{self, Answers, Event, Procedure, RowValue, Start, Thrower, Value};
use crate::text::{self, Piece};

/// Makes the example the same in every build. `static/form-run.js` opens a generator with it too.
const SEED: u64 = 1;

/// A labelled value, a labelled collection, or a sentence.
#[derive(Serialize)]
pub struct Entry {
    label: Option<String>,
    html: String,
    members: Vec<Member>,
}

#[derive(Serialize)]
struct Member {
    label: String,
    html: String,
}

impl Body<'_> {
    /// Empty if the run would only repeat its own inputs.
    pub(super) fn sample(&self, procedure: &Procedure) -> Vec<Entry> {
        let program = &self.book.program;
        let start = Start::Procedure { id: procedure.id.clone() };
        let outcome =
            procedure::run(program, &start, &Answers::default(), &mut Thrower::new(SEED, Vec::new()));
        let events = outcome.map(|outcome| outcome.events).unwrap_or_default();
        let mut lines = procedure::transcript(&events, program);
        lines.retain(|line| !text::is_blank(&line.text));
        if lines.iter().all(|line| matches!(line.event, Event::Ask { input, .. } if !input.random)) {
            return Vec::new();
        }
        let html = |text: &[Piece]| {
            let mut html = String::new();
            self.text(text, &mut html, |_, _| {});
            html
        };
        let entries = lines.into_iter().map(|line| {
            let value = match line.event {
                Event::Ask { input, .. } if input.budget.is_none() => Some(&input.value),
                Event::Value { value, .. } => Some(value),
                _ => None,
            };
            let members = match value {
                Some(Value::Each { table, items }) => (items.iter().enumerate())
                    .map(|(index, item)| Member {
                        label: text::plain(&RowValue::new(table, index).label(program)),
                        html: html(&item.show(program)),
                    })
                    .collect(),
                _ => Vec::new(),
            };
            Entry { label: line.label, html: html(&line.text), members }
        });
        entries.collect()
    }
}
