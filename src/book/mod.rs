//! A whole book: its pages in order, its tables and procedures, with every link resolved.

mod config;
mod contents;
mod figures;
mod license;
mod links;
mod pages;
mod path;
mod print;
mod repository;
mod rules;
mod sources;
mod terms;
mod words;

use std::collections::BTreeMap;
use std::path::PathBuf;

use foldhash::HashMap;

pub use config::Config;
pub use contents::Entry;
pub use figures::{Figure, Home, Subject};
pub use license::License;
pub use pages::{Page, title_of_file};
pub use print::{Paper, Print};
pub use sources::{MANIFEST, Sources, read_text};
pub use terms::Term;

use crate::base::diagnostic::Report;
use crate::document::text::Address;
use crate::rules::procedure::{Program, Unit};
use crate::rules::table::{Shelf, Table};

pub struct Book {
    pub config: Config,
    pub title: String,
    /// In reading order.
    pub pages: Vec<Page>,
    pub contents: Vec<Entry>,
    pub shelf: Shelf,
    pub program: Program,
    /// Where links to each table and procedure lead, by its id.
    pub homes: HashMap<String, Home>,
    /// In alphabetical order.
    pub terms: Vec<Term>,
    /// The files that pages link to, by their paths in the site.
    pub assets: BTreeMap<String, PathBuf>,
    /// The path in the site of the printed book's cover.
    pub cover: Option<String>,
    /// The path of each page that rollbook adds, which gives way to the author's own.
    pub generated: HashMap<&'static str, String>,
}

impl Book {
    /// Reads as much as can be read, and reports every fault on the way.
    pub fn read(sources: &Sources, report: &mut Report) -> Self {
        let config = sources.config.clone();
        let (pages, page_tables) = pages::read(sources, report);
        rules::warn_of_strays(sources, report);
        let (mut tables, procedures) = rules::read(sources, report);
        tables.extend(page_tables);
        let mut shelf = Shelf::new(tables);
        let generated = pages::generated(&pages, report);
        let (mut pages, mut contents) = contents::arrange(pages, sources, report);
        let title = config.title.clone().unwrap_or_else(|| pages::book_title(&pages, sources));

        let names = rules::Names::new(&shelf, &procedures);
        let mut homes = figures::place(&mut pages, &names, &generated["more"], &config, report);
        let around = links::Surroundings { sources, homes: &homes, generated: &generated };
        let (program, assets) = links::resolve(&around, &mut pages, &mut shelf, &procedures, report);
        figures::settle_leftovers(&mut pages, &mut contents, &mut homes, &program);
        let terms = terms::link(&mut pages, report);
        let mut book = Self {
            config,
            title,
            pages,
            contents,
            shelf,
            program,
            homes,
            terms,
            assets,
            generated,
            cover: None,
        };
        book.settle_print(sources, report);
        book
    }

    /// Where a table or procedure is shown.
    pub fn address(&self, id: &str) -> Option<Address> {
        self.homes.get(id).map(|home| Address::to(&self.pages[home.page].path, Some(&home.anchor)))
    }

    /// The id of what a figure on this page shows, unless that is at home elsewhere.
    pub fn at_home<'a>(&'a self, page: &Page, figure: &'a Figure) -> Option<&'a str> {
        let id = match &figure.subject {
            Subject::Table(index) => self.shelf.all()[*index].id.as_str(),
            Subject::Procedure(id) => id,
            Subject::Link(_) => return None,
        };
        let home = self.homes.get(id)?;
        (home.anchor == figure.anchor && self.pages[home.page].path == page.path).then_some(id)
    }

    /// Whether the table, and all that it leads to, is sound and has dice.
    pub fn can_roll(&self, table: &Table) -> bool {
        table.is_rollable() && !self.program.needs(&Unit::Table(table.id.as_str().into())).is_broken
    }
}
