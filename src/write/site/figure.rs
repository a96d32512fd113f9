//! A table, procedure or map in its frame, with its caption and credit.

use serde::Serialize;
use tera::Context;

use super::body::{Body, Medium};
use super::map::Chart;
use super::print::fit::Gauge;
use super::sample::Entry;
use crate::base::diagnostic::Diagnostic;
use crate::book::{Figure, License, Subject};
use crate::read::markdown::BlockKind;
use crate::rules::procedure::Procedure;
use crate::rules::table::{Credit, Layout, Roll, Table};

/// The bytes that a template puts round a table.
const USUAL_FRAME: usize = 700;

#[derive(Serialize)]
pub struct CreditView<'a> {
    pub text: Option<&'a str>,
    pub license: Option<License>,
}

impl<'a> CreditView<'a> {
    pub fn of(credit: &'a Credit) -> Option<Self> {
        let view =
            Self { text: credit.credit.as_deref(), license: credit.license.as_deref().map(License::named) };
        (view.text.is_some() || view.license.is_some()).then_some(view)
    }
}

#[derive(Serialize)]
struct TableView<'a> {
    id: &'a str,
    anchor: &'a str,
    title: &'a str,
    shows_title: bool,
    dice: Option<String>,
    can_roll: bool,
    /// False on paper.
    is_live: bool,
    /// The names of its key columns, where the reader has several to choose from.
    ways: Vec<String>,
    takes_modifier: bool,
    layout: &'static str,
    html: String,
    credit: Option<CreditView<'a>>,
}

#[derive(Serialize)]
struct ProcedureView<'a> {
    id: &'a str,
    anchor: &'a str,
    title: &'a str,
    shows_title: bool,
    about: Option<&'a str>,
    can_run: bool,
    sample: Vec<Entry>,
    credit: Option<CreditView<'a>>,
}

/// Names the table on its own element, so that the scripts find it whatever a template puts round it.
fn marked_as_rollable(mut html: String, id: &str) -> String {
    let mut attribute = String::new();
    crate::write::html::attribute("data-rolls", id, &mut attribute);
    html.insert_str(html.find('>').expect("a table or a list opens with its tag"), &attribute);
    html
}

impl Body<'_> {
    pub fn figure(&self, block: usize, out: &mut String) -> Result<(), Diagnostic> {
        let Some(figure) = &self.page.figures[block] else { return Ok(()) };
        let anchor = self.medium.id(&self.page.path, &figure.anchor);
        let (mut context, mut room) = (Context::new(), USUAL_FRAME);
        let template = match &figure.subject {
            Subject::Table(index) => {
                let table = &self.book.shelf.all()[*index];
                if let Some((map, walk)) =
                    table.map.as_ref().zip(self.book.program.procedures.get(&*table.id))
                {
                    context.insert("map", &self.procedure(walk, figure, &anchor));
                    context.insert("chart", &Chart::of(table, map));
                    "map.html"
                } else {
                    let kind = &self.page.content.blocks[block].kind;
                    let view = self.table(table, kind, figure, &anchor)?;
                    room += view.html.len();
                    context.insert("table", &view);
                    "table.html"
                }
            }
            Subject::Procedure(id) => {
                context
                    .insert("procedure", &self.procedure(&self.book.program.procedures[id], figure, &anchor));
                "procedure.html"
            }
            Subject::Link(link) => {
                let link = &self.page.content.links[*link];
                out.push_str("<p>");
                self.link(link.address.as_ref(), &link.reference.target, out);
                out.push_str("</p>\n");
                return Ok(());
            }
        };
        context.insert("edit", &self.edit_link(&figure.subject));
        let html = self.press.theme.render(template, &context, room)?;
        out.push_str(&html);
        if self.is_live() {
            self.press.figures.keep(self.book, self.page, figure, html);
        }
        Ok(())
    }

    /// None for a table in a page's Markdown, which is edited with its page.
    fn edit_link(&self, subject: &Subject) -> Option<String> {
        let span = match subject {
            Subject::Table(index) => {
                Some(&self.book.shelf.all()[*index]).filter(|it| !it.id.contains('/')).map(|it| &it.span)
            }
            Subject::Procedure(id) => Some(&self.book.program.procedures[id].span),
            Subject::Link(_) => None,
        };
        super::hosting::edit_link(self.book, span.filter(|_| self.is_live())?.file())
    }

    fn is_live(&self) -> bool {
        matches!(self.medium, Medium::Screen { .. })
    }

    fn table<'a>(
        &self,
        table: &'a Table,
        kind: &BlockKind,
        figure: &Figure,
        anchor: &'a str,
    ) -> Result<TableView<'a>, Diagnostic> {
        let (html, layout) = match kind {
            BlockKind::Sheet { sheet, .. } => (
                self.sheet(sheet, table, &figure.anchor, &|markup, out| self.markup(markup, out))?,
                table.layout,
            ),
            BlockKind::List { markup, .. } => {
                let mut html = String::new();
                self.markup(markup, &mut html)?;
                if !self.is_live() {
                    html = Gauge::of_list(&html).wrap(&html, Layout::List, &self.book.config.print);
                }
                (self.with_row_ids(&html, table, &figure.anchor), Layout::List)
            }
            BlockKind::Embed(_) => {
                let (sheet, layout) = self.lay_out(table);
                let write = |html: &String, out: &mut String| {
                    out.push_str(html);
                    Ok(())
                };
                (self.sheet(&sheet, table, &figure.anchor, &write)?, layout)
            }
        };
        let can_roll = self.is_live() && self.book.can_roll(table);
        Ok(TableView {
            id: &table.id,
            anchor,
            title: &table.title,
            shows_title: figure.shows_title,
            dice: table.dice_label(),
            can_roll,
            is_live: self.is_live(),
            ways: match &table.rolls[..] {
                [] | [_] => Vec::new(),
                rolls => rolls.iter().map(Roll::label).collect(),
            },
            takes_modifier: table.modifier.is_some() || table.clamps,
            layout: match layout {
                Layout::List => "list",
                Layout::Grid => "grid",
                Layout::Folded => "folded",
            },
            html: if can_roll { marked_as_rollable(html, &table.id) } else { html },
            credit: CreditView::of(&table.credit),
        })
    }

    fn procedure<'a>(&self, procedure: &'a Procedure, figure: &Figure, anchor: &'a str) -> ProcedureView<'a> {
        let is_sound = !procedure.needs.is_broken;
        let has_sample = is_sound && matches!(figure.subject, Subject::Procedure(_));
        ProcedureView {
            id: &procedure.id,
            anchor,
            title: &procedure.title,
            shows_title: figure.shows_title,
            about: procedure.about.as_deref(),
            can_run: self.is_live() && is_sound,
            sample: if has_sample { self.sample(procedure) } else { Vec::new() },
            credit: CreditView::of(&procedure.credit),
        }
    }
}
