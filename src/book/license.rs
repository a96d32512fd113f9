//! Licences, and where the terms of the well-known ones are published.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct License {
    pub name: String,
    pub url: Option<String>,
}

impl License {
    /// Knows Creative Commons licences as people and SPDX spell them. Any other name stays as typed.
    pub fn named(typed: &str) -> Self {
        let upper = typed.to_uppercase();
        let parts: Vec<&str> = upper.split([' ', '-', '_']).filter(|part| !part.is_empty()).collect();
        let (name, path) = match parts.as_slice() {
            ["CC0"] | ["CC0", "1.0"] => ("CC0 1.0".to_owned(), "publicdomain/zero/1.0".to_owned()),
            ["CC", terms @ .., version @ ("2.0" | "2.5" | "3.0" | "4.0")]
                if matches!(terms, ["BY"] | ["BY", "SA" | "ND" | "NC"] | ["BY", "NC", "SA" | "ND"]) =>
            {
                let terms = terms.join("-");
                (format!("CC {terms} {version}"), format!("licenses/{}/{version}", terms.to_lowercase()))
            }
            _ => return Self { name: typed.to_owned(), url: None },
        };
        Self { name, url: Some(format!("https://creativecommons.org/{path}/")) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn creative_commons_is_known_however_it_is_spelled() {
        for typed in ["CC BY-SA 4.0", "CC-BY-SA-4.0", "cc by sa 4.0"] {
            let license = License::named(typed);
            assert_eq!(license.name, "CC BY-SA 4.0");
            assert_eq!(license.url.as_deref(), Some("https://creativecommons.org/licenses/by-sa/4.0/"));
        }
        assert_eq!(License::named("CC SA-ND 4.0").url, None);
    }
}
