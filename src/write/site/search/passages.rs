//! Cuts a rendered page into passages: the plain text of each section, table and procedure.

use foldhash::HashMap;
use serde::Serialize;

use super::Lines;
use crate::base::name;
use crate::book::{Book, Figure, Page, Subject};
use crate::write::html::{self, Tag, Token};

/// In characters.
const LEAD: usize = 300;
const OPENING: usize = 200;

/// A section, table or procedure as plain text.
#[derive(Serialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Passage<'a> {
    pub path: &'a str,
    /// The page's title.
    pub page: &'a str,
    /// Empty for the opening of a page.
    pub anchor: &'a str,
    pub title: &'a str,
    /// A line for each paragraph or row. A row's line starts with its id and a tab.
    pub text: String,
    /// What follows a heading that has no text of its own.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub lead: String,
    /// The id of the table that the title names, if that can be rolled.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub rolls: Option<&'a str>,
    /// The anchor of the heading that gives a page's title.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub heading: Option<&'a str>,
    /// The anchor, name and definition of each term that it defines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<[String; 3]>>", optional))]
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

/// The text of a page's tables, by their anchors. Tables have most of a page's tags, so they are read as they
/// are written, and passed over when the page is cut.
#[derive(Default)]
pub struct Sheets(HashMap<String, Sheet>);

struct Sheet {
    lines: Lines,
    /// How many of the author's own tables stand in its cells.
    inner_tables: usize,
}

impl Sheets {
    pub fn add(&mut self, anchor: &str, html: &str, lines: Lines) {
        self.0.insert(anchor.to_owned(), Sheet { lines, inner_tables: table_ends(html).count() - 1 });
    }
}

fn table_ends(html: &str) -> impl Iterator<Item = usize> {
    memchr::memmem::find_iter(html.as_bytes(), "</table>")
}

struct Cutter<'a> {
    book: &'a Book,
    page: &'a Page,
    headings: HashMap<&'a str, usize>,
    figures: HashMap<&'a str, &'a Figure>,
    passages: Vec<Passage<'a>>,
    section: usize,
    /// The section, or a figure in it.
    current: usize,
    /// What is yet to be added to it.
    lines: Lines,
}

/// `content` is the page's HTML without the site's frame.
pub fn cut<'a>(book: &'a Book, page: &'a Page, content: &str, mut sheets: Sheets) -> Vec<Passage<'a>> {
    let headings = page.content.headings.iter().enumerate();
    let mut cutter = Cutter {
        book,
        page,
        headings: headings.map(|(number, heading)| (heading.anchor.as_str(), number)).collect(),
        figures: page.figures.iter().flatten().map(|figure| (figure.anchor.as_str(), figure)).collect(),
        passages: Vec::new(),
        section: 0,
        current: 0,
        lines: Lines::default(),
    };
    cutter.start("", &page.content.title);
    let mut rest = content;
    while let Some((length, token)) = html::token(rest) {
        rest = &rest[length..];
        cutter.take(&token);
        if matches!(token, Token::Open(Tag { name: "table", .. }))
            && let passage = &mut cutter.passages[cutter.current]
            && let Some(mut sheet) = sheets.0.remove(passage.anchor)
        {
            cutter.lines.move_to(&mut passage.text);
            sheet.lines.move_to(&mut passage.text);
            rest = &rest[table_ends(rest).nth(sheet.inner_tables).unwrap_or(0)..];
        }
    }
    cutter.go_on_with(0);
    let mut passages = cutter.passages;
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

impl<'a> Cutter<'a> {
    fn start(&mut self, anchor: &'a str, title: &'a str) {
        let (path, page) = (&self.page.path, &self.page.content.title);
        self.passages.push(Passage { path, page, anchor, title, ..Passage::default() });
        self.go_on_with(self.passages.len() - 1);
    }

    fn go_on_with(&mut self, passage: usize) {
        self.lines.move_to(&mut self.passages[self.current].text);
        self.current = passage;
    }

    fn take(&mut self, token: &Token) {
        match token {
            _ if self.lines.is_skipping() => self.lines.take(token),
            Token::Open(tag) if Tag::is_heading(tag.name) => self.heading(tag),
            Token::Open(tag) if tag.name == "figure" => self.figure(tag),
            Token::Close("figure") => self.go_on_with(self.section),
            Token::Open(tag)
                if tag.name == "li"
                    && let Some(row) = tag.get("data-row") =>
            {
                let table = self.passages[self.current].anchor;
                let id = tag.get("id").and_then(|id| id.strip_prefix(table)?.strip_prefix('.'));
                self.lines.cell(row.parse().ok(), id, None);
            }
            _ => self.lines.take(token),
        }
    }

    fn heading(&mut self, tag: &Tag) {
        let Some(&number) = self.headings.get(id_of(tag).as_str()) else { return self.lines.end_line() };
        self.lines.skip(tag);
        if number > 0 || !self.page.content.shows_title {
            let heading = &self.page.content.headings[number];
            self.start(&heading.anchor, &heading.text);
            self.section = self.current;
        }
    }

    fn figure(&mut self, tag: &Tag) {
        let Some(&figure) = self.figures.get(id_of(tag).as_str()) else { return self.lines.end_line() };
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
}

fn id_of(tag: &Tag) -> String {
    let mut id = String::new();
    html::unescape(tag.get("id").unwrap_or_default(), &mut id);
    id
}
