//! Turns HTML into plain text, with a line for each paragraph or row.

use compact_str::CompactString;

use crate::rules::table::CELL_SEPARATOR;
use crate::write::html::{self, Tag, Token};

#[derive(Default)]
pub struct Lines {
    text: String,
    has_words_on_line: bool,
    /// The row of a table that the line is.
    row: Option<usize>,
    /// What to write before the next words, if any come: a row's id or a separator.
    pending: String,
    /// The element whose content is being passed over.
    skipped: Option<CompactString>,
}

impl Lines {
    pub fn read(&mut self, html: &str) {
        html::tokens(html).for_each(|(_, token)| self.take(&token));
    }

    pub fn take(&mut self, token: &Token) {
        match token {
            Token::Close(name) if self.skipped.as_deref() == Some(name) => self.skipped = None,
            _ if self.is_skipping() => {}
            Token::Text(text) => self.words(text),
            Token::Open(tag) => self.open(tag),
            Token::Close(name) => self.edge_of(name),
        }
    }

    pub fn skip(&mut self, tag: &Tag) {
        self.skipped = Some(tag.name.into());
    }

    pub fn is_skipping(&self) -> bool {
        self.skipped.is_some()
    }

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

    /// Moves the lines so far to the end of `whole`.
    pub fn move_to(&mut self, whole: &mut String) {
        if !whole.is_empty() && !self.text.is_empty() {
            whole.push('\n');
        }
        whole.push_str(&self.text);
        self.text.clear();
        self.end_line();
    }

    fn separate(&mut self, separator: &str) {
        if self.has_words_on_line && self.pending.len() < separator.len() {
            self.pending.clear();
            self.pending.push_str(separator);
        }
    }

    fn words(&mut self, html: &str) {
        let words = html.trim_ascii();
        if html.starts_with([' ', '\n']) {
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
        html::unescape(words, &mut self.text);
        if html.ends_with([' ', '\n']) {
            self.separate(" ");
        }
    }

    fn open(&mut self, tag: &Tag) {
        match tag.name {
            "script" | "style" | "svg" | "figcaption" => self.skip(tag),
            "p" if matches!(tag.get("class"), Some("credit" | "edit")) => self.skip(tag),
            "tr" => self.end_line(),
            "td" | "th" => self.separate(CELL_SEPARATOR),
            "br" | "sup" => self.separate(" "),
            name => self.edge_of(name),
        }
    }

    fn edge_of(&mut self, name: &str) {
        match name {
            "td" | "th" => {}
            name if Tag::is_inline(name) => {}
            _ if self.row.is_some() => self.separate(" "),
            _ => self.end_line(),
        }
    }
}
