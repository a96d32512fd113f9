//! The `search/` folder, in shards so that a query or a preview loads only what it needs.
//!
//! | Shard | Holds |
//! |---|---|
//! | `index` | How many text shards there are, the first key of each word shard, and the stemmer |
//! | `text-N` | Passages, dealt out by a checksum of their address, so that a link tells where to look |
//! | `words-N` | A run of the alphabet: words and stems, each with its postings and its other forms |
//! | `length-N` | The words of N letters, and of the next lengths if there is room, for finding what a typo stands for |

mod appendix;
mod dictionary;
mod lines;
mod names;
mod passages;
mod postings;
mod stems;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub use appendix::passages as appendix;
pub use passages::{Passage, passages};
use rayon::prelude::*;
use serde::Serialize;
pub use stems::Stems;

use self::dictionary::Entry;
use self::postings::Shares;
use super::Sink;
use super::script;
use crate::book::Config;

/// Shards grow past their usual sizes sooner than there are more of them than this.
const MOST_TEXT_SHARDS: usize = 512;
const MOST_WORD_SHARDS: usize = 128;
/// In bytes.
const USUAL_TEXT_SHARD: usize = 20_000;
const USUAL_WORD_SHARD: usize = 20_000;
/// The lengths of the words that are offered in place of a typo.
const CORRECTED: RangeInclusive<usize> = 3..=24;

/// Every path that a shard may have.
pub fn paths() -> impl Iterator<Item = String> {
    let kinds =
        [("text", 0..=MOST_TEXT_SHARDS - 1), ("words", 0..=MOST_WORD_SHARDS - 1), ("length", CORRECTED)];
    let numbered =
        kinds.into_iter().flat_map(|(kind, numbers)| numbers.map(move |at| format!("{kind}-{at}")));
    numbered.chain(["index".to_owned()]).map(|name| path(&name))
}

fn path(name: &str) -> String {
    format!("search/{name}.js")
}

/// What the `index` shard holds.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SearchIndex<'a> {
    passages: usize,
    /// How many text shards there are.
    texts: usize,
    /// The first key of each word shard.
    words: Vec<&'a str>,
    /// The length that each list of words starts at.
    lengths: Vec<usize>,
    /// The path of the script that stems the book's language, if any does.
    stemmer: Option<String>,
}

pub struct Index<'a> {
    /// The passages of each text shard.
    texts: Vec<Vec<&'a Passage<'a>>>,
    shares: Shares<'a>,
    stems: Option<Stems>,
    most_word_shards: usize,
}

impl<'a> Index<'a> {
    /// It keeps to `most_files` if it can. This gives each core one long task, so nothing should run beside it.
    pub fn of(passages: &'a [Passage], config: &Config, most_files: usize) -> Self {
        let room = most_files.saturating_sub(CORRECTED.count() + 1);
        let most_texts = 1 << (room / 3 * 2).clamp(1, MOST_TEXT_SHARDS).ilog2();
        let (texts, stems) = (deal(passages, most_texts), Stems::of(config));
        let most_word_shards = room.saturating_sub(texts.len()).clamp(1, MOST_WORD_SHARDS);
        // A passage's number tells its shard and its place there.
        let places = 0..texts.iter().map(Vec::len).max().unwrap_or(0);
        let in_order =
            places.flat_map(|place| texts.iter().map(move |passages| passages.get(place).copied()));
        let numbered: Vec<_> =
            (0..).zip(in_order).filter_map(|(number, passage)| Some((number, passage?))).collect();
        Self { shares: Shares::of(&numbered), texts, stems, most_word_shards }
    }

    pub fn write(self, sink: &Sink) {
        let Self { texts, shares, stems, most_word_shards } = self;
        let words = || {
            let words = dictionary::of(shares, stems.as_ref());
            write_words(&words, most_word_shards, &texts, stems.as_ref(), sink);
        };
        let text = |(at, passages): (usize, &Vec<_>)| shard(&format!("text-{at}"), passages, sink);
        rayon::join(words, || texts.par_iter().enumerate().for_each(text));
    }
}

fn write_words(
    words: &[Entry],
    most_shards: usize,
    texts: &[Vec<&Passage>],
    stems: Option<&Stems>,
    sink: &Sink,
) {
    let (runs, lengths) = (runs(words, most_shards), by_length(words));
    let index = SearchIndex {
        passages: texts.iter().map(Vec::len).sum(),
        texts: texts.len(),
        words: runs.iter().map(|run| run[0].0.as_str()).collect(),
        lengths: lengths.keys().copied().collect(),
        stemmer: stems.map(Stems::script),
    };
    shard("index", &index, sink);
    lengths.iter().for_each(|(length, words)| shard(&format!("length-{length}"), &words.join(" "), sink));
    runs.iter().enumerate().for_each(|(at, run)| shard(&format!("words-{at}"), run, sink));
}

/// A power of two of shards, so that an edit seldom moves any passage to another.
fn deal<'a>(passages: &'a [Passage], most: usize) -> Vec<Vec<&'a Passage<'a>>> {
    let size: usize = passages.iter().map(|passage| passage.text.len() + passage.title.len()).sum();
    let count = size.div_ceil(USUAL_TEXT_SHARD).next_power_of_two().min(most);
    let mut texts = vec![Vec::new(); count];
    for passage in passages {
        let address = [passage.path, "#", passage.anchor].concat();
        texts[crc32fast::hash(address.as_bytes()) as usize % count].push(passage);
    }
    texts
}

fn runs(mut words: &[Entry], most: usize) -> Vec<&[Entry]> {
    let size = |Entry(key, postings, forms): &Entry| {
        key.len() + postings.len() + forms.len() + r#"["","",""],"#.len()
    };
    let wanted = words.iter().map(size).sum::<usize>().div_ceil(most).max(USUAL_WORD_SHARD);
    let mut runs = Vec::new();
    while !words.is_empty() {
        let mut taken = 0;
        let last = words.iter().position(|word| {
            taken += size(word);
            taken >= wanted
        });
        runs.extend(words.split_off(..last.map_or(words.len(), |last| last + 1)));
    }
    runs
}

/// Each list by the length of its shortest words. A load takes longer than reading a few more words.
fn by_length(entries: &[Entry]) -> BTreeMap<usize, Vec<&str>> {
    let mut lengths = BTreeMap::<_, Vec<_>>::new();
    for Entry(word, postings, _) in entries {
        if !postings.is_empty() && word.starts_with(char::is_alphabetic) {
            lengths.entry(word.chars().count()).or_default().push(word.as_str());
        }
    }
    let mut lists = BTreeMap::<_, Vec<&str>>::new();
    let size = |words: &[&str]| words.iter().map(|word| word.len() + 1).sum::<usize>();
    for (length, words) in lengths.into_iter().filter(|(length, _)| CORRECTED.contains(length)) {
        match lists.values_mut().next_back() {
            Some(last) if size(last) + size(&words) <= USUAL_WORD_SHARD => last.extend(words),
            _ => _ = lists.insert(length, words),
        }
    }
    lists
}

fn shard(name: &str, data: &impl Serialize, sink: &Sink) {
    sink(path(name), script::call(&format!("Shards.put(\"{name}\","), data));
}
