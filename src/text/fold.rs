//! Cuts text into the words that search compares. `static/fold.js` does the same to a query.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// In characters. The rest of a longer word is passed over.
const LONGEST: usize = 40;

/// Whether the character is of a script that puts no spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
        || matches!(c, '\u{3005}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c))
}

/// Reuses one buffer for every word.
#[derive(Default)]
pub struct Folder {
    word: String,
    length: usize,
    /// The character before this one, if that was of an unspaced script.
    unspaced: Option<char>,
}

impl Folder {
    /// Gives each word in lower case and without accents. An unspaced script gives each
    /// character together with the next, and its last one alone.
    pub fn words(&mut self, text: &str, found: &mut impl FnMut(&str)) {
        let bytes = text.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            // Most words are folded as they stand.
            if self.length == 0 {
                let is_plain = |byte: &&u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
                let end = at + bytes[at..].iter().take(LONGEST).take_while(is_plain).count();
                if bytes.get(end).is_some_and(|next| next.is_ascii() && !next.is_ascii_alphanumeric()) {
                    if end > at {
                        found(&text[at..end]);
                    }
                    at = end + 1;
                    continue;
                }
            }
            for c in text[at..].chars() {
                at += c.len_utf8();
                match c.is_ascii() {
                    true => self.push(c.to_ascii_lowercase(), found),
                    false => fold(c, |c| self.push(c, found)),
                }
                if self.length == 0 {
                    break;
                }
            }
        }
        self.push(' ', found);
    }

    fn push(&mut self, c: char, found: &mut impl FnMut(&str)) {
        let is_letter = is_in_word(c);
        let unspaced = Some(c).filter(|&c| is_letter && is_unspaced(c));
        if self.length > 0 && (!is_letter || unspaced.is_some() || self.unspaced.is_some()) {
            self.word.extend(self.unspaced.and(unspaced));
            found(&self.word);
            self.word.clear();
            self.length = 0;
        }
        if is_letter && self.length < LONGEST {
            self.word.push(c);
            self.length += 1;
        }
        self.unspaced = unspaced;
    }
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
        let mut words = Vec::new();
        Folder::default().words(text, &mut |word| words.push(word.to_owned()));
        words.join(" ")
    }

    #[test]
    fn case_accents_and_width_make_no_difference() {
        assert_eq!(words("Éibhe's  re\u{302}ve, 2D6 Straße ｄ２０ Ёж"), "eibhe s reve 2d6 strasse d20 еж");
    }

    #[test]
    fn unspaced_scripts_are_cut_into_pairs() {
        assert_eq!(words("HP回復する。剣 ナイフd6"), "hp 回復 復す する る 剣 ない いふ ふ d6");
    }
}
