//! The whole book on one page, for printing, and the referee's sheet.

mod chapters;
mod contents;
pub(super) mod fit;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use tera::Context;

pub use self::contents::{Bookmark, bookmarks};
use super::body::{Body, Medium};
use super::navigation::as_html;
use super::{Press, Rendered};
use crate::book::{Book, Paper, Subject};
use crate::document::text;

pub const PRINT: &str = "print.html";

/// One table of the referee's sheet.
#[derive(Serialize)]
struct Panel<'a> {
    title: &'a str,
    dice: Option<String>,
    html: String,
}

/// The id on paper of each page of the site.
fn parts(book: &Book) -> HashMap<&str, String> {
    let mut parts = HashMap::from_iter([("index.html", "contents".to_owned()), (PRINT, "title".to_owned())]);
    let added =
        [("contents", "contents"), ("tables", "tables"), ("screen", "tables"), ("credits", "credits")];
    parts.extend(added.map(|(name, id)| (book.generated[name].as_str(), id.to_owned())));
    parts.insert(&book.generated["glossary"], "glossary".to_owned());
    parts.extend(book.pages.iter().zip(1..).map(|(page, number)| (page.path.as_str(), format!("p{number}"))));
    parts
}

impl Press<'_> {
    pub(super) fn print(&self) -> Rendered {
        let parts = parts(self.book);
        let medium = Medium::Paper { parts: &parts };
        let mut context = self.paper_context(medium);
        let chapters = chapters::all(self, &parts)?;
        context.insert("chapters", &chapters);
        context.insert("contents", &as_html(&contents::printed(self.book, &self.navigation, medium)));
        context.insert("tables", &self.shelved(medium));
        context.insert("glossary", &self.defined(medium));
        Ok(chapters::set_into(&self.theme.render(PRINT, &context, 0)?, chapters))
    }

    /// The tables at these places, each a page and a block, with nothing else of the book.
    pub(super) fn referee_sheet(&self, places: &[(usize, usize)]) -> Rendered {
        let (book, parts) = (self.book, parts(self.book));
        let medium = Medium::Paper { parts: &parts };
        let panels = places.par_iter().filter_map(|&(page, block)| {
            let page = &book.pages[page];
            let Subject::Table(index) = page.figures[block].as_ref()?.subject else { return None };
            let table = &book.shelf.all()[index];
            let mut html = String::new();
            let written = Body::new(self, page, medium).figure(block, &mut html);
            Some(written.map(|()| Panel { title: &table.title, dice: table.dice_label(), html }))
        });
        let mut panels = panels.collect::<Result<Vec<_>, _>>()?;
        // Each table across the page leaves gaps in the columns above it, unless there are none.
        panels.sort_by_key(|panel| !fit::is_wide(&panel.html));
        let mut context = self.paper_context(medium);
        context.insert("panels", &panels);
        self.theme.render("print-sheet.html", &context, 0)
    }

    fn paper_context(&self, medium: Medium) -> Context {
        let (book, print) = (self.book, &self.book.config.print);
        let cover = book.cover.as_ref().filter(|_| !print.saves_ink);
        // A cover is drawn for one shape of page.
        let paper = cover.map_or(print.paper, |_| Some(print.paper_or_usual()));
        let mut context = Context::new();
        let view = json!({
            "paper": paper.map(Paper::name),
            "size": paper.map(Paper::size),
            "columns": if print.has_two_columns { 2 } else { 1 },
            "cover": cover.map(|path| text::href("", path, None)),
            "save_ink": print.saves_ink,
            "head": chapters::running_head(&book.title),
        });
        context.insert("print", &view);
        context.insert("credits", &self.credited(medium));
        context.insert("root", "");
        context
    }
}
