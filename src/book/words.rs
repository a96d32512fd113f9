//! The theme's own words, which `[words]` in `book.toml` can translate.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::diagnostic::{Report, error};
use crate::base::name;
use crate::base::source::Snippet;
use crate::base::yaml::Node;
use crate::read::markdown::ALERTS;

#[derive(Clone, Serialize)]
pub struct Words(BTreeMap<String, String>);

impl Default for Words {
    fn default() -> Self {
        Self(
            toml::from_str(include_str!("../../templates/words.toml"))
                .expect("the theme's words are valid TOML"),
        )
    }
}

impl Words {
    pub fn with(replacements: &[(Snippet, Node)], report: &mut Report) -> Self {
        let Self(mut words) = Self::default();
        for (Snippet { text: key, span }, node) in replacements {
            if !words.contains_key(key) {
                let fault = error("unknown-key", span, format!("the theme has no word `{key}`"));
                report.push(fault.suggest(
                    key,
                    words.keys().map(String::as_str),
                    "rollbook's templates/words.toml lists them",
                ));
            } else if let Some(word) = report.ok(node.scalar()) {
                words.insert(key.clone(), word.text.clone());
            }
        }
        Self(words)
    }

    /// The title of a callout of this kind that was given none.
    pub fn callout(&self, kind: &str) -> String {
        if ALERTS.contains(&kind) { self.get(kind).to_owned() } else { name::title(kind) }
    }

    pub fn get(&self, key: &str) -> &str {
        &self.0[key]
    }
}
