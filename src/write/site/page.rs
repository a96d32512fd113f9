//! One page of the site.

use serde::Serialize;
use tera::Context;

use super::body::{Body, Medium};
use super::figure::CreditView;
use super::navigation::{Item, as_html, outline};
use super::search::{self, Passage};
use super::{Press, Rendered, hosting, root_from};
use crate::base::diagnostic::Diagnostic;
use crate::book::{Figure, Page, Subject};
use crate::document::text;
use crate::rules::procedure::{Dependencies, Unit};
use crate::write::html;

/// The bytes of a page's head, sidebar and foot.
const USUAL_FRAME: usize = 8000;

/// `page` in templates.
#[derive(Serialize, Default)]
pub struct PageView<'a> {
    pub title: &'a str,
    /// Its address from the site's root.
    pub href: String,
    /// Its whole address, if the site has one.
    pub canonical: Option<String>,
    /// Where its source can be edited.
    pub edit: Option<String>,
    /// Its first words, as plain text.
    pub opening: Option<String>,
    pub description: Option<&'a str>,
    /// Whether `content` has the title as its own heading.
    pub shows_title: bool,
    pub content: String,
    pub outline: String,
    pub previous: Option<Item<'a>>,
    pub next: Option<Item<'a>>,
    pub credit: Option<CreditView<'a>>,
    /// Where the page has moved to.
    pub redirect: Option<&'a str>,
    /// As JSON, the tables and procedures that its widgets can reach.
    pub program: Option<String>,
    pub has_procedures: bool,
    pub has_maps: bool,
}

impl<'a> Press<'a> {
    /// The page's text, and its passages for search.
    pub(super) fn page(&self, number: usize) -> Result<(String, Vec<Passage<'a>>), Diagnostic> {
        let page = &self.book.pages[number];
        let root = root_from(&page.path);
        let medium = Medium::Screen { root: &root };
        let neighbour = |number: Option<usize>| {
            let page = self.book.pages.get(number?)?;
            Some(Item {
                title: &page.content.title,
                href: Some(medium.href_to(&page.path, None)),
                ..Item::default()
            })
        };
        let needed = self.book.program.dependencies(self.live_units(page));
        let credit = page.front.credit();
        let body = Body::new(self, page, medium);
        let content = body.html()?;
        let passages = search::cut(self.book, page, &content, body.sheets.take());
        let is_written = page.path != self.book.generated["more"];
        let is_map = |figure: &Figure| match figure.subject {
            Subject::Table(index) => self.book.shelf.all()[index].map.is_some(),
            _ => false,
        };
        let view = PageView {
            title: &page.content.title,
            description: page.front.description.as_deref(),
            shows_title: page.content.shows_title,
            content,
            edit: hosting::edit_link(self.book, &page.source.name).filter(|_| is_written),
            opening: passages.iter().find_map(Passage::opening),
            outline: match self.navigation.only_page() {
                Some(_) => String::new(),
                None => as_html(&outline(page, |anchor| text::href("", "", Some(anchor)))),
            },
            previous: neighbour(number.checked_sub(1)),
            next: neighbour(Some(number + 1)),
            credit: CreditView::of(&credit),
            redirect: page.front.redirect().filter(|url| url.starts_with("http")),
            program: (needed.tables.len() + needed.procedures.len() > 0).then(|| self.program(&needed)),
            has_maps: page.figures.iter().flatten().any(is_map),
            has_procedures: !needed.procedures.is_empty() || !needed.asked().is_empty(),
            ..PageView::default()
        };
        let mut context = Context::new();
        context.insert("referrers", &self.referrers.on(number, medium));
        Ok((self.framed("page.html", &page.path, Some(number), view, context)?, passages))
    }

    /// Renders a template that stands in the site's frame.
    pub(super) fn framed(
        &self,
        template: &str,
        path: &str,
        number: Option<usize>,
        view: PageView,
        mut context: Context,
    ) -> Rendered {
        let root = root_from(path);
        context
            .insert("navigation", &as_html(&self.navigation.sidebar(number, Medium::Screen { root: &root })));
        let room = USUAL_FRAME + view.content.len() + view.program.as_ref().map_or(0, String::len);
        let (href, canonical) = (text::href("", path, None), hosting::canonical(self.book, path));
        context.insert("page", &PageView { href, canonical, ..view });
        context.insert("root", &root);
        self.theme.render(template, &context, room)
    }

    /// As JSON that can stand in a page.
    pub(super) fn program(&self, needed: &Dependencies) -> String {
        let tables: Vec<&str> = needed.tables.iter().map(|table| self.figures.json(table)).collect();
        let procedures = html::script_json(&needed.procedures);
        [r#"{"tables":["#, &tables.join(","), r#"],"procedures":"#, &procedures, "}"].concat()
    }

    /// What the page has widgets for.
    fn live_units(&self, page: &Page) -> Vec<Unit> {
        let unit = |subject: &Subject| match subject {
            Subject::Table(index) => {
                let table = &self.book.shelf.all()[*index];
                let id = table.id.as_str().into();
                if table.map.is_some() {
                    Some(Unit::Procedure(id))
                } else {
                    table.is_rollable().then_some(Unit::Table(id))
                }
            }
            Subject::Procedure(id) => Some(Unit::Procedure(id.clone())),
            Subject::Link(_) => None,
        };
        let units = page.figures.iter().flatten().filter_map(|figure| unit(&figure.subject));
        units.filter(|unit| !self.book.program.needs(unit).is_broken).collect()
    }
}
