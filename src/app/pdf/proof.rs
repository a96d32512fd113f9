//! What the page is told before a printing, and what its PDF tells afterwards.

use std::collections::BTreeMap;

use lopdf::{Document, Object};
use percent_encoding::percent_decode;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::press::Allowances;

/// The page of each id.
pub type Pages = BTreeMap<String, u32>;

/// The id of an element on the first of the pages that only stood in for the book's.
pub const END: &str = "rollbook:end";

/// `web/print/proof.js` reads this, and describes each field.
#[derive(Clone, Serialize)]
pub struct Proof {
    pub pages: Pages,
    pub scale: f32,
    pub stand_ins: u32,
    pub syllables: Vec<String>,
    pub press: Option<Allowances>,
    pub tags: bool,
    /// Always empty. A book's own copy of an earlier `print.js` looks for it.
    pub digits: [u32; 0],
}

impl Proof {
    pub fn new(syllables: Vec<String>) -> Self {
        let pages = Pages::new();
        Self { pages, scale: 1.0, stand_ins: 0, syllables, press: None, tags: false, digits: [] }
    }
}

/// Where each id that is linked to really fell.
pub fn pages_in(document: &Document) -> Pages {
    let numbers: BTreeMap<_, _> = document.page_iter().zip(1..).collect();
    let page_of =
        |place: &Object| numbers.get(&place.as_array().ok()?.first()?.as_reference().ok()?).copied();
    destinations(document).filter_map(|(id, place)| Some((id, page_of(place)?))).collect()
}

/// What the page's script said under this name.
pub fn told<T: DeserializeOwned>(document: &Document, name: &str) -> Option<T> {
    let start = format!("rollbook:{name}:");
    destinations(document).find_map(|(id, _)| serde_json::from_str(id.strip_prefix(&start)?).ok())
}

/// Takes all that the script said out of the PDF.
pub fn forget(document: &mut Document) -> lopdf::Result<()> {
    let Ok(id) = document.catalog()?.get(b"Dests").and_then(Object::as_reference) else { return Ok(()) };
    let is_told = |name: &[u8]| percent_decode(name).take(9).eq(*b"rollbook:");
    document.get_dictionary_mut(id)?.as_hashmap_mut().retain(|name, _| !is_told(name));
    Ok(())
}

/// Each id that is linked to, with its place. Browsers name them as they are spelt in an address.
pub fn destinations(document: &Document) -> impl Iterator<Item = (String, &Object)> {
    let named = document.catalog().and_then(|catalog| document.get_dict_in_dict(catalog, b"Dests"));
    named
        .into_iter()
        .flatten()
        .map(|(name, place)| (percent_decode(name).decode_utf8_lossy().into_owned(), place))
}
