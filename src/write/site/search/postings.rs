//! For each word of the book, the passages that have it and how much it matters there.

use compact_str::CompactString;
use foldhash::HashMap;
use rayon::prelude::*;

use super::passages::Passage;
use crate::base::fold;

/// A word of the page's title helps to find a section, but does not find it alone.
const CONTEXT: u8 = 0;
/// In running text a word weighs as much as it is used, up to this.
const MOST_USES: u8 = 7;
/// A word in a heading weighs this, and its share of `HEADING_SHARED`.
const HEADING: u8 = 14;
const HEADING_SHARED: u8 = 12;
const PAGE_TITLE_BONUS: u8 = 4;

/// Each posting is spelled as the step from the passage before it, in base 32 with the highest digit first, and
/// then a weight. Digits and weights are two runs of characters that a script's string need not escape.
const BASE: u32 = 32;
const DIGIT_ZERO: u8 = b'(';
const WEIGHT_ZERO: u8 = b'^';

#[derive(Default)]
struct Postings {
    /// Words are numbered as they are first met.
    numbers: HashMap<CompactString, usize>,
    lists: Vec<List>,
    /// Each word's weight in the passage that is being read, and the words that have one.
    weights: Vec<Option<u8>>,
    weighed: Vec<usize>,
}

/// One word's postings, spelled as they come because that takes a quarter of the memory.
#[derive(Default)]
struct List {
    first: u32,
    last: u32,
    /// All but the first step, which depends on the list that this one will follow.
    spelled: Vec<u8>,
}

/// Each word with its postings as `web/search/query.js` reads them, in the order in which JavaScript compares
/// the words. The passages come with their numbers, lowest first.
pub fn of(passages: &[(u32, &Passage)]) -> Vec<(CompactString, String)> {
    let share = passages.len().div_ceil(rayon::current_num_threads()).max(1);
    let parts = passages.par_chunks(share).map(|passages| {
        let mut postings = Postings::default();
        passages.iter().for_each(|(number, passage)| postings.add_passage(*number, passage));
        postings
    });
    let parts: Vec<Postings> = parts.collect();
    let mut words: Vec<&CompactString> = parts.iter().flat_map(|part| part.numbers.keys()).collect();
    words.sort_by_cached_key(|word| word.encode_utf16().collect::<Vec<_>>());
    words.dedup();
    let lists = |word| parts.iter().filter_map(move |part| Some(&part.lists[*part.numbers.get(word)?]));
    words.into_iter().map(|word| (word.clone(), joined(lists(word)))).collect()
}

impl Postings {
    fn add_passage(&mut self, number: u32, passage: &Passage) {
        for line in passage.lines() {
            fold::words(line, |word| self.weigh(word, |uses| (uses + 1).min(MOST_USES)));
        }
        for title in [passage.page, passage.title] {
            fold::words(title, |word| self.weigh(word, |weight| weight));
        }
        passage.terms.iter().for_each(|[_, name, _]| self.add_heading(name, 0));
        if !passage.is_untitled {
            self.add_heading(passage.title, if passage.anchor.is_empty() { PAGE_TITLE_BONUS } else { 0 });
        }
        for word in self.weighed.drain(..) {
            self.lists[word].push(number, self.weights[word].take().unwrap_or(CONTEXT));
        }
    }

    fn add_heading(&mut self, heading: &str, bonus: u8) {
        let mut count = 0_u8;
        fold::words(heading, |_| count = count.saturating_add(1));
        let least = HEADING + HEADING_SHARED / count.max(1) + bonus;
        fold::words(heading, |word| {
            self.weigh(word, |weight| weight.max(least));
            // A query of one letter would need too much of the index, so headings are also filed by initial.
            if let Some(initial) = word.chars().next().filter(|&c| c.is_alphabetic() && !fold::is_unspaced(c))
            {
                self.weigh(&word[..initial.len_utf8()], |weight| weight.max(least));
            }
        });
    }

    fn weigh(&mut self, word: &str, change: impl Fn(u8) -> u8) {
        let word = self.numbers.get(word).copied().unwrap_or_else(|| {
            self.numbers.insert(word.into(), self.lists.len());
            self.lists.push(List::default());
            self.weights.push(None);
            self.lists.len() - 1
        });
        let before = self.weights[word];
        self.weighed.extend(before.is_none().then_some(word));
        self.weights[word] = Some(change(before.unwrap_or(CONTEXT)));
    }
}

impl List {
    fn push(&mut self, passage: u32, weight: u8) {
        match self.spelled.is_empty() {
            true => self.first = passage,
            false => spell_step(passage - self.last, &mut self.spelled),
        }
        self.spelled.push(WEIGHT_ZERO + weight);
        self.last = passage;
    }
}

fn joined<'a>(lists: impl Iterator<Item = &'a List>) -> String {
    let (mut spelled, mut last) = (Vec::new(), 0);
    for list in lists {
        spell_step(list.first - std::mem::replace(&mut last, list.last), &mut spelled);
        spelled.extend(&list.spelled);
    }
    String::from_utf8(spelled).expect("digits and weights are ASCII")
}

fn spell_step(step: u32, out: &mut Vec<u8>) {
    if step >= BASE {
        spell_step(step / BASE, out);
    }
    out.push(DIGIT_ZERO + (step % BASE) as u8);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn postings_are_spelled_the_same_wherever_they_were_joined() {
        let postings = [(0, 1), (31, 0), (63, 31), (63 + 1024, 7)];
        for cut in 1..postings.len() {
            let mut lists = [List::default(), List::default()];
            (0..)
                .zip(postings)
                .for_each(|(at, (passage, weight))| lists[usize::from(at >= cut)].push(passage, weight));
            assert_eq!(joined(lists.iter()), "(_G^)(})((e");
        }
    }

    #[test]
    fn words_are_ordered_as_javascript_compares_them() {
        let passage = Passage { text: "\u{fe73} ab 𐐨 ж b a".into(), ..Passage::default() };
        let words: Vec<_> = of(&[(0, &passage)]).into_iter().map(|(word, _)| word).collect();
        assert_eq!(words, ["a", "ab", "b", "ж", "𐐨", "\u{fe73}"]);
    }
}
