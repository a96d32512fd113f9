//! Reads the pages, and gives each its path in the site.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::path::{bare_name, folder_of, stem_of};
use super::{Figure, Sources};
use crate::base::diagnostic::{Report, error, warning};
use crate::base::name::{self, Unique};
use crate::base::source::Source;
use crate::document::{self, Address, Document};
use crate::read::markdown::{self, FrontMatter, Options};
use crate::rules::table::{Table, Tables};

/// The pages that rollbook adds to a site.
pub const GENERATED: [&str; 7] = ["contents", "tables", "more", "glossary", "screen", "credits", "404"];

pub struct Page {
    pub source: Arc<Source>,
    /// Its file's path from the content folder, without the ending.
    pub stem: String,
    /// Its path in the site.
    pub path: String,
    pub front: FrontMatter,
    pub document: Document,
    /// What each of the document's embeds shows. None for one that names nothing.
    pub figures: Vec<Option<Figure>>,
}

impl Page {
    /// Whether it stands for the folder that it is in.
    pub fn is_index(&self) -> bool {
        bare_name(&self.path) == "index.html"
    }

    /// Each figure with its number.
    pub fn shown(&self) -> impl Iterator<Item = (usize, &Figure)> {
        self.figures.iter().enumerate().filter_map(|(number, figure)| Some((number, figure.as_ref()?)))
    }

    /// Where its links lead, those in its own tables too.
    pub fn addresses<'a>(&'a self, tables: &'a Tables) -> impl Iterator<Item = &'a Address> {
        let own = self.shown().filter(|(number, _)| self.document.embeds[*number].is_own);
        let cells = own.filter_map(|(_, figure)| figure.table).flat_map(|table| tables.all()[table].texts());
        let nodes = cells.chain([&self.document.nodes]).flat_map(|nodes| document::descendants(nodes));
        nodes.filter_map(|node| node.link()?.address.as_ref())
    }
}

pub fn read(sources: &Sources, report: &mut Report) -> (Vec<Page>, Vec<Table>) {
    let stems: Vec<&str> =
        sources.pages.iter().map(|source| stem_of(sources.in_content(&source.name))).collect();
    let paths = site_paths(sources, &stems, report);
    let mut ids = Unique::numbering_from(2);
    let ids: Vec<String> = stems.iter().map(|stem| ids.claim(&name::path_slug(stem))).collect();
    let linked_blocks =
        sources.pages.iter().flat_map(|source| markdown::linked_blocks(&source.text)).collect();
    let read_page = |(index, path): (usize, String)| {
        let (source, stem) = (&sources.pages[index], stems[index]);
        let mut report = Report::default();
        let front = FrontMatter::read(source, &mut report);
        let named_after = match folder_of(stem) {
            _ if !is_index_name(stem) => bare_name(stem).to_owned(),
            "" => folder_name(sources),
            folder => bare_name(folder).to_owned(),
        };
        let fallback_title = name::title_of_file(&named_after);
        let options = Options {
            linked_blocks: Some(&linked_blocks),
            id: &ids[index],
            fallback_title: &fallback_title,
            trusts_html: sources.config.trusts_html,
        };
        let (document, tables) = markdown::read(source, &front, &options, &mut report);
        (
            Page {
                source: source.clone(),
                stem: stem.to_owned(),
                path,
                front,
                document,
                figures: Vec::new(),
            },
            tables,
            report,
        )
    };
    let (mut pages, mut tables) = (Vec::new(), Vec::new());
    // Left to itself rayon deals out a few long runs, and one core idles while another ends its last.
    let read: Vec<_> = paths.into_par_iter().with_max_len(1).enumerate().map(read_page).collect();
    for (page, found, faults) in read {
        pages.push(page);
        tables.extend(found);
        report.absorb(faults);
    }
    (pages, tables)
}

fn is_index_name(stem: &str) -> bool {
    ["index", "readme", "_index"].iter().any(|name| bare_name(stem).eq_ignore_ascii_case(name))
}

fn site_paths(sources: &Sources, stems: &[&str], report: &mut Report) -> Vec<String> {
    let mut indexed: HashSet<&str> =
        stems.iter().filter(|stem| bare_name(stem) == "index").map(|stem| folder_of(stem)).collect();
    // Windows and macOS take names that differ only in case or accents' encoding for the same file.
    let folded = |stem: &str| stem.nfc().flat_map(char::to_lowercase).collect::<String>();
    let mut owners = HashMap::from_iter([("print".to_owned(), "the printed book")]);
    let mut numbered = Unique::numbering_from(2);
    numbered.claim("print");
    let mut paths = Vec::new();
    for (source, &stem) in sources.pages.iter().zip(stems) {
        let wanted = match stem {
            _ if sources.is_one_file => "index".to_owned(),
            _ if is_index_name(stem) && indexed.insert(folder_of(stem)) => {
                format!("{}index", &stem[..stem.len() - bare_name(stem).len()])
            }
            _ => stem.to_owned(),
        };
        let key = folded(&wanted);
        let number = &numbered.claim(&key)[key.len()..];
        if let Some(owner) = owners.get(&key) {
            let fault = error(
                "page-collision",
                &source.top(),
                format!("this page and {owner} would both be `{wanted}.html`"),
            );
            report.push(fault.hint("rename this file; names that differ only in case count as the same"));
        }
        owners.entry(key).or_insert(&source.name);
        paths.push(format!("{wanted}{number}.html"));
    }
    paths
}

fn folder_name(sources: &Sources) -> String {
    sources.root.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The title of a book whose settings give none.
pub fn book_title(pages: &[Page], sources: &Sources) -> String {
    let front_page = pages.iter().find(|page| pages.len() == 1 || page.path == "index.html");
    let is_telling = |title: &&String| {
        !["home", "index", "readme", "introduction", "welcome"].contains(&name::slug(title).as_str())
    };
    let own_heading =
        front_page.filter(|page| page.document.shows_title).map(|page| &page.document.headings[0].text);
    let titles = front_page.map(|page| &page.document.title).into_iter().chain(own_heading);
    titles.into_iter().find(is_telling).cloned().unwrap_or_else(|| name::title_of_file(&folder_name(sources)))
}

pub fn generated(pages: &[Page], report: &mut Report) -> HashMap<&'static str, String> {
    let owner = |path: &str| pages.iter().find(|page| page.path.eq_ignore_ascii_case(path));
    let mut place = |name: &'static str| {
        let usual = format!("{name}.html");
        let Some(page) = owner(&usual) else { return usual };
        let moved = (2..)
            .map(|number| format!("{name}-{number}.html"))
            .find(|path| owner(path).is_none())
            .unwrap_or_default();
        let fault = warning(
            "page-collision",
            &page.source.top(),
            format!("rollbook also makes a page called `{usual}`"),
        );
        report.push(fault.hint(format!("yours keeps that address, and rollbook's moves to `{moved}`; rename this file to have both where readers expect them")));
        moved
    };
    GENERATED.into_iter().map(|name| (name, place(name))).collect()
}
