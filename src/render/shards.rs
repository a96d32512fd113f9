//! Every table and procedure, spread over a few scripts so that any page can load any of them.

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use rayon::prelude::*;
use serde::Serialize;

use super::{Press, Sink, script};
use crate::book::{Book, Figure, Page};
use crate::procedure::{Procedure, TableCode, Unit};

/// About how many tables and procedures a shard holds, until there are `MOST` shards.
const EACH: usize = 48;
const MOST: usize = 128;

/// Each figure's HTML on its home page, kept as that page is rendered so that it is made only once.
pub struct Figures<'a>(HashMap<&'a str, OnceLock<String>>);

impl<'a> Figures<'a> {
    pub fn new(book: &'a Book) -> Self {
        Self(book.homes.keys().map(|id| (id.as_str(), OnceLock::new())).collect())
    }

    pub fn keep(&self, book: &Book, page: &Page, figure: &Figure, html: String) {
        if let Some(id) = book.at_home(page, figure) {
            self.0[id].get_or_init(|| html);
        }
    }
}

/// `Stocked` in `static/types.d.ts`, less its `html`.
#[derive(Serialize)]
struct Stocked<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    href: Option<String>,
    needs: BTreeSet<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<&'a TableCode>,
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
            let html = |id| self.figures.0.get(id).and_then(OnceLock::get).map(String::as_str);
            let entries = ids.into_iter().map(|id| (self.stocked(id), html(id)));
            let script = script::call("Rules.stock(", |out| script::objects("html", entries, out));
            sink(path(number), script);
        };
        shards.into_par_iter().with_max_len(1).enumerate().for_each(script);
    }

    fn stocked<'a>(&'a self, id: &'a str) -> Stocked<'a> {
        let program = &self.book.program;
        let table = program.tables.get(id).filter(|table| !table.needs.is_broken);
        let procedure = program.procedures.get(id).filter(|procedure| !procedure.needs.is_broken);
        let needs = table.map(|table| &table.needs).into_iter().chain(procedure.map(|each| &each.needs));
        let needs = needs.flat_map(|needs| &needs.units).map(|(Unit::Table(id) | Unit::Procedure(id))| &**id);
        Stocked {
            id,
            href: self.book.address(id).map(|address| address.href("")),
            needs: needs.collect(),
            table,
            procedure,
        }
    }
}
