//! Finds any of many terms in escaped text, as whole words and in any case.

use std::ops::Range;

use foldhash::HashMap;

use crate::document::text::fold::{is_in_word, is_unspaced};
use crate::write::html;

/// A trie, whose root is node 0.
#[derive(Default)]
pub struct Finder {
    next: HashMap<(usize, char), usize>,
    /// The term that ends at each node.
    ends: HashMap<usize, usize>,
}

impl Finder {
    pub fn new<'a>(terms: impl Iterator<Item = &'a str>) -> Self {
        let mut finder = Self::default();
        for (number, term) in terms.enumerate() {
            let mut escaped = String::new();
            html::escape(term, &mut escaped);
            let end = escaped.chars().fold(0, |node, c| {
                let fresh = finder.next.len() + 1;
                *finder.next.entry((node, plain(c))).or_insert(fresh)
            });
            finder.ends.entry(end).or_insert(number);
        }
        finder
    }

    /// Each term's number and place. Where several start together, the longest wins.
    pub fn find<'a>(&'a self, html: &'a str) -> impl Iterator<Item = (usize, Range<usize>)> + 'a {
        let (mut before, mut taken) = (' ', 0);
        html.char_indices().filter_map(move |(start, c)| {
            let before = std::mem::replace(&mut before, c);
            // After `&` comes an entity's name.
            if start < taken || before == '&' || run_on(before, c) {
                return None;
            }
            let (term, length) = self.longest_at(&html[start..])?;
            taken = start + length;
            Some((term, start..taken))
        })
    }

    fn longest_at(&self, html: &str) -> Option<(usize, usize)> {
        let (mut node, mut longest) = (0, None);
        let mut chars = html.char_indices().peekable();
        while let Some((at, c)) = chars.next() {
            let Some(&next) = self.next.get(&(node, plain(c))) else { break };
            node = next;
            while c.is_whitespace() && chars.next_if(|(_, after)| after.is_whitespace()).is_some() {}
            let is_end = chars.peek().is_none_or(|&(_, after)| !run_on(c, after));
            if let Some(&term) = self.ends.get(&node).filter(|_| is_end) {
                longest = Some((term, at + c.len_utf8()));
            }
        }
        longest
    }
}

/// Whether two neighbouring characters are parts of one word.
fn run_on(a: char, b: char) -> bool {
    [a, b].into_iter().all(|c| is_in_word(c) && !is_unspaced(c))
}

fn plain(c: char) -> char {
    match c {
        '’' => '\'',
        'ς' => 'σ',
        c if c.is_whitespace() => ' ',
        c => c.to_lowercase().next().unwrap_or(c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_whole_term_is_found() {
        let finder = Finder::new(["Hit", "Hit points", "amp", "Q&A", "疲労", "Rêve"].into_iter());
        let text = "White hits, HIT \npoints &amp; a hit pointer: q&amp;a, RÊVE, 重い疲労を";
        let found: Vec<_> = finder.find(text).map(|(term, at)| (term, &text[at])).collect();
        assert_eq!(found, [(1, "HIT \npoints"), (0, "hit"), (3, "q&amp;a"), (5, "RÊVE"), (4, "疲労")]);
    }
}
