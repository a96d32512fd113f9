//! Turns a book into the files of its site.

mod body;
mod figure;
mod glossary;
mod hosting;
mod layout;
mod lists;
mod map;
mod navigation;
mod page;
mod print;
mod referrers;
mod sample;
mod screen;
mod script;
mod search;
mod shards;
mod sheet;
mod statics;
mod theme;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use rayon::prelude::*;

use self::navigation::Navigation;
pub use self::print::{Bookmark, PRINT, bookmarks};
use self::theme::Theme;
use crate::book::{Book, Sources};
use crate::diagnostic::{Diagnostic, Report, error};
use crate::source::Source;

/// Every file of a site, by its path.
pub type Site = BTreeMap<String, File>;

#[derive(Clone, PartialEq)]
pub enum File {
    Made(Vec<u8>),
    /// One of the book's own files, as it is.
    Copied(PathBuf),
}

/// What every page is rendered with.
struct Press<'a> {
    book: &'a Book,
    theme: Theme,
    navigation: Navigation<'a>,
    referrers: referrers::Referrers<'a>,
    figures: shards::Figures<'a>,
}

/// A file's path and text, or the fault in a template that kept it from being made.
type Rendered = Result<(String, String), Diagnostic>;

impl<'a> Press<'a> {
    fn new(book: &'a Book, sources: &Sources, report: &mut Report) -> Self {
        let (theme, referrers) =
            rayon::join(|| Theme::new(book, sources, report), || referrers::Referrers::new(book));
        Self {
            book,
            theme,
            navigation: Navigation::new(book),
            referrers,
            figures: shards::Figures::new(book),
        }
    }
}

/// Each step that one core must do alone runs beside one that all can share. The print page starts
/// first, so that the pages can reuse the memory that it was put together in.
pub fn render(book: &Book, sources: &Sources, report: &mut Report) -> Site {
    let press = Press::new(book, sources, report);
    let ((print, lists), pages): (_, Vec<_>) = rayon::join(
        || (press.print(), press.lists()),
        || (0..book.pages.len()).into_par_iter().with_max_len(1).map(|number| press.page(number)).collect(),
    );
    let (pages, passages): (Vec<_>, Vec<_>) = pages.into_iter().filter_map(|page| report.ok(page)).unzip();
    let (shards, mut site) = rayon::join(|| press.shards(), || statics::files(book, sources));
    drop(press);

    let made = lists.into_iter().chain([print]).filter_map(|rendered| report.ok(rendered)).chain(pages);
    site.extend(made.chain(hosting::files(book)).map(|(path, text)| (path, File::Made(text.into_bytes()))));
    site.extend(search::files(passages.into_iter().flatten().collect()));
    site.extend(shards);
    add_assets(&mut site, book, sources, report);
    hosting::seal(&mut site, book, sources);
    site
}

/// What a browser needs to print the book, or else only the tables that `sheet` gives the places of.
pub fn for_paper(book: &Book, sources: &Sources, sheet: &[(usize, usize)], report: &mut Report) -> Site {
    let press = Press::new(book, sources, report);
    let page = if sheet.is_empty() { press.print() } else { press.referee_sheet(sheet) };
    let mut site = statics::files(book, sources);
    site.extend(report.ok(page).map(|(path, text)| (path, File::Made(text.into_bytes()))));
    add_assets(&mut site, book, sources, report);
    site
}

fn add_assets(site: &mut Site, book: &Book, sources: &Sources, report: &mut Report) {
    let mut taken: BTreeMap<String, String> =
        site.keys().map(|path| (path.to_lowercase(), path.clone())).collect();
    for (path, file) in &book.assets {
        let file = File::Copied(file.clone());
        match taken.insert(path.to_lowercase(), path.clone()) {
            None => _ = site.insert(path.clone(), file),
            // A link into the book's own `static/`, which is published whole.
            Some(other)
                if other == *path
                    && path.starts_with("static/")
                    && file == File::Copied(sources.root.join(path)) => {}
            Some(other) => {
                let place = Source::new(format!("{}{path}", book.config.content), "").top();
                let fault = error("page-collision", &place, format!("the site already has a file `{other}`"));
                report.push(fault.hint("rename this file; names that differ only in case count as the same"));
            }
        }
    }
}

/// A copy without the spare room that growing left. Over thousands of texts that room is a fifth of a
/// build's memory, and the allocator keeps it through `shrink_to_fit`.
fn snug(text: String) -> String {
    text.as_str().to_owned()
}

/// What `write` returns, and what it wrote. Using the same room each time spares the copying that a
/// growing buffer does.
fn with_room<T>(write: impl FnOnce(&mut Vec<u8>) -> T) -> (T, Vec<u8>) {
    thread_local!(static ROOM: Cell<Vec<u8>> = Cell::default());
    let mut room = ROOM.take();
    room.clear();
    let written = (write(&mut room), room.clone());
    ROOM.set(room);
    written
}

/// The way from the file at `path` back to the site's root.
fn root_from(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}
