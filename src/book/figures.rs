//! Gives every table, procedure and map its place on a page.

use foldhash::{HashMap, HashSet};

use super::path::{bare_name, stem_of};
use super::rules::Names;
use super::{Config, Entry, Page};
use crate::base::diagnostic::{Report, error, warning};
use crate::base::limits;
use crate::base::name::{self, Unique};
use crate::base::source::Source;
use crate::document::text::{Address, Link, Reference};
use crate::read::markdown::{Block, BlockKind, Chunk, Content};
use crate::rules::procedure::{Id, Program, Unit};

pub struct Figure {
    pub anchor: String,
    pub subject: Subject,
    /// False where the heading just above it says the same.
    pub shows_title: bool,
}

#[derive(Clone)]
pub enum Subject {
    /// By its place on the shelf.
    Table(usize),
    Procedure(Id),
    /// An embedded page, shown as this one of the page's links.
    Link(usize),
}

/// The first place where a table or procedure is shown.
pub struct Home {
    pub page: usize,
    pub anchor: String,
}

impl Home {
    /// A dot is in no heading's anchor, so these can never collide with one.
    pub fn row_anchor(table_anchor: &str, row_id: &str) -> String {
        format!("{table_anchor}.{row_id}")
    }
}

/// Whatever no page embeds goes on a last page of its own, at `leftovers_path`.
pub fn place(
    pages: &mut Vec<Page>,
    names: &Names,
    leftovers_path: &str,
    config: &Config,
    report: &mut Report,
) -> HashMap<String, Home> {
    let mut homes = HashMap::default();
    let page_names: HashSet<String> = pages
        .iter()
        .flat_map(|page| [name::slug(bare_name(&page.stem)), name::slug(&page.content.title)])
        .collect();
    for (number, page) in pages.iter_mut().enumerate() {
        place_on(page, number, names, &page_names, &mut homes, report);
    }
    refuse_endless_repeats(pages, names, report);
    let files = names
        .shelf
        .all()
        .iter()
        .map(|table| table.id.clone())
        .chain(names.procedures.iter().map(|(stem, _)| name::slug(stem)));
    let mut seen = HashSet::default();
    let leftovers: Vec<String> =
        files.filter(|id| !homes.contains_key(id) && seen.insert(id.clone())).collect();
    let mut page = leftovers_page(leftovers_path, leftovers, config);
    place_on(&mut page, pages.len(), names, &page_names, &mut homes, report);
    pages.push(page);
    homes
}

fn place_on(
    page: &mut Page,
    number: usize,
    names: &Names,
    page_names: &HashSet<String>,
    homes: &mut HashMap<String, Home>,
    report: &mut Report,
) {
    let Content { blocks, headings, links, anchors, .. } = &mut page.content;
    let mut taken = Unique::numbering_from(2);
    for block in blocks {
        let (typed, embed) = match &block.kind {
            BlockKind::Embed(reference) => {
                (reference.target.trim().trim_end_matches(".yaml").trim_end_matches(".yml"), Some(reference))
            }
            BlockKind::Sheet { id, .. } | BlockKind::List { id, .. } => (id.as_str(), None),
        };
        let in_a_folder = || names.find(bare_name(typed)).filter(|(id, ..)| !id.contains('/'));
        let Some((id, title, subject)) = names.find(typed).or_else(in_a_folder) else {
            page.figures.push(embed.and_then(|embed| unknown_embed(embed, names, page_names, links, report)));
            continue;
        };
        let kind = if matches!(subject, Subject::Table(_)) { "table" } else { "run" };
        let anchor = taken.claim(&format!("{kind}.{}", bare_name(&id)));
        anchors.push(anchor.clone());
        let home = Home { page: number, anchor: anchor.clone() };
        // A table in a page is at home there, even if an earlier page embeds it.
        if embed.is_none() || !homes.contains_key(&id) {
            homes.insert(id, home);
        }
        let repeats_heading =
            block.heading.is_some_and(|heading| name::slug(&headings[heading].text) == name::slug(&title));
        let is_untitled =
            matches!(block.kind, BlockKind::Sheet { has_caption: false, .. } | BlockKind::List { .. });
        page.figures.push(Some(Figure { anchor, subject, shows_title: !repeats_heading && !is_untitled }));
    }
}

