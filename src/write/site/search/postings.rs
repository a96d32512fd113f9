//! For each word of the book, the passages that have it and how much it matters there.

use std::cmp::Ordering;

use compact_str::CompactString;
use foldhash::HashMap;
use rayon::prelude::*;

use super::list::List;
use super::passages::Passage;
use crate::document::text::fold::{Folder, Word, is_unspaced};

/// A word of the page's title helps to find a section, but does not find it alone.
const CONTEXT: u8 = 0;
/// In running text a word weighs as much as it is used, up to this.
const MOST_USES: u8 = 7;
/// A word in a heading weighs this, and its share of `HEADING_SHARED`.
const HEADING: u8 = 14;
const HEADING_SHARED: u8 = 12;
const PAGE_TITLE_BONUS: u8 = 4;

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
    lists: Vec<List>,
    /// For each word, one more than its weight in the passage that is being read, or 0 if it is not there.
    marks: Vec<u8>,
    /// The number of each word that is marked.
    met: Vec<u32>,
}

/// A word, and its postings.
pub type Filed = (CompactString, List);

/// The words of one part of the passages for each core, in order. The passages come with their numbers, lowest first.
pub fn gather(passages: &[(u32, &Passage)]) -> Vec<Vec<Filed>> {
    let share = passages.len().div_ceil(rayon::current_num_threads()).max(1);
    let parts = passages.par_chunks(share).map(|passages| {
        let (mut postings, mut folder) = (Postings::default(), Folder::default());
        passages.iter().for_each(|(number, passage)| postings.add_passage(*number, passage, &mut folder));
        let mut words: Vec<_> = postings.vocabulary.words.into_iter().zip(postings.lists).collect();
        words.sort_unstable_by(|(a, _), (b, _)| in_javascript_order(a, b));
        words
    });
    parts.collect()
}

pub fn merge(parts: Vec<Vec<Filed>>) -> Vec<Filed> {
    let mut words: Vec<_> = parts.into_iter().flatten().collect();
    words.sort_by(|(a, _), (b, _)| in_javascript_order(a, b));
    words.dedup_by(|later, first| {
        let is_same = later.0 == first.0;
        if is_same {
            first.1.append(&later.1);
        }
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

impl Postings {
    fn add_passage(&mut self, number: u32, passage: &Passage, folder: &mut Folder) {
        self.weigh(folder.words(passage.lines()), |uses| (uses + 1).min(MOST_USES));
        self.weigh(folder.words([passage.page, passage.title]), |weight| weight);
        passage.terms.iter().for_each(|[_, name, _]| self.add_heading(name, 0, folder));
        if !passage.is_untitled {
            let bonus = if passage.anchor.is_empty() { PAGE_TITLE_BONUS } else { 0 };
            self.add_heading(passage.title, bonus, folder);
        }
        for word in self.met.drain(..) {
            self.lists[word as usize].push(number, std::mem::take(&mut self.marks[word as usize]) - 1);
        }
    }

    fn add_heading(&mut self, heading: &str, bonus: u8, folder: &mut Folder) {
        let words: Vec<Word> = folder.words([heading]).collect();
        let least = HEADING + HEADING_SHARED / u8::try_from(words.len().max(1)).unwrap_or(u8::MAX) + bonus;
        // A query of one letter would need too much of the index, so headings are also filed by initial.
        let initials = words.iter().filter_map(|word| word.text().chars().next());
        let initials = initials.filter(|&c| c.is_alphabetic() && !is_unspaced(c)).map(Word::of);
        self.weigh(words.iter().copied().chain(initials), |weight| weight.max(least));
    }

    fn weigh<'a>(&mut self, words: impl Iterator<Item = Word<'a>>, change: impl Fn(u8) -> u8) {
        let first = self.met.len();
        self.met.extend(words.map(|word| self.vocabulary.number(word)));
        self.lists.resize_with(self.vocabulary.words.len(), List::default);
        self.marks.resize(self.vocabulary.words.len(), 0);
        // Whether a word is a repeat is a toss-up, so no branch here depends on that.
        let (met, marks, mut distinct) = (&mut self.met[..], &mut self.marks[..], first);
        for at in first..met.len() {
            let mark = &mut marks[met[at] as usize];
            met[distinct] = met[at];
            distinct += usize::from(*mark == 0);
            *mark = change((*mark).max(CONTEXT + 1) - 1) + 1;
        }
        self.met.truncate(distinct);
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
