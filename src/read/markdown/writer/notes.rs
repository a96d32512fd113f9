//! Footnotes, numbered as they are cited and gathered at the foot of the page.

use std::fmt::Write;
use std::ops::Range;

use foldhash::HashMap;

use super::Writer;

#[derive(Default)]
pub struct Notes {
    /// The number of each label.
    cited: HashMap<String, usize>,
    definitions: Vec<(String, Range<usize>)>,
}

impl Writer<'_> {
    pub(super) fn define_note(&mut self, label: &str, inside: Range<usize>) {
        self.notes.definitions.push((label.to_lowercase(), inside));
    }

    pub(super) fn cite_note(&mut self, label: &str, index: usize) {
        let next = self.notes.cited.len() + 1;
        let number = *self.notes.cited.entry(label.to_lowercase()).or_insert(next);
        self.draft.push(r#"<sup><a class="cite""#);
        if number == next {
            self.id(&format!("cite.{number}"));
        }
        self.href_here(&format!("note.{number}"), index);
        let _ = write!(self.draft.html, ">{number}</a></sup>");
    }

    pub(super) fn footnotes(&mut self) {
        if self.notes.definitions.is_empty() {
            return;
        }
        self.draft.push(r#"<div class="footnotes">"#);
        // A note may hold the definition of another.
        while !self.notes.definitions.is_empty() {
            let mut definitions = std::mem::take(&mut self.notes.definitions);
            definitions.sort_by_key(|(label, _)| self.notes.cited.get(label).copied().unwrap_or(usize::MAX));
            definitions.into_iter().for_each(|(label, inside)| self.footnote(label, inside));
        }
        self.draft.push("</div>\n");
    }

    fn footnote(&mut self, label: String, inside: Range<usize>) {
        let next = self.notes.cited.len() + 1;
        let number = *self.notes.cited.entry(label).or_insert(next);
        self.draft.push(r#"<div class="footnote""#);
        self.id(&format!("note.{number}"));
        self.draft.push(r#"><a class="cite""#);
        // A note that nothing has cited yet has nowhere to lead back to.
        if number != next {
            self.href_here(&format!("cite.{number}"), inside.start - 1);
        }
        let _ = write!(self.draft.html, ">{number}</a><div>");
        self.container(inside);
        self.draft.push("</div></div>\n");
    }
}
