//! Every table and procedure, spread over a few scripts so that any page can load any of them.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use foldhash::HashMap;
use rayon::prelude::*;
use serde::Serialize;

use super::script::{self, Field};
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

/// `Stocked` in `static/types.d.ts`, less its `table` and `html`.
#[derive(Serialize)]
struct Stocked<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    href: Option<String>,
    needs: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    procedure: Option<&'a Procedure>,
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
            let entries = ids.into_iter().map(|id| self.stocked(id));
            let script = script::call("Rules.stock(", room, |out| script::objects(entries, out));
            sink(path(number), script);
        };
        shards.into_par_iter().with_max_len(1).enumerate().for_each(script);
    }

    fn stocked<'a>(&'a self, id: &'a str) -> (Stocked<'a>, impl Iterator<Item = Field<'a>>) {
        let program = &self.book.program;
        let table = program.tables.get(id).filter(|table| !table.needs.is_broken);
        let procedure = program.procedures.get(id).filter(|procedure| !procedure.needs.is_broken);
        let needs = table.map(|table| &table.needs).into_iter().chain(procedure.map(|each| &each.needs));
        let needs = needs.flat_map(|needs| &needs.units).map(|(Unit::Table(id) | Unit::Procedure(id))| &**id);
        let href = self.book.address(id).map(|address| address.href(""));
        let html = self.figures.html.get(id).and_then(OnceLock::get);
        let kept = [
            table.map(|table| Field::Json("table", self.figures.json(table))),
            html.map(|html| Field::Text("html", html)),
        ];
        (Stocked { id, href, needs: needs.collect(), procedure }, kept.into_iter().flatten())
    }
}
