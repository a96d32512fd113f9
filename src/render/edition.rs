//! The order in which a site is made: first its paths, then its files, each handed on as soon as it is ready.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use rayon::prelude::*;

use super::{File, PRINT, Press, Rendered, Sink, Site, hosting, search, shards, statics};
use crate::book::{Book, Sources};
use crate::diagnostic::{Report, error};
use crate::source::Source;

/// A site whose paths are known, and whose bulk is yet to be made.
pub struct Edition<'a> {
    press: Press<'a>,
    sources: &'a Sources,
    /// The files that are few or small.
    ready: Site,
}

impl<'a> Edition<'a> {
    pub fn plan(book: &'a Book, sources: &'a Sources, report: &mut Report) -> Self {
        let press = Press::new(book, sources, report);
        let (lists, mut ready) = rayon::join(|| press.lists(), || statics::files(book, sources));
        let lists = lists.into_iter().filter_map(|list| report.ok(list));
        ready.extend(lists.chain(hosting::files(book)).map(|(path, text)| (path, text.into())));
        bulk(book).for_each(|path| _ = ready.remove(&path));
        add_assets(&mut ready, bulk(book), book, sources, report);
        Self { press, sources, ready }
    }

    /// Every path that the site may have.
    pub fn paths(&self) -> BTreeSet<String> {
        self.ready.keys().cloned().chain(bulk(self.press.book)).collect()
    }

    /// Each step that one core must do alone runs beside one that all can share.
    pub fn make(self, report: &mut Report, sink: &Sink) {
        let (Self { press, sources, ready }, sums) = (self, Mutex::new(BTreeMap::new()));
        let summing_sink = |path: String, file: File| {
            let sum = hosting::checksum(&file, sources);
            sums.lock().expect("nothing panics while it is locked").insert(path.clone(), sum);
            sink(path, file);
        };
        let hand_on = |rendered: Rendered| rendered.map(|(path, text)| summing_sink(path, text.into()));
        let page = |number| {
            let (page, passages) = press.page(number)?;
            hand_on(Ok(page)).map(|()| passages)
        };
        // The print page starts first, so that what follows can reuse the memory that it was put together in.
        let (print, pages): (_, Vec<_>) = rayon::join(
            || hand_on(press.print()),
            || (0..press.book.pages.len()).into_par_iter().with_max_len(1).map(page).collect(),
        );
        let passages: Vec<_> = pages.into_iter().filter_map(|page| report.ok(page)).flatten().collect();
        report.ok(print);
        let others = || {
            press.shards(&summing_sink);
            ready.into_par_iter().for_each(|(path, file)| summing_sink(path, file));
        };
        rayon::join(|| search::files(&passages, &summing_sink), others);
        let sums = sums.into_inner().expect("nothing panics while it is locked");
        sink(hosting::WORKER.to_owned(), hosting::worker(sums, press.book).into());
    }

    /// The whole site in memory.
    pub fn into_site(self, report: &mut Report) -> Site {
        let site = Mutex::new(Site::new());
        self.make(report, &|path, file| {
            site.lock().expect("nothing panics while it is locked").insert(path, file);
        });
        site.into_inner().expect("nothing panics while it is locked")
    }
}

/// The paths of all that [`Edition::make`] may make.
fn bulk(book: &Book) -> impl Iterator<Item = String> {
    let pages = book.pages.iter().map(|page| page.path.clone());
    pages.chain([PRINT, hosting::WORKER].map(str::to_owned)).chain(shards::paths(book)).chain(search::paths())
}

/// What a browser needs to print the book, or else only the tables that `sheet` gives the places of.
pub fn for_paper(book: &Book, sources: &Sources, sheet: &[(usize, usize)], report: &mut Report) -> Site {
    let press = Press::new(book, sources, report);
    let page = if sheet.is_empty() { press.print() } else { press.referee_sheet(sheet) };
    let mut site = statics::files(book, sources);
    site.extend(report.ok(page).map(|(path, text)| (path, text.into())));
    add_assets(&mut site, std::iter::empty(), book, sources, report);
    site
}

/// Adds the files that pages link to, unless their paths are in the site already or are `reserved`.
fn add_assets(
    site: &mut Site,
    reserved: impl Iterator<Item = String>,
    book: &Book,
    sources: &Sources,
    report: &mut Report,
) {
    let mut taken: BTreeMap<String, String> =
        site.keys().cloned().chain(reserved).map(|path| (path.to_lowercase(), path)).collect();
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
