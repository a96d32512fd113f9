//! The terms that pages define, and the links to them from other pages.

mod definition;
mod finder;
mod mentions;

use foldhash::HashMap;
use rayon::prelude::*;

use self::definition::Prose;
use self::finder::Finder;
use super::Page;
use super::figures::Homes;
use crate::base::diagnostic::{Report, warning};
use crate::base::fold;
use crate::base::name;
use crate::base::source::Span;
use crate::document::Address;
use crate::rules::table::{Table, Tables};

pub struct Term {
    pub name: String,
    /// Plain text. Empty if the page gives none.
    pub definition: String,
    /// The page that defines it, and the heading there, unless that is the page's title.
    pub page: usize,
    pub section: Option<String>,
    /// The id of its entry in the glossary, and of its first mention on each page.
    pub anchor: String,
    /// The other pages that mention it, in reading order.
    pub mentions: Vec<usize>,
}

/// Links each term's first mention on every other page, and gives the terms in alphabetical order.
pub fn link(
    mut pages: Vec<Page>,
    tables: Tables,
    homes: &Homes,
    report: &mut Report,
) -> (Vec<Page>, Tables, Vec<Term>) {
    let mut terms = gather(&pages, &tables, report);
    if terms.is_empty() {
        return (pages, tables, terms);
    }
    terms.sort_by_cached_key(|term| fold::folded(&term.name));
    let glossary = mentions::Glossary {
        terms: &terms,
        addresses: terms
            .iter()
            .map(|term| Address::to(&pages[term.page].path, term.section.as_deref()))
            .collect(),
        finder: Finder::new(terms.iter().map(|term| term.name.as_str())),
    };
    let mut tables = tables.into_all();
    let mut own_tables: Vec<Vec<(usize, &mut Table)>> = pages.iter().map(|_| Vec::new()).collect();
    for table in tables.iter_mut().filter(|table| table.is_in_page()) {
        if let Some(home) = homes.get(&table.id) {
            own_tables[home.page].push((home.figure, table));
        }
    }
    let with_tables = pages.par_iter_mut().zip(own_tables).enumerate();
    let linked: Vec<_> =
        with_tables.map(|(number, (page, tables))| glossary.link(number, page, tables)).collect();
    for (page, linked) in linked.into_iter().enumerate() {
        linked.into_iter().for_each(|term| terms[term].mentions.push(page));
    }
    (pages, Tables::new(tables), terms)
}

fn gather(pages: &[Page], tables: &Tables, report: &mut Report) -> Vec<Term> {
    let mut terms = Vec::new();
    let mut owners: HashMap<String, &Page> = HashMap::default();
    for (number, page) in pages.iter().enumerate().filter(|(_, page)| page.front.has_terms()) {
        let Some(typed) = page.front.terms() else {
            let fault = warning("term", &place(page, "terms"), "these terms cannot be read");
            report.push(fault.hint(
                "list them, as in `terms: [Luck, Armour]`, or indent a `Term: its definition` line for each",
            ));
            continue;
        };
        let prose = Prose::of(page, tables, typed.iter().map(|(name, _)| name.as_str()));
        for (index, (name, given)) in typed.iter().enumerate() {
            let slug = name::slug(name);
            if let Some(owner) = owners.get(&slug) {
                let message = format!("“{name}” is already defined in {}", owner.source.name);
                let fault = warning("duplicate-term", &place(page, name), message);
                report.push(
                    fault.hint("links lead to that one; keep the term in the front matter of one page, once"),
                );
                continue;
            }
            owners.insert(slug.clone(), page);
            let found = prose.define(index, &slug);
            if found.is_none() && given.is_none() {
                let message = format!("this page has no definition of “{name}”");
                report.push(warning("term", &place(page, name), message).hint(format!(
                    "use the term in a sentence or as a heading, or write `{name}: its definition` under `terms:`"
                )));
            }
            let (section, found) = found.unwrap_or_default();
            terms.push(Term {
                name: name.clone(),
                definition: given.clone().unwrap_or(found),
                page: number,
                section: section.map(str::to_owned),
                anchor: format!("term.{slug}"),
                mentions: Vec::new(),
            });
        }
    }
    terms
}

/// Where `typed` stands in the front matter's terms.
fn place(page: &Page, typed: &str) -> Span {
    let front = &page.source.text[..page.front.length];
    page.source.span(front.find("\nterms").map_or(0, |at| at + 1)..front.len()).narrowed_to(typed)
}
