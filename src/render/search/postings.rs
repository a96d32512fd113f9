//! For each word of the book, the passages that have it and how much it matters there.

use foldhash::HashMap;
use rayon::prelude::*;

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

#[derive(Default)]
struct Postings {
    /// Each word's place in `words`.
    short: HashMap<u128, u32>,
    long: HashMap<Box<str>, u32>,
    words: Vec<(Box<str>, Vec<u32>)>,
    /// For each word, one more than its weight in the passage that is being read, or 0 if it is not there.
    marks: Vec<u8>,
    /// The places of the words that are marked.
    marked: Vec<u32>,
}

/// Every word with its postings, in the order in which JavaScript compares text.
/// The passages come with their numbers, lowest first.
pub fn gather(passages: &[(u32, &Passage)]) -> Vec<(Box<str>, Vec<u32>)> {
    let share = passages.len().div_ceil(rayon::current_num_threads()).max(1);
    let parts = passages.par_chunks(share).map(|passages| {
        let (mut postings, mut folder) = (Postings::default(), Folder::default());
        passages.iter().for_each(|(number, passage)| postings.add_passage(*number, passage, &mut folder));
        postings.words.into_iter().collect::<HashMap<_, _>>()
    });
    let whole = parts.reduce_with(|mut earlier, later| {
        later.into_iter().for_each(|(word, postings)| earlier.entry(word).or_default().extend(postings));
        earlier
    });
    let mut words: Vec<_> = whole.unwrap_or_default().into_iter().collect();
    words.par_sort_by_cached_key(|(word, _)| word.encode_utf16().collect::<Vec<_>>());
    words
}

impl Postings {
    fn add_passage(&mut self, number: u32, passage: &Passage, folder: &mut Folder) {
        for line in passage.lines() {
            folder.words(line).for_each(|word| self.weigh(word, |uses| (uses + 1).min(MOST_USES)));
        }
        for title in [passage.page, passage.title] {
            folder.words(title).for_each(|word| self.weigh(word, |weight| weight));
        }
        passage.terms.iter().for_each(|[_, name, _]| self.add_heading(name, 0, folder));
        if !passage.is_untitled {
            let bonus = if passage.anchor.is_empty() { PAGE_TITLE_BONUS } else { 0 };
            self.add_heading(passage.title, bonus, folder);
        }
        for place in self.marked.drain(..) {
            let weight = u32::from(std::mem::take(&mut self.marks[place as usize])) - 1;
            self.words[place as usize].1.push(number * WEIGHTS + weight);
        }
    }

    fn add_heading(&mut self, heading: &str, bonus: u32, folder: &mut Folder) {
        let words: Vec<Word> = folder.words(heading).collect();
        for &word in &words {
            let least = HEADING + HEADING_SHARED / words.len() as u32 + bonus;
            // A query of one letter would need too much of the index, so headings are also filed by initial.
            let initial = word.text().chars().next().filter(|&c| c.is_alphabetic() && !is_unspaced(c));
            for word in [word].into_iter().chain(initial.map(Word::of)) {
                self.weigh(word, |weight| weight.max(least));
            }
        }
    }

    /// Whether a word has been seen in a passage is a toss-up, so no branch here depends on that.
    #[inline]
    fn weigh(&mut self, word: Word, change: impl Fn(u32) -> u32) {
        let known = match word {
            Word::Short(bytes) => self.short.get(&bytes),
            Word::Long(text) => self.long.get(text),
        };
        let place = known.copied().unwrap_or_else(|| self.learn(word));
        let mark = &mut self.marks[place as usize];
        self.marked.push(place);
        self.marked.truncate(self.marked.len() - usize::from(*mark > 0));
        *mark = change(u32::from(*mark).max(CONTEXT + 1) - 1) as u8 + 1;
    }

    #[cold]
    fn learn(&mut self, word: Word) -> u32 {
        let place = self.words.len() as u32;
        match word {
            Word::Short(bytes) => self.short.insert(bytes, place),
            Word::Long(text) => self.long.insert(text.into(), place),
        };
        self.words.push((word.text().into(), Vec::new()));
        self.marks.push(0);
        place
    }
}
