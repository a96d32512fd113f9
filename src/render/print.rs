//! The whole book on one page, for printing.

use std::collections::HashMap;

use rayon::prelude::*;
use serde::Serialize;
use tera::Context;

use super::body::{Body, Medium};
use super::{Press, Rendered};

#[derive(Serialize)]
struct Chapter<'a> {
    id: &'a str,
    title: &'a str,
    shows_title: bool,
    content: String,
}

impl Press<'_> {
    pub(super) fn print(&self) -> Rendered {
        let book = self.book;
        let mut parts: HashMap<&str, String> = HashMap::from([("index.html", "contents".to_owned())]);
        parts.extend(
            ["contents", "tables", "credits"].map(|name| (book.generated[name].as_str(), name.to_owned())),
        );
        parts.extend(
            book.pages
                .iter()
                .enumerate()
                .map(|(number, page)| (page.path.as_str(), format!("p{}", number + 1))),
        );
        let medium = Medium::Paper { parts: &parts };
        let chapters = book.pages.par_iter().map(|page| {
            let (title, shows_title) = (&page.content.title, page.content.shows_title);
            Ok(Chapter {
                id: &parts[page.path.as_str()],
                title,
                shows_title,
                content: Body::new(self, page, medium).html()?,
            })
        });
        let mut context = Context::new();
        context.insert("chapters", &chapters.collect::<Result<Vec<_>, _>>()?);
        context.insert("contents", &self.navigation.contents(medium));
        context.insert("tables", &self.shelved(medium));
        context.insert("credits", &self.credited(medium));
        Ok(("print.html".to_owned(), self.theme.render("print.html", &context)?))
    }
}
