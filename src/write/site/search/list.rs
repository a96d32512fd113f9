//! A word's postings, spelled as `static/query.js` reads them.
//!
//! Each posting is the step from the passage before it, in base 32 with the highest digit first,
//! and then a weight. Digits and weights are two runs of characters that a script's string need not escape.

const BASE: u32 = 32;
const DIGIT_ZERO: u8 = b'(';
const WEIGHT_ZERO: u8 = b'^';

/// Postings with rising passage numbers.
#[derive(Default)]
pub struct List {
    first: u32,
    last: u32,
    /// All but the first step, which depends on the list that this one follows.
    spelled: Vec<u8>,
}

impl List {
    /// `weight` is less than 32.
    #[inline]
    pub fn push(&mut self, passage: u32, weight: u8) {
        if self.spelled.is_empty() {
            self.first = passage;
        } else {
            spell_step(passage - self.last, &mut self.spelled);
        }
        self.spelled.push(WEIGHT_ZERO + weight);
        self.last = passage;
    }

    /// In bytes, nearly.
    pub fn size(&self) -> usize {
        self.spelled.len()
    }

    /// Adds a list whose passages all come after this one's. Neither may be empty.
    pub fn append(&mut self, later: &Self) {
        spell_step(later.first - self.last, &mut self.spelled);
        self.spelled.extend(&later.spelled);
        self.last = later.last;
    }

    pub fn spell(&self, out: &mut Vec<u8>) {
        spell_step(self.first, out);
        out.extend(&self.spelled);
    }
}

#[inline]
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
    fn a_list_is_spelled_the_same_wherever_it_was_joined() {
        let postings = [(0, 1), (31, 0), (63, 31), (63 + 1024, 7)];
        let list_of = |postings: &[(u32, u8)]| {
            let mut list = List::default();
            postings.iter().for_each(|&(passage, weight)| list.push(passage, weight));
            list
        };
        for cut in 1..postings.len() {
            let (mut list, mut spelled) = (list_of(&postings[..cut]), Vec::new());
            list.append(&list_of(&postings[cut..]));
            list.spell(&mut spelled);
            assert_eq!(str::from_utf8(&spelled), Ok("(_G^)(})((e"));
        }
    }
}
