//! Turns a book into the files of its site.

mod body;
mod edition;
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
#[cfg(test)]
mod script_types;
mod search;
mod shards;
mod sheet;
mod statics;
mod theme;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use self::edition::{Edition, for_paper};
use self::navigation::Navigation;
pub use self::print::{Bookmark, PRINT, bookmarks};
use self::theme::Theme;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::book::{Book, Sources};

/// Every file of a site, by its path.
pub type Site = BTreeMap<String, File>;

#[derive(Clone, PartialEq)]
pub enum File {
    Made(Vec<u8>),
    /// One of the book's own files, as it is.
    Copied(PathBuf),
}

impl From<String> for File {
    fn from(text: String) -> Self {
        Self::Made(text.into_bytes())
    }
}

/// Takes each file of a site with its path, in no set order and on any thread.
pub type Sink<'a> = dyn Fn(String, File) + Sync + 'a;

/// What every page is rendered with.
struct Press<'a> {
    book: &'a Book,
    theme: Theme,
    navigation: Navigation<'a>,
    referrers: referrers::Referrers<'a>,
    figures: shards::Figures<'a>,
}

/// A file's text, or the fault in a template that kept it from being made.
type Rendered = Result<String, Diagnostic>;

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

/// A copy without the spare room that growing left. It adds up over thousands of texts that are kept,
/// and the allocator holds on to it through `shrink_to_fit`.
fn snug(text: String) -> String {
    text.as_str().to_owned()
}

/// The way from the file at `path` back to the site's root.
fn root_from(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}
