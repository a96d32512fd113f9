//! For each word of the book, the passages that have it and how much it matters there.

use std::cmp::Ordering;

use compact_str::CompactString;
use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Serialize, Serializer};
use smallvec::{SmallVec, smallvec};

use super::passages::Passage;
use crate::text::fold::{Folder, Word, is_unspaced};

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

/// Numbers words in the order in which they are first met.
#[derive(Default)]
struct Vocabulary {
    short: HashMap<u64, u32>,
    long: HashMap<Box<[u8]>, u32>,
    words: Vec<CompactString>,
}

#[derive(Default)]
struct Postings {
    vocabulary: Vocabulary,
    /// By the words' numbers, as `marks` is.
    lists: Vec<Vec<u32>>,
    /// For each word, one more than its weight in the passage that is being read, or 0 if it is not there.
    marks: Vec<u8>,
    /// The number of each word of that passage, repeats and all, with room for its mark.
    met: Vec<(u32, u8)>,
}

/// The words of some of the passages, in order, each with its postings.
pub struct Part(Vec<(CompactString, Vec<u32>)>);

/// A word, with the postings of each part that has it.
pub struct Filed<'a> {
    pub text: &'a str,
    lists: SmallVec<[&'a [u32]; 2]>,
}

/// The passages come with their numbers, lowest first.
pub fn gather(passages: &[(u32, &Passage)]) -> Vec<Part> {
    let share = passages.len().div_ceil(rayon::current_num_threads()).max(1);
    let parts = passages.par_chunks(share).map(|passages| {
        let (mut postings, mut folder) = (Postings::default(), Folder::default());
        passages.iter().for_each(|(number, passage)| postings.add_passage(*number, passage, &mut folder));
        let mut words: Vec<_> = postings.vocabulary.words.into_iter().zip(postings.lists).collect();
        words.sort_unstable_by(|(a, _), (b, _)| in_javascript_order(a, b));
        Part(words)
    });
    parts.collect()
}

pub fn merge(parts: &[Part]) -> Vec<Filed<'_>> {
    let words = parts.iter().flat_map(|part| &part.0);
    let mut words: Vec<_> = words.map(|(text, list)| Filed { text, lists: smallvec![&list[..]] }).collect();
    words.sort_by(|a, b| in_javascript_order(a.text, b.text));
    words.dedup_by(|later, first| {
        let is_same = later.text == first.text;
        first.lists.extend(is_same.then_some(later.lists[0]));
        is_same
    });
    words
}

/// JavaScript compares UTF-16, which differs from UTF-8 only past ASCII.
fn in_javascript_order(a: &str, b: &str) -> Ordering {
    match a.bytes().zip(b.bytes()).find(|(a, b)| a != b) {
        Some((0x80.., 0x80..)) => a.encode_utf16().cmp(b.encode_utf16()),
        Some((a, b)) => a.cmp(&b),
        None => a.len().cmp(&b.len()),
    }
}

impl Filed<'_> {
    pub fn count(&self) -> usize {
        self.lists.iter().map(|list| list.len()).sum()
    }
}

/// The word, and the differences between its postings.
impl Serialize for Filed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut differences = self.lists.concat();
        (1..differences.len()).rev().for_each(|at| differences[at] -= differences[at - 1]);
        (self.text, differences).serialize(serializer)
    }
}

impl Postings {
    fn add_passage(&mut self, number: u32, passage: &Passage, folder: &mut Folder) {
        self.weigh(folder.words(passage.lines()), |uses| (uses + 1).min(MOST_USES));
        self.weigh(folder.words([passage.page, passage.title]), |weight| weight);
        passage.terms.iter().for_each(|[_, name, _]| self.add_heading(name, 0, folder));
        if !passage.is_untitled {
            let bonus = if passage.anchor.is_empty() { PAGE_TITLE_BONUS } else { 0 };
            self.add_heading(passage.title, bonus, folder);
        }
        // Whether a word is a repeat is a toss-up, so no branch here depends on that.
        let (met, marks, mut distinct) = (&mut self.met[..], &mut self.marks[..], 0);
        for at in 0..met.len() {
            let word = met[at].0;
            let mark = std::mem::take(&mut marks[word as usize]);
            met[distinct] = (word, mark);
            distinct += usize::from(mark > 0);
        }
        for &(word, mark) in &met[..distinct] {
            self.lists[word as usize].push(number * WEIGHTS + u32::from(mark) - 1);
        }
        self.met.clear();
    }

    fn add_heading(&mut self, heading: &str, bonus: u32, folder: &mut Folder) {
        let words: Vec<Word> = folder.words([heading]).collect();
        let least = HEADING + HEADING_SHARED / words.len().max(1) as u32 + bonus;
        // A query of one letter would need too much of the index, so headings are also filed by initial.
        let initials = words.iter().filter_map(|word| word.text().chars().next());
        let initials = initials.filter(|&c| c.is_alphabetic() && !is_unspaced(c)).map(Word::of);
        self.weigh(words.iter().copied().chain(initials), |weight| weight.max(least));
    }

    fn weigh<'a>(&mut self, words: impl Iterator<Item = Word<'a>>, change: impl Fn(u32) -> u32) {
        let first = self.met.len();
        self.met.extend(words.map(|word| (self.vocabulary.number(word), 0)));
        self.lists.resize_with(self.vocabulary.words.len(), Vec::new);
        self.marks.resize(self.vocabulary.words.len(), 0);
        for &(word, _) in &self.met[first..] {
            let mark = &mut self.marks[word as usize];
            *mark = change(u32::from(*mark).max(CONTEXT + 1) - 1) as u8 + 1;
        }
    }
}

impl Vocabulary {
    #[inline(always)]
    fn number(&mut self, word: Word) -> u32 {
        let known = match word {
            Word::Short(bytes) => self.short.get(&bytes),
            Word::Long(text) => self.long.get(text),
        };
        known.copied().unwrap_or_else(|| self.learn(word))
    }

    #[cold]
    fn learn(&mut self, word: Word) -> u32 {
        let number = self.words.len() as u32;
        match word {
            Word::Short(bytes) => self.short.insert(bytes, number),
            Word::Long(text) => self.long.insert(text.into(), number),
        };
        self.words.push(word.text());
        number
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_ordered_as_javascript_compares_them() {
        let mut words = ["\u{fb50}", "ab", "𠮟", "ж", "b", "a", "é"];
        words.sort_by(|a, b| super::in_javascript_order(a, b));
        assert_eq!(words, ["a", "ab", "b", "é", "ж", "𠮟", "\u{fb50}"]);
    }
}
