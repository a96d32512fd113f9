//! Whose work an export is, and on what terms.

use pulldown_cmark::LinkType;

use crate::base::source::Source;
use crate::book::{Book, License};
use crate::document::text::{self, Address, Link, Piece, Style, Text};
use crate::rules::table::Credit;

fn linked(words: &str, url: Option<&String>) -> Text {
    let Some(url) = url else { return text::words(words) };
    let link = Link::new(LinkType::Inline, url, false, Source::new("", "").top());
    let link = Link { address: Some(Address::Outside(url.clone())), ..link };
    vec![Piece::Open(Style::Link(Box::new(link))), Piece::Words(words.into()), Piece::Close].into()
}

fn terms(license: &License) -> Text {
    linked(&license.name, license.url.as_ref())
}

/// Paragraphs that give the book's title, authors, licence and source.
pub fn attribution(book: &Book) -> Vec<Text> {
    let config = &book.config;
    let word = |key: &str| config.words.get(key);
    let work = |title: &str, url: Option<&String>, authors: &[String], license: &Option<License>| {
        let by = match authors {
            [] => String::new(),
            [only] => format!(" {} {only}", word("by")),
            [first @ .., last] => format!(" {} {} {} {last}", word("by"), first.join(", "), word("and")),
        };
        let terms = license.iter().flat_map(|license| {
            [text::words(format!(" {} ", word("licensed_under"))), terms(license), text::words(".")]
        });
        [linked(title, url), text::words(by + ".")].into_iter().chain(terms).flatten().collect::<Text>()
    };
    let original = config.original.as_ref().map(|original| {
        [
            text::words(format!("{} ", word("adapted_from"))),
            work(&original.title, original.url.as_ref(), &original.authors, &original.license),
            text::words(format!(" {}", original.changes.as_deref().unwrap_or(word("changed")))),
        ]
        .into_iter()
        .flatten()
        .collect()
    });
    let own = work(&book.title, config.url.as_ref(), &config.authors, &config.license);
    [own].into_iter().chain(original).chain(config.notice.as_ref().map(text::words)).collect()
}

/// A table's or page's own credit, if it has one.
pub fn part(Credit { credit, license }: &Credit) -> Option<Text> {
    let parts = credit.iter().map(text::words).chain(license.iter().map(|name| terms(&License::named(name))));
    parts.reduce(|credit, terms| [credit, text::words(" · "), terms].into_iter().flatten().collect())
}
