//! Finds the words with which a page defines a term.

use foldhash::HashMap;

use super::Finder;
use crate::base::name;
use crate::book::Page;
use crate::read::markdown::{BlockKind, Chunk, Content};
use crate::rules::table::CELL_SEPARATOR;
use crate::write::html::{self, Tag, Token};

/// In characters. A section's opening takes whole sentences, at least one, up to this.
const OPENING: usize = 240;

/// A heading's anchor, or none for the top of the page.
type Section<'a> = Option<&'a str>;

pub struct Prose<'a> {
    /// By the slugs of their headings.
    sections: HashMap<String, Section<'a>>,
    /// The first paragraph of each section.
    openings: HashMap<Section<'a>, String>,
    /// The sentence that first mentions each term.
    mentions: HashMap<usize, (Section<'a>, String)>,
}

impl<'a> Prose<'a> {
    pub fn of<'t>(page: &'a Page, terms: impl Iterator<Item = &'t str>) -> Self {
        let Content { headings, title, shows_title, .. } = &page.content;
        let below_title = || headings.iter().skip(usize::from(*shows_title));
        let named = below_title().rev().map(|heading| (name::slug(&heading.text), Some(&*heading.anchor)));
        let sections = [(name::slug(title), None)].into_iter().chain(named).collect();
        let mut prose = Self { sections, openings: HashMap::default(), mentions: HashMap::default() };
        let anchors: HashMap<&str, Section> =
            below_title().map(|it| (&*it.anchor, Some(&*it.anchor))).collect();
        let finder = Finder::new(terms);

        let mut html = String::new();
        flatten(&page.content.markup, &page.content, &mut html);
        let (mut section, mut paragraph, mut is_label) = (None, String::new(), false);
        for (_, token) in html::tokens(&html).chain([(0, Token::Close("p"))]) {
            match token {
                Token::Text(text) => paragraph.push_str(text),
                Token::Open(Tag { name: "br", .. }) => paragraph.push(' '),
                Token::Open(Tag { name, .. }) | Token::Close(name) if Tag::is_inline(name) => {}
                token => {
                    if !is_label && !paragraph.trim().is_empty() {
                        prose.read(section, paragraph.trim(), &finder);
                    }
                    paragraph.clear();
                    is_label = false;
                    if let Token::Open(tag) = token {
                        is_label = Tag::is_heading(tag.name) || tag.get("class") == Some("callout-title");
                        section = tag.get("id").and_then(|id| anchors.get(id).copied()).unwrap_or(section);
                    }
                }
            }
        }
        prose
    }

    fn read(&mut self, section: Section<'a>, paragraph: &str, finder: &Finder) {
        self.openings.entry(section).or_insert_with(|| {
            let mut length = 0;
            let fits = |(number, sentence): &(usize, &str)| {
                length += sentence.chars().count();
                *number == 0 || length <= OPENING
            };
            plain(&sentences(paragraph).enumerate().take_while(fits).map(|(_, it)| it).collect::<String>())
        });
        let mut sentences = sentences(paragraph);
        while let Some(sentence) = sentences.next() {
            for (term, at) in finder.find(sentence.trim_start()) {
                // A term set before its paragraph, as in "Luck. Spend it to reroll.", is defined by what follows.
                let is_run_in =
                    at.start == 0 && !sentence.trim_start()[at.end..].contains(char::is_alphanumeric);
                self.mentions.entry(term).or_insert_with(|| {
                    let following = is_run_in.then(|| sentences.clone().next()).flatten();
                    (section, plain(following.unwrap_or(sentence)))
                });
            }
        }
    }

    /// The section that is headed by the term, or else the one that first mentions it, and the definition.
    pub fn define(&self, term: usize, slug: &str) -> Option<(Section<'a>, String)> {
        let mention = self.mentions.get(&term).cloned();
        let Some(&section) = self.sections.get(slug) else { return mention };
        Some((
            section,
            self.openings.get(&section).cloned().or(mention.map(|(_, it)| it)).unwrap_or_default(),
        ))
    }
}

/// The page's HTML without its addresses, and with each line of a table as a paragraph.
fn flatten(markup: &[Chunk], content: &Content, out: &mut String) {
    for chunk in markup {
        match chunk {
            Chunk::Html(html) => out.push_str(html),
            Chunk::Id(anchor) => html::attribute("id", anchor, out),
            Chunk::LinkWords(link) => html::escape(&content.links[*link].reference.target, out),
            Chunk::Href(_) | Chunk::Src(_) | Chunk::Word(_) => {}
            Chunk::Block(block) => match &content.blocks[*block].kind {
                BlockKind::Embed(_) => {}
                BlockKind::List { markup, .. } => flatten(markup, content, out),
                BlockKind::Sheet { sheet, .. } => {
                    for line in &sheet.lines[sheet.head..] {
                        for (column, square) in line.iter().enumerate() {
                            out.push_str(if column == 0 { "<p>" } else { CELL_SEPARATOR });
                            flatten(&square.content, content, out);
                        }
                    }
                }
            },
        }
    }
}

/// A full stop before a small letter or a digit, as in "e.g. this" or "p. 4", ends nothing.
fn sentences(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let is_end = |&(at, stop): &(usize, &str)| {
            let after = &text[at + stop.len()..];
            let goes_on = || after.trim_start().starts_with(|c: char| c.is_lowercase() || c.is_numeric());
            !stop.is_ascii() || (after.starts_with(char::is_whitespace) && !goes_on())
        };
        let stop = text.match_indices(['.', '!', '?', '。', '！', '？']).find(is_end);
        let (sentence, rest) = text.split_at(stop.map_or(text.len(), |(at, stop)| at + stop.len()));
        text = rest;
        Some(sentence.trim_end()).filter(|sentence| !sentence.is_empty())
    })
}

fn plain(html: &str) -> String {
    let mut text = String::new();
    html::unescape(html.trim(), &mut text);
    text
}
