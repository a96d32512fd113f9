//! What one printing tells the next: where everything fell.

use std::collections::BTreeMap;

use lopdf::{Document, Object};
use percent_encoding::percent_decode;
use serde::Serialize;

/// `web/print/print.js` reads this, and describes each field.
#[derive(PartialEq, Serialize)]
pub struct Proof {
    pages: BTreeMap<String, u32>,
    digits: BTreeMap<usize, u32>,
    scale: f32,
}

impl Proof {
    pub fn at_scale(scale: f32) -> Self {
        Self { pages: BTreeMap::new(), digits: BTreeMap::new(), scale }
    }

    pub fn is_first(&self) -> bool {
        self.pages.is_empty()
    }

    /// A link has no number while it is on its target's page. Once a link has been given room for a
    /// number it keeps that room, so that the text cannot swing between two layouts.
    pub fn corrected_by(&self, document: &Document) -> Self {
        let numbers: BTreeMap<_, _> = document.page_iter().zip(1..).collect();
        let page_of =
            |place: &Object| numbers.get(&place.as_array().ok()?.first()?.as_reference().ok()?).copied();
        let (slots, pages): (BTreeMap<String, u32>, BTreeMap<String, u32>) = destinations(document)
            .filter_map(|(id, place)| Some((id, page_of(place)?)))
            .partition(|(id, _)| id.starts_with(SLOT));
        let room = |(id, own_page): (String, u32)| {
            let (number, target) = id[SLOT.len()..].split_once(':')?;
            let (number, page) = (number.parse().ok()?, pages.get(target));
            let needed = page.filter(|page| **page != own_page).map_or(0, |page| page.ilog10() + 1);
            Some((number, needed.max(self.digits.get(&number).copied().unwrap_or(0))))
        };
        let mut digits = self.digits.clone();
        digits.extend(slots.into_iter().filter_map(room));
        Self { pages, digits, scale: self.scale }
    }
}

/// Starts the id of a link's slot, which goes on with its number and its target.
const SLOT: &str = "slot:";

/// Each id that is linked to, with its place. Browsers name them as they are spelt in an address.
pub fn destinations(document: &Document) -> impl Iterator<Item = (String, &Object)> {
    let named = document.catalog().and_then(|catalog| document.get_dict_in_dict(catalog, b"Dests"));
    named
        .into_iter()
        .flatten()
        .map(|(name, place)| (percent_decode(name).decode_utf8_lossy().into_owned(), place))
}
