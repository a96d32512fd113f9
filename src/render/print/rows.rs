//! Gives ids only to the rows that something links to, which keeps `print.html` small.
//!
//! What is linked to is known only once all the text is written, so each row's id is first set
//! between two marks.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;
use rayon::prelude::*;

use crate::html;

/// A control character that `html::escape` never writes.
const MARK: char = '\u{4}';

/// Writes an `id` attribute that [`keep_linked`] may take away.
pub fn offer_id(id: &str, out: &mut String) {
    out.push(MARK);
    html::attribute("id", id, out);
    out.push(MARK);
}

pub fn keep_linked(texts: Vec<&mut String>) {
    let linked: HashSet<String> = texts.par_iter().flat_map_iter(|text| linked_ids(text)).collect();
    texts.into_par_iter().filter(|text| text.contains(MARK)).for_each(|text| {
        let is_kept = |piece: &&str| !piece.starts_with(" id=\"") || linked.contains(*piece);
        let kept: Vec<&str> = text.split(MARK).filter(is_kept).collect();
        *text = kept.concat();
    });
}

/// The `id` attribute that each link inside the page asks for.
fn linked_ids(text: &str) -> impl Iterator<Item = String> {
    text.split(" href=\"#").skip(1).filter_map(|rest| {
        let mut attribute = String::new();
        html::attribute(
            "id",
            &percent_decode_str(rest.split_once('"')?.0).decode_utf8_lossy(),
            &mut attribute,
        );
        Some(attribute)
    })
}
