//! For each word of the book, the passages that have it and how much it matters there.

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
struct Postings(HashMap<Box<str>, List>);

/// One word's passages by rising number, with its weight in each.
struct List {
    /// A word is weighed again and again while a passage is read, so the last is kept at hand.
    last: Posting,
    earlier: Vec<Posting>,
}

type Posting = (u32, u8);

/// Each word with its postings as `web/search/query.js` reads them, in the order in which JavaScript compares
/// the words. The passages come with their numbers, lowest first.
pub fn of(passages: &[(u32, &Passage)]) -> Vec<(String, String)> {
    let share = passages.len().div_ceil(rayon::current_num_threads()).max(1);
    let parts = passages.par_chunks(share).map(|passages| {
        let mut postings = Postings::default();
        passages.iter().for_each(|(number, passage)| postings.add_passage(*number, passage));
        postings
    });
    let parts: Vec<Postings> = parts.collect();
    let mut words: Vec<&str> = parts.iter().flat_map(|part| part.0.keys()).map(|word| &**word).collect();
    words.sort_by_cached_key(|word| word.encode_utf16().collect::<Vec<_>>());
    words.dedup();
    let spelled = |word| {
        spell(
            parts
                .iter()
                .filter_map(|part| part.0.get(word))
                .flat_map(|list| list.earlier.iter().chain([&list.last])),
        )
    };
    words.into_par_iter().map(|word| (word.into(), spelled(word))).collect()
}

impl Postings {
    fn add_passage(&mut self, number: u32, passage: &Passage) {
        for line in passage.lines() {
            fold::words(line, |word| self.weigh(word, number, |uses| (uses + 1).min(MOST_USES)));
        }
        for title in [passage.page, passage.title] {
            fold::words(title, |word| self.weigh(word, number, |weight| weight));
        }
        passage.terms.iter().for_each(|[_, name, _]| self.add_heading(name, number, 0));
        if !passage.is_untitled {
            self.add_heading(
                passage.title,
                number,
                if passage.anchor.is_empty() { PAGE_TITLE_BONUS } else { 0 },
            );
        }
    }

    fn add_heading(&mut self, heading: &str, number: u32, bonus: u8) {
        let mut count = 0_u8;
        fold::words(heading, |_| count = count.saturating_add(1));
        let least = HEADING + HEADING_SHARED / count.max(1) + bonus;
        fold::words(heading, |word| {
            self.weigh(word, number, |weight| weight.max(least));
            // A query of one letter would need too much of the index, so headings are also filed by initial.
            if let Some(initial) = word.chars().next().filter(|&c| c.is_alphabetic() && !fold::is_unspaced(c))
            {
                self.weigh(&word[..initial.len_utf8()], number, |weight| weight.max(least));
            }
        });
    }

    fn weigh(&mut self, word: &str, passage: u32, change: impl Fn(u8) -> u8) {
        match self.0.get_mut(word) {
            Some(List { last: (last, weight), .. }) if *last == passage => *weight = change(*weight),
            Some(list) => list.earlier.push(std::mem::replace(&mut list.last, (passage, change(CONTEXT)))),
            None => {
                _ = self.0.insert(word.into(), List { last: (passage, change(CONTEXT)), earlier: Vec::new() })
            }
        }
    }
}

fn spell<'a>(postings: impl Iterator<Item = &'a Posting>) -> String {
    fn spell_step(step: u32, out: &mut Vec<u8>) {
        if step >= BASE {
            spell_step(step / BASE, out);
        }
        out.push(DIGIT_ZERO + (step % BASE) as u8);
    }
    let (mut spelled, mut last) = (Vec::new(), 0);
    for &(passage, weight) in postings {
        spell_step(passage - std::mem::replace(&mut last, passage), &mut spelled);
        spelled.push(WEIGHT_ZERO + weight);
    }
    String::from_utf8(spelled).expect("digits and weights are ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn postings_are_spelled_as_steps_and_weights() {
        assert_eq!(spell([(0, 1), (31, 0), (63, 31), (63 + 1024, 7)].iter()), "(_G^)(})((e");
    }

    #[test]
    fn words_are_ordered_as_javascript_compares_them() {
        let passage = Passage { text: "\u{fe73} ab 𐐨 ж b a".into(), ..Passage::default() };
        let words: Vec<_> = of(&[(0, &passage)]).into_iter().map(|(word, _)| word).collect();
        assert_eq!(words, ["a", "ab", "b", "ж", "𐐨", "\u{fe73}"]);
    }
}
