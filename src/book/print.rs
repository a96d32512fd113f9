//! The `[print]` section of `book.toml`.

use std::path::PathBuf;

use super::{Book, Home, Sources, path};
use crate::base::diagnostic::{Diagnostic, Report, error};
use crate::base::source::Snippet;
use crate::base::yaml::{Fields, Node};

const KEYS: [&str; 5] = ["paper", "columns", "cover", "save_ink", "sheet"];
const PICTURES: [&str; 7] = ["png", "jpg", "jpeg", "svg", "webp", "gif", "avif"];

#[derive(Clone, Default)]
pub struct Print {
    /// Without one, `print.html` fits whatever paper the reader's printer has.
    pub paper: Option<Paper>,
    pub has_two_columns: bool,
    /// A picture's path, as it was typed.
    pub(super) cover: Option<Snippet>,
    pub saves_ink: bool,
    /// The ids of the tables on the referee's sheet.
    pub sheet: Vec<Snippet>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Paper {
    A5,
    A4,
    Letter,
    HalfLetter,
}

impl Paper {
    pub const ALL: [Self; 4] = [Self::A5, Self::A4, Self::Letter, Self::HalfLetter];

    pub fn name(self) -> &'static str {
        match self {
            Self::A5 => "a5",
            Self::A4 => "a4",
            Self::Letter => "letter",
            Self::HalfLetter => "half-letter",
        }
    }

    /// As CSS gives it.
    pub fn size(self) -> &'static str {
        match self {
            Self::HalfLetter => "5.5in 8.5in",
            _ => self.name(),
        }
    }

    /// The paper that this one is half of, unless it is already what a printer holds.
    pub fn unfolded(self) -> Self {
        match self {
            Self::A5 | Self::A4 => Self::A4,
            Self::HalfLetter | Self::Letter => Self::Letter,
        }
    }
}

impl Print {
    pub(super) fn read(section: &Node, report: &mut Report) -> Option<Self> {
        let fields = Fields::of(section, &KEYS, report)?;
        let papers = Paper::ALL.map(|paper| (paper.name(), paper));
        let columns = fields.read("columns", report, |node| node.one_of(&[("1", false), ("2", true)]));
        Some(Self {
            paper: fields.read("paper", report, |node| node.one_of(&papers)),
            has_two_columns: columns == Some(true),
            cover: fields.read("cover", report, Node::scalar).cloned(),
            saves_ink: fields.read("save_ink", report, Node::flag) == Some(true),
            sheet: fields.read("sheet", report, read_ids).unwrap_or_default(),
        })
    }

    /// The paper of a PDF, which has no printer to ask.
    pub fn paper_or_usual(&self) -> Paper {
        self.paper.unwrap_or(if self.has_two_columns { Paper::A4 } else { Paper::A5 })
    }
}

fn read_ids(node: &Node) -> Result<Vec<Snippet>, Diagnostic> {
    let items = if let Node::List(items, _) = node { items } else { std::slice::from_ref(node) };
    items.iter().map(|item| item.scalar().cloned()).collect()
}

impl Book {
    /// Where the table is shown that someone means by `typed`.
    pub fn shown_table(&self, Snippet { text, span }: &Snippet) -> Result<Home, Diagnostic> {
        let place = self.tables.get(text).and_then(|table| self.homes.get(&table.id).copied());
        place.ok_or_else(|| {
            self.tables.ambiguity(text, span).unwrap_or_else(|| {
                let fault = error("unknown-table", span, format!("there is no table called `{text}`"));
                fault.suggest(text, self.tables.names(), "`rollbook tables` lists the tables and their ids")
            })
        })
    }
}

/// The picture's path in the site, and its file. It may be named from the book's folder or its content.
pub(super) fn find_cover(
    Snippet { text, span }: &Snippet,
    sources: &Sources,
) -> Result<(String, PathBuf), Diagnostic> {
    if !PICTURES.contains(&path::ending(text).as_str()) {
        let fault = error("config", span, format!("the cover `{text}` is not a picture"));
        return Err(fault.hint("name a PNG, JPEG, SVG or WebP file of the book"));
    }
    let found = ["", &sources.config.content].into_iter().find_map(|folder| {
        let name = path::join("", &format!("{folder}{}", text.replace('\\', "/")))?;
        Some((sources.in_content(&name).to_owned(), sources.file(&name)?))
    });
    found.ok_or_else(|| {
        error("dead-link", span, format!("there is no picture `{text}` in the book")).suggest(
            text,
            sources.files_by_name.values().map(String::as_str),
            "put the picture in the book's folder, and give its path from there",
        )
    })
}
