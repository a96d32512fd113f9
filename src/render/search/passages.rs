//! Cuts a rendered page into passages: the plain text of each section, table and procedure.

use foldhash::HashMap;
use serde::Serialize;

use crate::book::{Book, Figure, Page, Subject};
use crate::html::{self, Tag, Token};
use crate::name;
use crate::render::snug;
use crate::table::CELL_SEPARATOR;

/// In characters.
const LEAD: usize = 300;
const OPENING: usize = 200;

/// The `Passage` of `static/reader.d.ts`.
#[derive(Serialize, Default)]
pub struct Passage<'a> {
    pub path: &'a str,
    /// The page's title.
    pub page: &'a str,
    /// Empty for the opening of a page.
    pub anchor: &'a str,
    pub title: &'a str,
    /// A line for each paragraph or row. A row's line starts with its id and a tab.
    #[serde(skip)]
    pub text: String,
    /// What follows a heading that has no text of its own.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub lead: String,
    /// The id of the table that the title names, if that can be rolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolls: Option<&'a str>,
    /// The anchor of the heading that gives a page's title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<&'a str>,
    /// The anchor, name and definition of each term that it defines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<[&'a str; 3]>,
    /// Whether its title only repeats its section's.
    #[serde(skip)]
    pub is_untitled: bool,
}

impl Passage<'_> {
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        let mut start = 0;
        let ends = memchr::memchr2_iter(b'\n', b'\t', self.text.as_bytes()).chain([self.text.len()]);
        ends.filter_map(move |end| {
            let piece = &self.text[std::mem::replace(&mut start, end + 1)..end];
            (!piece.is_empty() && !self.text[end..].starts_with('\t')).then_some(piece)
        })
    }

    pub fn opening(&self) -> Option<String> {
        self.lines().next().map(|line| cut_short(line, OPENING))
    }
}

