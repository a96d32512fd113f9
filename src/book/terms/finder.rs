//! Finds any of many terms in text, as whole words and in any case.

use std::cmp::Reverse;
use std::ops::Range;

use aho_corasick::AhoCorasick;

use crate::base::fold::{is_in_word, is_unspaced};

pub struct Finder(AhoCorasick);

impl Finder {
    pub fn new<'a>(terms: impl Iterator<Item = &'a str>) -> Self {
        let terms = terms.map(|term| compared(term).map(|(_, c)| c).collect::<String>());
        Self(AhoCorasick::new(terms).expect("a book's files are too small to hold too many terms"))
    }

    /// Each term's number and place. Where several start together, the longest wins.
    pub fn find(&self, text: &str) -> Vec<(usize, Range<usize>)> {
        let folded: String = compared(text).map(|(_, c)| c).collect();
        let is_edge = |at: usize| !folded[..at].ends_with(runs_on) || !folded[at..].starts_with(runs_on);
        let whole =
            self.0.find_overlapping_iter(&folded).filter(|it| is_edge(it.start()) && is_edge(it.end()));
        let mut found: Vec<_> = whole.collect();
        if found.is_empty() {
            return Vec::new();
        }
        found.sort_by_key(|it| (it.start(), Reverse(it.end()), it.pattern()));
        found.dedup_by(|later, kept| later.start() < kept.end());
        let bytes = compared(text).flat_map(|(at, c)| std::iter::repeat_n(at, c.len_utf8()));
        let in_text: Vec<usize> = bytes.chain([text.len()]).collect();
        found.iter().map(|it| (it.pattern().as_usize(), in_text[it.start()]..in_text[it.end()])).collect()
    }
}

/// Whether the character is part of one word with a neighbour like it.
fn runs_on(c: char) -> bool {
    is_in_word(c) && !is_unspaced(c)
}

/// The characters as they are compared, each with its offset. A run of space is one.
fn compared(text: &str) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().filter_map(|(at, c)| match c {
        '’' => Some((at, '\'')),
        'ς' => Some((at, 'σ')),
        c if c.is_whitespace() => (!text[..at].ends_with(char::is_whitespace)).then_some((at, ' ')),
        c => Some((at, c.to_lowercase().next().unwrap_or(c))),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_whole_term_is_found() {
        let finder = Finder::new(["Hit", "Hit points", "amp", "Q&A", "疲労", "Rêve"].into_iter());
        let text = "White hits, HIT \npoints & a hit pointer: q&a, RÊVE, 重い疲労を";
        let found: Vec<_> = finder.find(text).into_iter().map(|(term, at)| (term, &text[at])).collect();
        assert_eq!(found, [(1, "HIT \npoints"), (0, "hit"), (3, "q&a"), (5, "RÊVE"), (4, "疲労")]);
    }
}
