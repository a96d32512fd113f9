//! The `search/` folder, in shards so that a query or a preview loads only what it needs.
//!
//! | Shard | Holds |
//! |---|---|
//! | `index` | How many text shards there are, and the first word of each word shard |
//! | `text-N` | Passages, dealt out by a checksum of their address, so that a link tells where to look |
//! | `words-N` | A run of the alphabet: words, each with the differences between its postings |
//! | `length-N` | The words of N letters, for finding what a typo stands for |

mod passages;
mod postings;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub use passages::{Passage, cut};
use rayon::prelude::*;
use serde_json::json;

use self::postings::Filed;
use super::Sink;
use super::script::{self, Field};

/// Shards grow past their usual sizes sooner than there are more of them than this.
const MOST_TEXT_SHARDS: usize = 512;
const MOST_WORD_SHARDS: usize = 128;
/// In bytes.
const USUAL_TEXT_SHARD: usize = 20_000;
/// In postings.
const USUAL_WORD_SHARD: usize = 6000;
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

pub struct Index<'a> {
    /// The passages of each text shard.
    texts: Vec<Vec<&'a Passage<'a>>>,
    parts: Vec<postings::Part>,
}

impl<'a> Index<'a> {
    /// This gives each core one long task, so nothing should run beside it.
    pub fn of(passages: &'a [Passage]) -> Self {
        let texts = deal(passages);
        // A passage's number tells its shard and its place there.
        let numbered = texts.iter().enumerate().flat_map(|(shard, passages)| {
            let count = texts.len();
            passages
                .iter()
                .enumerate()
                .map(move |(place, &passage)| ((place * count + shard) as u32, passage))
        });
        let mut numbered: Vec<_> = numbered.collect();
        numbered.sort_unstable_by_key(|(number, _)| *number);
        Self { parts: postings::gather(&numbered), texts }
    }

    pub fn write(&self, sink: &Sink) {
        let write_text = |(at, passages): (usize, &Vec<&Passage>)| {
            let passages = passages.iter().map(|passage| (passage, [Field::Text("text", &passage.text)]));
            shard(&format!("text-{at}"), sink, |out| script::objects(passages, out));
        };
        rayon::join(
            || self.write_words(sink),
            || self.texts.par_iter().with_max_len(1).enumerate().for_each(write_text),
        );
    }

    fn write_words(&self, sink: &Sink) {
        let words = postings::merge(&self.parts);
        let (runs, lengths) = (runs(&words), by_length(&words));
        let index = json!({
            "passages": self.texts.iter().map(Vec::len).sum::<usize>(),
            "texts": self.texts.len(),
            "words": runs.iter().map(|run| run[0].text).collect::<Vec<_>>(),
            "lengths": lengths.keys().collect::<Vec<_>>(),
        });
        shard("index", sink, |out| script::json(&index, out));
        for (length, words) in lengths {
            shard(&format!("length-{length}"), sink, |out| script::json(&words.join(" "), out));
        }
        runs.par_iter().with_max_len(1).enumerate().for_each(|(at, run)| {
            shard(&format!("words-{at}"), sink, |out| script::json(run, out));
        });
    }
}

/// A power of two of shards, so that an edit seldom moves any passage to another.
fn deal<'a>(passages: &'a [Passage]) -> Vec<Vec<&'a Passage<'a>>> {
    let size: usize = passages.iter().map(|passage| passage.text.len() + passage.title.len()).sum();
    let count = size.div_ceil(USUAL_TEXT_SHARD).next_power_of_two().min(MOST_TEXT_SHARDS);
    let mut texts = vec![Vec::new(); count];
    for passage in passages {
        let address = [passage.path, "#", passage.anchor].concat();
        texts[crc32fast::hash(address.as_bytes()) as usize % count].push(passage);
    }
    texts
}

fn runs<'a, 'w>(mut words: &'a [Filed<'w>]) -> Vec<&'a [Filed<'w>]> {
    // A word takes about as much room as three postings.
    let size = |word: &Filed| word.count() + 3;
    let wanted = words.iter().map(size).sum::<usize>().div_ceil(MOST_WORD_SHARDS).max(USUAL_WORD_SHARD);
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

fn by_length<'a>(words: &[Filed<'a>]) -> BTreeMap<usize, Vec<&'a str>> {
    let mut lengths = BTreeMap::<_, Vec<_>>::new();
    for word in words.iter().map(|word| word.text).filter(|word| word.starts_with(char::is_alphabetic)) {
        lengths.entry(word.chars().count()).or_default().push(word);
    }
    lengths.retain(|length, _| CORRECTED.contains(length));
    lengths
}

fn shard(name: &str, sink: &Sink, data: impl FnOnce(&mut Vec<u8>)) {
    sink(path(name), script::call(&format!("Shards.put(\"{name}\","), data));
}
