//! Finds the words with which a page defines a term.

use foldhash::HashMap;

use super::Finder;
use crate::base::name;
use crate::book::Page;
use crate::document::{self, Block, Document, Node};
use crate::rules::table::{AsTyped, CELL_SEPARATOR, Tables};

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
    pub fn of<'t>(page: &'a Page, tables: &'a Tables, terms: impl Iterator<Item = &'t str>) -> Self {
        let Document { headings, title, shows_title, nodes, .. } = &page.document;
        let below_title = headings.iter().skip(usize::from(*shows_title));
        let named = below_title.rev().map(|heading| (name::slug(&heading.text), Some(&*heading.anchor)));
        let sections = [(name::slug(title), None)].into_iter().chain(named).collect();
        let mut prose = Self { sections, openings: HashMap::default(), mentions: HashMap::default() };
        let finder = Finder::new(terms);
        paragraphs(nodes, (page, tables), &mut None, &mut |section, words| {
            let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
            if !words.is_empty() {
                prose.read(section, &words, &finder);
            }
        });
        prose
    }

    fn read(&mut self, section: Section<'a>, paragraph: &str, finder: &Finder) {
        self.openings.entry(section).or_insert_with(|| {
            let mut length = 0;
            let fits = |(number, sentence): &(usize, &str)| {
                length += sentence.chars().count();
                *number == 0 || length <= OPENING
            };
            sentences(paragraph).enumerate().take_while(fits).map(|(_, it)| it).collect()
        });
        let mut sentences = sentences(paragraph);
        while let Some(sentence) = sentences.next() {
            for (term, at) in finder.find(sentence.trim_start()) {
                // A term set before its paragraph, as in "Luck. Spend it to reroll.", is defined by what follows.
                let is_run_in =
                    at.start == 0 && !sentence.trim_start()[at.end..].contains(char::is_alphanumeric);
                self.mentions.entry(term).or_insert_with(|| {
                    let following = is_run_in.then(|| sentences.clone().next()).flatten();
                    (section, following.unwrap_or(sentence).trim().to_owned())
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

/// Gives the words of each paragraph, and of each line of the page's own tables, with their section.
fn paragraphs<'a>(
    nodes: &'a [Node],
    book @ (page, tables): (&'a Page, &'a Tables),
    section: &mut Section<'a>,
    take: &mut impl FnMut(Section<'a>, String),
) {
    for run in nodes.chunk_by(|a, b| !a.is_block() && !b.is_block()) {
        match run[0].block() {
            _ if !run[0].is_block() => take(*section, document::plain(run)),
            Some(Block::Heading(heading)) => *section = Some(&*heading.anchor).filter(|_| heading.level > 1),
            Some(Block::CalloutTitle(_) | Block::Contents) => {}
            Some(Block::Figure(index)) => {
                let figure = page.figures[*index].as_ref().filter(|_| page.document.embeds[*index].is_own);
                let Some(table) = figure.and_then(|figure| Some(&tables.all()[figure.table?])) else {
                    continue;
                };
                let Some(AsTyped::Grid(grid)) = &table.as_typed else {
                    table.texts().for_each(|item| paragraphs(item, book, section, take));
                    continue;
                };
                for line in &grid.lines[grid.head..] {
                    let cells: Vec<_> =
                        line.iter().map(|cell| document::plain(table.content(cell))).collect();
                    take(*section, cells.join(CELL_SEPARATOR));
                }
            }
            _ if run[0].element().is_some_and(|element| element.is("h1 h2 h3 h4 h5 h6")) => {}
            _ => paragraphs(&run[0].children, book, section, take),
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