fn cut_short(text: &str, length: usize) -> String {
    text.char_indices().nth(length).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

struct Cutter<'a, 'h> {
    book: &'a Book,
    page: &'a Page,
    headings: HashMap<&'a str, usize>,
    figures: HashMap<&'a str, &'a Figure>,
    passages: Vec<Passage<'a>>,
    section: usize,
    /// The section, or a figure in it.
    current: usize,
    /// The `data-row` of the row that is being read.
    row: Option<&'h str>,
    /// What to write before the next words, if any come: a row's id or a separator.
    pending: String,
    is_line_empty: bool,
    /// The element whose content is being passed over.
    skipped: Option<&'h str>,
}

/// `content` is the page's HTML without the site's frame.
pub fn cut<'a>(book: &'a Book, page: &'a Page, content: &str) -> Vec<Passage<'a>> {
    let headings = page.content.headings.iter().enumerate();
    let mut cutter = Cutter {
        book,
        page,
        headings: headings.map(|(number, heading)| (heading.anchor.as_str(), number)).collect(),
        figures: page.figures.iter().flatten().map(|figure| (figure.anchor.as_str(), figure)).collect(),
        passages: Vec::new(),
        section: 0,
        current: 0,
        row: None,
        pending: String::new(),
        is_line_empty: true,
        skipped: None,
    };
    cutter.start("", &page.content.title);
    for (_, token) in html::tokens(content) {
        match token {
            Token::Close(name) if cutter.skipped == Some(name) => cutter.skipped = None,
            _ if cutter.skipped.is_some() => {}
            Token::Text(text) => cutter.text(text),
            Token::Open(tag) => cutter.open(&tag),
            Token::Close(name) => cutter.close(name),
        }
    }
    let mut passages = cutter.passages;
    passages.iter_mut().for_each(|passage| passage.text = snug(std::mem::take(&mut passage.text)));
    passages[0].heading =
        page.content.headings.first().filter(|_| page.content.shows_title).map(|it| &*it.anchor);
    let terms = if page.front.has_terms() { &book.terms[..] } else { &[] };
    for term in
        terms.iter().filter(|term| book.pages[term.page].path == page.path && !term.definition.is_empty())
    {
        let section =
            passages.iter_mut().find(|passage| passage.anchor == term.section.as_deref().unwrap_or(""));
        section.into_iter().for_each(|it| it.terms.push([&term.anchor, &term.name, &term.definition]));
    }
    let mut following = String::new();
    for number in (0..passages.len() - 1).rev() {
        if passages[number].text.is_empty() {
            let next = &passages[number + 1];
            if !next.text.is_empty() {
                following = cut_short(&next.text, LEAD);
            }
            passages[number].lead.clone_from(&following);
        }
    }
    passages
}

impl<'a, 'h> Cutter<'a, 'h> {
    fn start(&mut self, anchor: &'a str, title: &'a str) {
        self.current = self.passages.len();
        let (path, page) = (&self.page.path, &self.page.content.title);
        self.passages.push(Passage { path, page, anchor, title, ..Passage::default() });
        self.end_line();
    }

    fn end_line(&mut self) {
        self.row = None;
        self.is_line_empty = true;
        self.pending.clear();
    }

    fn separate(&mut self, separator: &str) {
        if !self.is_line_empty && self.pending.len() < separator.len() {
            self.pending.replace_range(.., separator);
        }
    }

    fn text(&mut self, html: &str) {
        let words = html.trim_ascii();
        if html.starts_with([' ', '\n']) {
            self.separate(" ");
        }
        if words.is_empty() {
            return;
        }
        let text = &mut self.passages[self.current].text;
        if std::mem::take(&mut self.is_line_empty) && !text.is_empty() {
            text.push('\n');
        }
        text.push_str(&self.pending);
        self.pending.clear();
        html::unescape(words, text);
        if html.ends_with([' ', '\n']) {
            self.separate(" ");
        }
    }

    fn open(&mut self, tag: &Tag<'h>) {
        match tag.name {
            "script" | "style" | "svg" | "figcaption" => self.skipped = Some(tag.name),
            "p" if matches!(tag.get("class"), Some("credit" | "edit")) => self.skipped = Some(tag.name),
            "figure" => self.figure(tag),
            "tr" | "td" | "th" | "li" => self.cell(tag),
            "br" | "sup" => self.separate(" "),
            name if Tag::is_heading(name) => self.heading(tag),
            name => self.close(name),
        }
    }

    fn close(&mut self, name: &str) {
        match name {
            "td" | "th" => {}
            "figure" => {
                self.current = self.section;
                self.end_line();
            }
            name if Tag::is_inline(name) => {}
            _ if self.row.is_some() => self.separate(" "),
            _ => self.end_line(),
        }
    }

    fn heading(&mut self, tag: &Tag<'h>) {
        let Some(&number) = self.headings.get(id_of(tag).as_str()) else { return self.end_line() };
        self.skipped = Some(tag.name);
        if number > 0 || !self.page.content.shows_title {
            let heading = &self.page.content.headings[number];
            self.start(&heading.anchor, &heading.text);
            self.section = self.current;
        }
    }

    fn figure(&mut self, tag: &Tag) {
        let Some(&figure) = self.figures.get(id_of(tag).as_str()) else { return self.end_line() };
        let (title, rolls) = match &figure.subject {
            Subject::Table(index) => {
                let table = &self.book.shelf.all()[*index];
                (&table.title, self.book.can_roll(table).then_some(table.id.as_str()))
            }
            Subject::Procedure(id) => (&self.book.program.procedures[id].title, None),
            Subject::Link(_) => return,
        };
        self.start(&figure.anchor, title);
        // One result stands for a heading and for the table that is named after it.
        let section = &self.passages[self.section];
        let is_untitled =
            name::slug(title) == name::slug(section.title) && rolls.and(section.rolls).is_none();
        self.passages[self.current].is_untitled = is_untitled;
        let named = &mut self.passages[if is_untitled { self.section } else { self.current }];
        named.rolls = named.rolls.or(rolls);
    }

    fn cell(&mut self, tag: &Tag<'h>) {
        let (mut row, mut id, mut key) = (None, None, None);
        for (name, value) in tag.attributes() {
            match name {
                "data-row" => row = Some(value),
                "id" => id = Some(value),
                "data-key" => key = Some(value),
                _ => {}
            }
        }
        if row.is_none() || row == self.row {
            return match tag.name {
                "tr" => self.end_line(),
                "li" => self.close(tag.name),
                _ => self.separate(CELL_SEPARATOR),
            };
        }
        self.end_line();
        self.row = row;
        let table = self.passages[self.current].anchor;
        if let Some(id) = id.and_then(|id| id.strip_prefix(table)?.strip_prefix('.')) {
            self.pending.extend([id, "\t"]);
        }
        if let Some(key) = key {
            html::unescape(key, &mut self.pending);
            self.pending.push_str(CELL_SEPARATOR);
        }
    }
}

fn id_of(tag: &Tag) -> String {
    let mut id = String::new();
    html::unescape(tag.get("id").unwrap_or_default(), &mut id);
    id
}
