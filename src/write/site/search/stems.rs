//! Which words are forms of one word, by the Snowball stemmer of the book's language.

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;

use crate::base::fold;
use crate::book::Config;

/// Those whose stemmers `web/bundles.js` also has.
const LANGUAGES: [(&str, Algorithm); 18] = [
    ("ar", Algorithm::Arabic),
    ("da", Algorithm::Danish),
    ("de", Algorithm::German),
    ("el", Algorithm::Greek),
    ("en", Algorithm::English),
    ("es", Algorithm::Spanish),
    ("fi", Algorithm::Finnish),
    ("fr", Algorithm::French),
    ("hu", Algorithm::Hungarian),
    ("it", Algorithm::Italian),
    ("nl", Algorithm::Dutch),
    ("no", Algorithm::Norwegian),
    ("pt", Algorithm::Portuguese),
    ("ro", Algorithm::Romanian),
    ("ru", Algorithm::Russian),
    ("sv", Algorithm::Swedish),
    ("ta", Algorithm::Tamil),
    ("tr", Algorithm::Turkish),
];

/// English plurals that Snowball misses. They are endings, so that werewolves and spearmen count too.
const IRREGULAR: [(&str, &str); 36] = [
    ("alf", "alves"),
    ("arf", "arves"),
    ("asus", "asi"),
    ("cactus", "cacti"),
    ("child", "children"),
    ("codex", "codices"),
    ("colossus", "colossi"),
    ("cubus", "cubi"),
    ("cyclops", "cyclopes"),
    ("elf", "elves"),
    ("focus", "foci"),
    ("foot", "feet"),
    ("fungus", "fungi"),
    ("goose", "geese"),
    ("hoof", "hooves"),
    ("knife", "knives"),
    ("larva", "larvae"),
    ("leaf", "leaves"),
    ("life", "lives"),
    ("loaf", "loaves"),
    ("magus", "magi"),
    ("man", "men"),
    ("mouse", "mice"),
    ("opus", "opi"),
    ("ox", "oxen"),
    ("person", "people"),
    ("phagus", "phagi"),
    ("radius", "radii"),
    ("staff", "staves"),
    ("thief", "thieves"),
    ("tooth", "teeth"),
    ("ula", "ulae"),
    ("ulus", "uli"),
    ("vortex", "vortices"),
    ("wife", "wives"),
    ("wolf", "wolves"),
];

pub struct Stems {
    language: &'static str,
    stemmer: Stemmer,
}

impl Stems {
    /// None for a language that has no stemmer.
    pub fn of(config: &Config) -> Option<Self> {
        let tag = config.language.as_deref().unwrap_or("en").to_ascii_lowercase();
        let code = match tag.split('-').next()? {
            "nb" | "nn" => "no",
            code => code,
        };
        let &(language, algorithm) = LANGUAGES.iter().find(|(language, _)| *language == code)?;
        Some(Self { language, stemmer: Stemmer::create(algorithm) })
    }

    /// The path in the site of the same stemmer for browsers.
    pub fn script(&self) -> String {
        format!("static/stemmers/{}.js", self.language)
    }

    /// A word's stem, folded. `typed` is the text that it was cut from, which still has the accents that
    /// stemmers go by. `web/search/fold.js` does the same to a query.
    pub fn stem(&self, word: &str, typed: &str) -> String {
        if typed.is_ascii() {
            return self.stemmer.stem(word).into_owned();
        }
        let typed: String = typed.to_lowercase().nfc().collect();
        let spelled = typed.split(|c| !fold::is_in_word(c)).find(|it| fold::folded(it) == word);
        // The French and Russian stemmers that browsers are given differ from these on a diaeresis.
        let spelled = spelled.unwrap_or(word).replace('ë', "e").replace('ï', "i").replace('ё', "е");
        fold::folded(&self.stemmer.stem(&spelled))
    }

    /// An irregular plural's singular, or the other way round.
    pub fn counterpart(&self, word: &str) -> Option<String> {
        let swapped = |from: &str, to: &str| Some([word.strip_suffix(from)?, to].concat());
        let pairs = if self.language == "en" { &IRREGULAR[..] } else { &[] };
        pairs.iter().find_map(|(one, many)| swapped(one, many).or_else(|| swapped(many, one)))
    }
}
