//! Gathers plain text, with a line for each paragraph or row.

use crate::rules::table::CELL_SEPARATOR;

#[derive(Default)]
pub struct Lines {
    pub text: String,
    has_words_on_line: bool,
    /// The row of a table that the line is.
    row: Option<usize>,
    /// What to write before the next words, if any come: a row's id or a separator.
    pending: String,
}

impl Lines {
    /// Goes on to a cell of this row. If the line is not that row's, a new one starts, with its id and its key.
    pub fn cell(&mut self, row: Option<usize>, id: Option<&str>, key: Option<&str>) {
        if row.is_none() || row == self.row {
            return self.separate(CELL_SEPARATOR);
        }
        self.end_line();
        self.row = row;
        for (part, ending) in [(id, "\t"), (key, CELL_SEPARATOR)] {
            part.into_iter().for_each(|part| self.pending.extend([part, ending]));
        }
    }

    pub fn end_line(&mut self) {
        (self.row, self.has_words_on_line) = (None, false);
        self.pending.clear();
    }

    /// A row stays on one line, whatever blocks it holds.
    pub fn end_block(&mut self) {
        if self.row.is_some() { self.separate(" ") } else { self.end_line() }
    }

    pub fn separate(&mut self, separator: &str) {
        if self.has_words_on_line && self.pending.len() < separator.len() {
            separator.clone_into(&mut self.pending);
        }
    }

    pub fn words(&mut self, text: &str) {
        let words = text.trim_ascii();
        if text.starts_with([' ', '\n', '\t']) {
            self.separate(" ");
        }
        if words.is_empty() {
            return;
        }
        if !std::mem::replace(&mut self.has_words_on_line, true) && !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(&self.pending);
        self.pending.clear();
        match memchr::memchr2(b'\n', b'\t', words.as_bytes()).is_some() {
            true => self.text.push_str(&words.replace(['\n', '\t'], " ")),
            false => self.text.push_str(words),
        }
        if text.ends_with([' ', '\n', '\t']) {
            self.separate(" ");
        }
    }
}