/// A few lines could otherwise ask for gigabytes of pages.
fn refuse_endless_repeats(pages: &mut [Page], names: &Names, report: &mut Report) {
    let (mut shown, mut repeated) = (HashSet::default(), 0);
    for page in pages {
        for (block, slot) in page.content.blocks.iter().zip(&mut page.figures) {
            let (BlockKind::Embed(embed), Some(Figure { subject: Subject::Table(index), .. })) =
                (&block.kind, &*slot)
            else {
                continue;
            };
            if shown.insert(*index) {
                continue;
            }
            let table = &names.shelf.all()[*index];
            let was_within = repeated <= limits::REPEATED_BYTES;
            let cells = table.rows.iter().flat_map(|row| &row.cells).take_while(|_| was_within);
            repeated += cells.map(|cell| cell.span.text().len() + 8).sum::<usize>();
            if repeated > limits::REPEATED_BYTES {
                *slot = None;
                let message = format!(
                    "embeds repeat more than the limit of {} MB of tables",
                    limits::REPEATED_BYTES >> 20
                );
                report.extend(was_within.then(|| {
                    error("limit", &embed.span, message).hint("link to the table here, by removing the `!`")
                }));
            }
        }
    }
}

fn unknown_embed(
    embed: &Reference,
    names: &Names,
    page_names: &HashSet<String>,
    links: &mut Vec<Link>,
    report: &mut Report,
) -> Option<Figure> {
    let Reference { target, span, .. } = embed;
    let page = target.split('#').next().unwrap_or_default().trim_end_matches(".md");
    if page_names.contains(&name::slug(bare_name(page))) {
        let fault = warning("embed", span, format!("`{page}` is a page, so it is linked and not embedded"));
        report.push(fault.hint("only tables, procedures and maps can be embedded; remove the `!`"));
        links.push(Link { reference: embed.clone(), is_unlabelled: true, address: None });
        return Some(Figure {
            anchor: String::new(),
            subject: Subject::Link(links.len() - 1),
            shows_title: false,
        });
    }
    report.push(names.shelf.ambiguity(target, span).unwrap_or_else(|| {
        error("unknown-table", span, format!("there is no table or procedure called `{target}`")).suggest(
            target,
            names.all(),
            "embed a YAML file by its name, without `.yaml`; `rollbook tables` lists them",
        )
    }));
    None
}

fn leftovers_page(path: &str, ids: Vec<String>, config: &Config) -> Page {
    let source = Source::new(path, "");
    let embed = |target: String| Block {
        kind: BlockKind::Embed(Reference { target, is_wikilink: true, is_image: false, span: source.top() }),
        heading: None,
    };
    let content = Content {
        title: config.words.get("more_tables").to_owned(),
        markup: (0..ids.len()).map(Chunk::Block).collect(),
        blocks: ids.into_iter().map(embed).collect(),
        ..Content::default()
    };
    Page {
        source,
        stem: stem_of(path).to_owned(),
        path: path.to_owned(),
        front: Default::default(),
        content,
        figures: Vec::new(),
    }
}

/// Takes procedures that only serve others off the last page, and lists that page if anything is left.
pub fn settle_leftovers(
    pages: &mut Vec<Page>,
    contents: &mut Vec<Entry>,
    homes: &mut HashMap<String, Home>,
    program: &Program,
) {
    let mut page = pages.pop().expect("`place` added it");
    let by_tables = program.tables.values().flat_map(|table| &table.needs.units);
    let by_others = program.procedures.values().flat_map(|caller| {
        caller.needs.units.iter().filter(|unit| !matches!(unit, Unit::Procedure(id) if *id == caller.id))
    });
    let called: HashSet<&Unit> = by_tables.chain(by_others).collect();
    let linked: HashSet<&Address> =
        pages.iter().flat_map(|page| &page.content.links).flat_map(|link| &link.address).collect();
    for slot in &mut page.figures {
        if let Some(Figure { subject: Subject::Procedure(id), anchor, .. }) = slot
            && called.contains(&Unit::Procedure(id.clone()))
            && !linked.contains(&Address::to(&page.path, Some(anchor)))
        {
            homes.remove(&**id);
            *slot = None;
        }
    }
    if page.figures.iter().any(Option::is_some) {
        contents.push(Entry::of_page(&page, pages.len()));
        pages.push(page);
    }
}
