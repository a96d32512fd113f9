//! Cuts text into the words that search compares. `web/search/fold.js` does the same to a query.

use std::ops::Range;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// In characters. The rest of a longer word is passed over.
const LONGEST: usize = 40;

/// For each byte, whether it is ASCII and no letter or digit. Every byte of a book is looked up here.
const CUTS: [bool; 256] = {
    let (mut cuts, mut byte) = ([false; 256], 0_u8);
    while byte.is_ascii() {
        cuts[byte as usize] = !byte.is_ascii_alphanumeric();
        byte += 1;
    }
    cuts
};

/// Whether the character is of a script that puts no spaces between words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
        || matches!(c, '\u{3005}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}')
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c))
}

/// Gives each word in lower case and without accents. An unspaced script gives each character together
/// with the next, and its last one alone. With each comes the run of the text that it was cut from.
pub fn words(text: &str, mut take: impl FnMut(&str, Range<usize>)) {
    let mut take = |word: &str, run| match word.len() {
        0 => {}
        1..=LONGEST => take(word, run),
        _ => take(word.char_indices().nth(LONGEST).map_or(word, |(end, _)| &word[..end]), run),
    };
    // Cutting at ASCII's spaces and punctuation leaves few pieces that need Unicode's tables.
    let text = text.to_ascii_lowercase();
    let (mut start, mut bits) = (0, 0_u8);
    for (at, byte) in text.bytes().chain([b' ']).enumerate() {
        if !CUTS[usize::from(byte)] {
            bits |= byte;
            continue;
        }
        match &text[start..at] {
            piece if bits.is_ascii() => take(piece, start..at),
            "·" | "–" | "—" => {}
            piece => cut(&folded(piece), &mut |word| take(word, start..at)),
        }
        (start, bits) = (at + 1, 0);
    }
}

/// The runs of words with hyphens between, such as "hand-to-hand" or "jack-o'-lantern", but not ranges of numbers.
pub fn compounds(text: &str) -> impl Iterator<Item = &str> {
    let is_inside = |c: char| c == '-' || (is_in_word(c) && !is_unspaced(c));
    let mut end = 0;
    memchr::memchr_iter(b'-', text.as_bytes()).filter_map(move |hyphen| {
        if hyphen < end {
            return None;
        }
        let start = text[..hyphen].trim_end_matches(is_inside).len();
        let mut rest = text[hyphen..].trim_start_matches(is_inside);
        while let Some(more) = rest.strip_prefix(['\'', '’']).filter(|more| more.starts_with('-')) {
            rest = more.trim_start_matches(is_inside);
        }
        end = text.len() - rest.len();
        Some(&text[start..end]).filter(|run| run.starts_with(char::is_alphabetic) && run.len() <= 2 * LONGEST)
    })
}

fn cut(folded: &str, take: &mut impl FnMut(&str)) {
    let (mut start, mut was_unspaced) = (0, false);
    for (at, c) in folded.char_indices() {
        let (is_in_word, end) = (is_in_word(c), at + c.len_utf8());
        let is_unspaced = is_in_word && is_unspaced(c);
        if !is_in_word || is_unspaced || was_unspaced {
            take(&folded[start..if is_unspaced && was_unspaced { end } else { at }]);
            start = if is_in_word { at } else { end };
        }
        was_unspaced = is_unspaced;
    }
    take(&folded[start..]);
}

/// The text in lower case and without accents.
pub fn folded(text: &str) -> String {
    let mut folded = String::new();
    for c in text.chars() {
        decompose_compatible(c, |part| part.to_lowercase().for_each(|c| push_plain(c, &mut folded)));
    }
    folded
}

fn push_plain(c: char, folded: &mut String) {
    match c {
        // Accents, Hebrew and Arabic vowel points, and what is never seen.
        '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5c1}'..='\u{5c2}' | '\u{64b}'..='\u{65f}' => {}
        '\u{ad}' | '\u{200c}'..='\u{200d}' | '\u{fe00}'..='\u{fe0f}' => {}
        'ß' => folded.push_str("ss"),
        'æ' => folded.push_str("ae"),
        'œ' => folded.push_str("oe"),
        'þ' => folded.push_str("th"),
        'đ' | 'ð' => folded.push('d'),
        'ı' => folded.push('i'),
        'ł' => folded.push('l'),
        'ø' => folded.push('o'),
        'ς' => folded.push('σ'),
        // Katakana become hiragana.
        'ァ'..='ヶ' => folded.push(char::from_u32(u32::from(c) - 0x60).unwrap_or(c)),
        c => folded.push(c),
    }
}

#[cfg(test)]
mod tests {
    use super::LONGEST;

    fn words(text: &str) -> String {
        let mut words = Vec::new();
        super::words(text, |word, _| words.push(word.to_owned()));
        words.join(" ")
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
