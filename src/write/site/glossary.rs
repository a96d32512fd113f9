//! The glossary, which on paper is an index.

use serde::Serialize;

use super::Renderer;
use super::referrers::Named;
use crate::write::html::Medium;

/// An item of `glossary` in templates.
#[derive(Serialize)]
pub struct Defined<'a> {
    name: &'a str,
    anchor: &'a str,
    definition: &'a str,
    href: String,
    /// The first mention on each other page.
    mentions: Vec<Named<'a>>,
}

impl Renderer<'_> {
    pub fn defined(&self, medium: Medium) -> Vec<Defined<'_>> {
        let pages = &self.book.pages;
        let href = |page: usize, anchor: Option<&str>| medium.href_to(&pages[page].path, anchor);
        let defined = self.book.terms.iter().map(|term| {
            let mention = |&page: &usize| Named {
                title: &pages[page].document.title,
                href: href(page, Some(&term.anchor)),
            };
            Defined {
                name: &term.name,
                anchor: &term.anchor,
                definition: &term.definition,
                href: href(term.page, term.section.as_deref()),
                mentions: term.mentions.iter().map(mention).collect(),
            }
        });
        defined.collect()
    }
}
