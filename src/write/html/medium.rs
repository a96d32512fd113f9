//! How ids and addresses are spelled on the screen and on paper.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::document::{self, Address};

#[derive(Clone, Copy)]
pub enum Medium<'a> {
    /// A page of the site, which reaches the site's root by this path.
    Screen { root: &'a str },
    /// The whole book on one page, with the id there of each page's path.
    Paper { parts: &'a HashMap<&'a str, String> },
}

impl Medium<'_> {
    /// The id that an anchor on the page at `path` has in this medium.
    pub fn id<'a>(&self, path: &str, anchor: &'a str) -> Cow<'a, str> {
        match self {
            Self::Screen { .. } => anchor.into(),
            Self::Paper { parts } => [&parts[path], "-", anchor].concat().into(),
        }
    }

    /// Only on the screen are there scripts.
    pub fn is_live(&self) -> bool {
        matches!(self, Self::Screen { .. })
    }

    pub fn href(&self, address: &Address) -> String {
        match address {
            Address::Inside { path, anchor } => self.href_to(path, anchor.as_deref()),
            Address::Outside(url) => url.clone(),
        }
    }

    pub fn href_to(&self, path: &str, anchor: Option<&str>) -> String {
        match self {
            Self::Screen { root } => document::href(root, path, anchor),
            Self::Paper { parts } => match parts.get(path) {
                Some(part) => {
                    document::href("", "", Some(&anchor.map_or(part.into(), |anchor| self.id(path, anchor))))
                }
                None => document::href("", path, anchor),
            },
        }
    }
}
