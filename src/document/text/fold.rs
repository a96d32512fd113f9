//! Cuts text into the words that search compares. `static/fold.js` does the same to a query.

use compact_str::CompactString;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// In characters. The rest of a longer word is passed over.
const LONGEST: usize = 40;
/// In bytes. A short word has fewer.
const SHORT: usize = size_of::<u64>();
const EACH_BYTE: u64 = u64::MAX / 0xff;

/// Whether the character is of a script that puts no spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
        || matches!(c, '\u{3005}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c))
}

/// Reuses one buffer for every text.
#[derive(Default)]
pub struct Folder {
    /// The folded words, with zeros between them.
    spaced: Vec<u8>,
    /// Whether the last character was of an unspaced script.
    was_unspaced: bool,
}

/// A folded word. Most are short enough to be compared as one number.
#[derive(Clone, Copy)]
pub enum Word<'a> {
    /// Its bytes, lowest first, and then zeros.
    Short(u64),
    Long(&'a [u8]),
}

impl Word<'_> {
    pub fn text(self) -> CompactString {
        match self {
            Self::Short(bytes) => CompactString::from_utf8_lossy(
                &bytes.to_le_bytes()[..SHORT - bytes.leading_zeros() as usize / 8],
            ),
            Self::Long(bytes) => CompactString::from_utf8_lossy(bytes),
        }
    }

    pub fn of(letter: char) -> Self {
        let mut bytes = [0; SHORT];
        letter.encode_utf8(&mut bytes);
        Self::Short(u64::from_le_bytes(bytes))
    }
}

impl Folder {
    /// Gives each word in lower case and without accents. An unspaced script gives each
    /// character together with the next, and its last one alone.
    pub fn words<'a>(&mut self, texts: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = Word<'_>> {
        self.spaced.clear();
        texts.into_iter().for_each(|text| self.space(text));
        self.spaced.extend([0; SHORT + 1]);
        let mut rest = &self.spaced[..];
        std::iter::from_fn(
            #[inline(always)]
            move || {
                loop {
                    // Counting the zeros before a word spares a branch that no processor could foresee.
                    rest = &rest[u32::from_le_bytes(*rest.first_chunk()?).trailing_zeros() as usize / 8..];
                    let ahead = u64::from_le_bytes(*rest.first_chunk()?);
                    // The lowest bit that is set here is in the first byte that is zero.
                    let zeros = ahead.wrapping_sub(EACH_BYTE) & !ahead & (EACH_BYTE << 7);
                    let (length, word) = match zeros.trailing_zeros() as usize / 8 {
                        SHORT => {
                            let length = memchr::memchr(0, rest)?;
                            (length, Word::Long(cut_short(&rest[..length])))
                        }
                        length => (length, Word::Short(ahead & (zeros ^ (zeros - 1)))),
                    };
                    rest = &rest[length + 1..];
                    if length > 0 {
                        return Some(word);
                    }
                }
            },
        )
    }

    fn space(&mut self, mut text: &str) {
        while !text.is_empty() {
            let (ascii, others) = text.split_at(encoding_rs::Encoding::ascii_valid_up_to(text.as_bytes()));
            if !ascii.is_empty() && std::mem::take(&mut self.was_unspaced) {
                self.spaced.push(0);
            }
            let fold_ascii = |byte: u8| u8::from(byte.is_ascii_alphanumeric()) * (byte | 0x20);
            self.spaced.extend(ascii.bytes().map(fold_ascii));
            let others = &others[..others.bytes().position(|byte| byte.is_ascii()).unwrap_or(others.len())];
            others.chars().for_each(|c| match c {
                // These are most of what is not ASCII in an English book, and need no looking up.
                '·' | '–' | '—' | '‘'..='”' => self.push(' '),
                c => fold(c, |c| self.push(c)),
            });
            text = &text[ascii.len() + others.len()..];
        }
        self.was_unspaced = false;
        self.spaced.push(0);
    }

    fn push(&mut self, c: char) {
        let (mut buffer, is_in_word) = ([0; 4], is_in_word(c));
        let letter = if is_in_word { c.encode_utf8(&mut buffer).as_bytes() } else { &[0] };
        let is_unspaced = is_in_word && is_unspaced(c);
        if self.was_unspaced && is_unspaced {
            self.spaced.extend(letter);
        }
        if std::mem::replace(&mut self.was_unspaced, is_unspaced) || is_unspaced {
            self.spaced.push(0);
        }
        self.spaced.extend(letter);
    }
}

fn cut_short(word: &[u8]) -> &[u8] {
    let end = || str::from_utf8(word).ok()?.char_indices().nth(LONGEST).map(|(end, _)| end);
    (word.len() > LONGEST).then(end).flatten().map_or(word, |end| &word[..end])
}

/// The text in lower case and without accents, for putting in order.
pub fn folded(text: &str) -> String {
    let mut folded = String::new();
    text.chars().for_each(|c| fold(c, |c| folded.push(c)));
    folded
}

fn fold(c: char, mut push: impl FnMut(char)) {
    decompose_compatible(c, |part| {
        for c in part.to_lowercase() {
            match c {
                // Accents, Hebrew and Arabic vowel points, and what is never seen.
                '\u{300}'..='\u{36f}'
                | '\u{591}'..='\u{5bd}'
                | '\u{5c1}'..='\u{5c2}'
                | '\u{64b}'..='\u{65f}' => {}
                '\u{ad}' | '\u{200c}'..='\u{200d}' | '\u{fe00}'..='\u{fe0f}' => {}
                'ß' => "ss".chars().for_each(&mut push),
                'æ' => "ae".chars().for_each(&mut push),
                'œ' => "oe".chars().for_each(&mut push),
                'þ' => "th".chars().for_each(&mut push),
                'đ' | 'ð' => push('d'),
                'ı' => push('i'),
                'ł' => push('l'),
                'ø' => push('o'),
                'ς' => push('σ'),
                // Katakana become hiragana.
                'ァ'..='ヶ' => push(char::from_u32(u32::from(c) - 0x60).unwrap_or(c)),
                c => push(c),
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> String {
        Folder::default().words([text]).map(Word::text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn case_accents_and_width_make_no_difference() {
        assert_eq!(words("Éibhe's  re\u{302}ve, 2D6 Straße ｄ２０ Ёж"), "eibhe s reve 2d6 strasse d20 еж");
    }

    #[test]
    fn a_word_of_any_length_is_kept_up_to_the_longest() {
        for (letter, length) in ["a", "ж"].into_iter().flat_map(|letter| (1..50).map(move |n| (letter, n))) {
            let (typed, kept) = (letter.repeat(length), letter.repeat(length.min(LONGEST)));
            assert_eq!(words(&format!("{typed}, {typed}")), format!("{kept} {kept}"));
        }
    }

    #[test]
    fn unspaced_scripts_are_cut_into_pairs() {
        assert_eq!(words("HP回復する。剣 ナイフd6"), "hp 回復 復す する る 剣 ない いふ ふ d6");
    }
}
