//! Every table and procedure, spread over a few scripts so that any page can load any of them.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;

use super::script;
use super::{Press, Sink};
use crate::book::{Book, Figure, Page};
use crate::rules::procedure::{Procedure, TableCode, Unit};
use crate::write::html;

/// About how many tables and procedures a shard holds, until there are `MOST` shards.
const EACH: usize = 48;
const MOST: usize = 128;
/// In bytes: a d66 table's code and HTML.
const USUAL_ENTRY: usize = 7000;

/// What the pages and the shards both hold, kept as the pages are rendered so that it is made only once.
pub struct Figures<'a> {
    /// Each figure on its home page.
    html: HashMap<&'a str, OnceLock<String>>,
    json: HashMap<&'a str, OnceLock<String>>,
}

impl<'a> Figures<'a> {
    pub fn new(book: &'a Book) -> Self {
        Self {
            html: book.homes.keys().map(|id| (id.as_str(), OnceLock::new())).collect(),
            json: book.program.tables.keys().map(|id| (&**id, OnceLock::new())).collect(),
        }
    }

    pub fn keep(&self, book: &Book, page: &Page, figure: &Figure, html: String) {
        if let Some(id) = book.at_home(page, figure) {
            self.html[id].get_or_init(|| html);
        }
    }

    pub fn json(&self, table: &TableCode) -> &str {
        self.json[&*table.id].get_or_init(|| html::script_json(table))
    }
}

/// One table, procedure or map in a shard.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShardEntry<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    href: Option<String>,
    needs: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    procedure: Option<&'a Procedure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    table: Option<&'a TableCode>,
    /// Its figure, as on its own page.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    html: Option<&'a str>,
}

pub fn count(book: &Book) -> usize {
    book.homes.len().div_ceil(EACH).clamp(1, MOST)
}

pub fn paths(book: &Book) -> impl Iterator<Item = String> {
    (0..count(book)).map(path)
}

fn path(number: usize) -> String {
    format!("static/rules/{number}.js")
}

/// FNV-1a, which `static/rules.js` repeats.
fn hash(id: &str) -> usize {
    id.bytes().fold(2_166_136_261_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619))
        as usize
}

impl Press<'_> {
    /// The pages must have been rendered first.
    pub(super) fn shards(&self, sink: &Sink) {
        let (program, count) = (&self.book.program, count(self.book));
        let mut shards = vec![BTreeSet::new(); count];
        let compiled = program.tables.keys().chain(program.procedures.keys()).map(|id| &**id);
        for id in compiled.chain(self.book.homes.keys().map(String::as_str)) {
            shards[hash(id) % count].insert(id);
        }
        let script = |(number, ids): (usize, BTreeSet<&str>)| {
            let room = ids.len() * USUAL_ENTRY;
            let entries: Vec<_> = ids.into_iter().map(|id| self.shard_entry(id)).collect();
            let script = script::call("Rules.register(", room, |out| script::json(&entries, out));
            sink(path(number), script);
        };
        shards.into_par_iter().with_max_len(1).enumerate().for_each(script);
    }

    fn shard_entry<'a>(&'a self, id: &'a str) -> ShardEntry<'a> {
        let program = &self.book.program;
        let table = program.tables.get(id).filter(|table| !table.needs.is_broken);
        let procedure = program.procedures.get(id).filter(|procedure| !procedure.needs.is_broken);
        let needs = table.map(|table| &table.needs).into_iter().chain(procedure.map(|each| &each.needs));
        let needs = needs.flat_map(|needs| &needs.units).map(|(Unit::Table(id) | Unit::Procedure(id))| &**id);
        let href = self.book.address(id).map(|address| address.href(""));
        let html = self.figures.html.get(id).and_then(OnceLock::get).map(String::as_str);
        ShardEntry { id, href, needs: needs.collect(), procedure, table, html }
    }
}
