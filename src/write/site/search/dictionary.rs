//! All that a query can be looked up under: the book's words, their stems, and their other spellings.

use compact_str::CompactString;
use foldhash::HashMap;
use serde::Serialize;

use super::postings::{Shares, Word};
use super::stems::Stems;
use crate::base::fold;

/// A key, its postings if the book has that very word, and the book's other words that it stands for, with
/// spaces between. One of those with hyphens is a compound, whose key is its words joined up.
#[derive(Serialize)]
pub struct Entry(pub CompactString, pub String, pub String);

/// In the order in which JavaScript compares the keys.
pub fn of(shares: Shares, stems: Option<&Stems>) -> Vec<Entry> {
    let (words, compounds) = shares.join();
    let mut forms = HashMap::<CompactString, Vec<CompactString>>::default();
    let mut file = |key: String, form: &str| {
        if key != form && !key.is_empty() {
            forms.entry(key.into()).or_default().push(form.into());
        }
    };
    for Word { folded, typed, .. } in &words {
        let Some(stems) = stems else { break };
        file(stems.stem(folded, typed), folded);
        stems.counterpart(folded).into_iter().for_each(|counterpart| file(counterpart, folded));
    }
    for compound in compounds {
        let mut parts = Vec::new();
        fold::words(compound, |word, _| parts.push(word.to_owned()));
        file(parts.concat(), &parts.join("-"));
    }
    let listed = |mut forms: Vec<CompactString>| {
        forms.sort_unstable();
        forms.dedup();
        forms.join(" ")
    };
    let mut entries = Vec::with_capacity(words.len() + forms.len());
    for Word { folded, postings, .. } in words {
        let forms = forms.remove(&folded).map(listed).unwrap_or_default();
        entries.push(Entry(folded, postings, forms));
    }
    entries.extend(forms.into_iter().map(|(key, forms)| Entry(key, String::new(), listed(forms))));
    entries.sort_by_cached_key(|Entry(key, ..)| key.encode_utf16().collect::<Vec<_>>());
    entries
}

#[cfg(test)]
mod tests {
    use super::super::Passage;
    use super::*;
    use crate::book::Config;

    fn entries(text: &str, stems: Option<&Stems>) -> Vec<Entry> {
        of(Shares::of(&[(0, &Passage { text: text.into(), ..Passage::default() })]), stems)
    }

    #[test]
    fn keys_are_ordered_as_javascript_compares_them() {
        let keys = Vec::from_iter(entries("\u{fe73} ab 𐐨 ж b a", None).into_iter().map(|entry| entry.0));
        assert_eq!(keys, ["a", "ab", "b", "ж", "𐐨", "\u{fe73}"]);
    }

    #[test]
    fn latin_plurals_and_compounds_with_an_apostrophe_are_filed_too() {
        let entries =
            entries("Pegasus, octopus, homunculi, jack-o’-lantern's", Stems::of(&Config::default()).as_ref());
        let under = |key: &str| entries.iter().find(|entry| entry.0 == key).map(|entry| entry.2.as_str());
        assert_eq!(
            ["pegasi", "octopi", "homunculus", "jackolantern"].map(under),
            ["pegasus", "octopus", "homunculi", "jack-o-lantern"].map(Some)
        );
    }

    #[test]
    fn stems_irregular_plurals_and_joined_compounds_lead_to_the_books_words() {
        let entries =
            entries("Rested, resting werewolves, hand-to-hand 2-3", Stems::of(&Config::default()).as_ref());
        let forms = entries.iter().filter(|entry| !entry.2.is_empty());
        assert_eq!(
            Vec::from_iter(forms.map(|Entry(key, _, forms)| format!("{key}: {forms}"))),
            [
                "handtohand: hand-to-hand",
                "rest: rested resting",
                "werewolf: werewolves",
                "werewolv: werewolves"
            ]
        );
    }
}
