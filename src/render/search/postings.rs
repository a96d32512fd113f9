//! For each word of the book, the passages that have it and how much it matters there.

use foldhash::HashMap;
use rayon::prelude::*;

use super::passages::Passage;
use crate::text::fold::{Folder, is_unspaced};

/// A posting is a passage's number times this, plus a weight. `static/query.js` reads them.
const WEIGHTS: u32 = 32;
/// A word of the page's title helps to find a section, but does not find it alone.
const CONTEXT: u32 = 0;
/// In running text a word weighs as much as it is used, up to this.
const MOST_USES: u32 = 7;
/// A word in a heading weighs this, and its share of `HEADING_SHARED`.
const HEADING: u32 = 14;
const HEADING_SHARED: u32 = 12;
const PAGE_TITLE_BONUS: u32 = 4;

#[derive(Default)]
struct Postings {
    /// Each word's place in `words`. Nearly all are short enough to be looked up as one number.
    short: HashMap<u128, u32>,
    long: HashMap<Box<str>, u32>,
    words: Vec<(Box<str>, Vec<u32>)>,
    /// Each word's latest posting, which is not yet in its list. These stay in the processor's cache.
    latest: Vec<u32>,
}

/// Every word with its postings, in the order in which JavaScript compares text.
/// The passages come with their numbers, lowest first.
pub fn gather(passages: &[(u32, &Passage)]) -> Vec<(Box<str>, Vec<u32>)> {
    let share = passages.len().div_ceil(rayon::current_num_threads()).max(1);
    let parts = passages.par_chunks(share).map(|passages| {
        let (mut postings, mut folder) = (Postings::default(), Folder::default());
        passages.iter().for_each(|(number, passage)| postings.add_passage(*number, passage, &mut folder));
        let words = postings.words.into_iter().zip(postings.latest);
        let with_latest = |((word, mut list), latest): ((_, Vec<_>), _)| {
            list.push(latest);
            (word, list)
        };
        words.map(with_latest).collect::<HashMap<_, _>>()
    });
    let whole = parts.reduce_with(|mut earlier, later| {
        later.into_iter().for_each(|(word, postings)| earlier.entry(word).or_default().extend(postings));
        earlier
    });
    let mut words: Vec<_> = whole.unwrap_or_default().into_iter().collect();
    words.par_sort_unstable_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
    words
}

impl Postings {
    fn add_passage(&mut self, number: u32, passage: &Passage, folder: &mut Folder) {
        let used_again = |uses: u32| (uses + 1).min(MOST_USES);
        for line in passage.lines() {
            folder.words(line, &mut |word| self.weigh(word, number, used_again));
        }
        for title in [passage.page, passage.title] {
            folder.words(title, &mut |word| self.weigh(word, number, |weight| weight));
        }
        passage.terms.iter().for_each(|[_, name, _]| self.add_heading(number, name, 0, folder));
        if !passage.is_untitled {
            let bonus = if passage.anchor.is_empty() { PAGE_TITLE_BONUS } else { 0 };
            self.add_heading(number, passage.title, bonus, folder);
        }
    }

    fn add_heading(&mut self, number: u32, heading: &str, bonus: u32, folder: &mut Folder) {
        let mut count = 0;
        folder.words(heading, &mut |_| count += 1);
        folder.words(heading, &mut |word| {
            let mut raise = |word: &str, least: u32| self.weigh(word, number, |weight| weight.max(least));
            raise(word, HEADING + HEADING_SHARED / count + bonus);
            // A query of one letter would need too much of the index, so headings are also filed by initial.
            if let Some(initial) = word.chars().next().filter(|&c| c.is_alphabetic() && !is_unspaced(c)) {
                raise(&word[..initial.len_utf8()], HEADING + HEADING_SHARED / count + bonus);
            }
        });
    }

    fn weigh(&mut self, word: &str, number: u32, change: impl Fn(u32) -> u32) {
        let fresh = self.words.len() as u32;
        let place = match word.len() {
            ..=16 => *self
                .short
                .entry(word.bytes().fold(0, |key, byte| key << 8 | u128::from(byte)))
                .or_insert(fresh),
            _ => *self.long.entry(word.into()).or_insert(fresh),
        };
        if place == fresh {
            self.words.push((word.into(), Vec::new()));
            self.latest.push(number * WEIGHTS + CONTEXT);
        }
        let latest = &mut self.latest[place as usize];
        if *latest / WEIGHTS != number {
            self.words[place as usize].1.push(std::mem::replace(latest, number * WEIGHTS + CONTEXT));
        }
        *latest = number * WEIGHTS + change(*latest % WEIGHTS);
    }
}
