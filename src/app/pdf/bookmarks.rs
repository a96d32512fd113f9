//! Writes the PDF's outline, which follows the book's contents and not the levels of its headings.

use foldhash::HashMap;
use lopdf::{Dictionary, Document, Object, ObjectId, dictionary, text_string};

use super::proof::destinations;
use crate::write::print::Bookmark;

type Places = HashMap<String, Object>;

pub fn add(document: &mut Document, bookmarks: &[Bookmark]) -> lopdf::Result<()> {
    let places: Places = destinations(document).map(|(id, place)| (id, place.clone())).collect();
    let root = document.new_object_id();
    let mut outline = dictionary! { "Type" => "Outlines" };
    let count = add_under(document, root, &mut outline, bookmarks, &places);
    outline.set("Count", count);
    document.set_object(root, outline);
    let catalog = document.catalog_mut()?;
    catalog.set("Outlines", root);
    catalog.set("PageMode", "UseOutlines");
    catalog.set("PageLayout", "TwoPageRight");
    Ok(())
}

/// A label leads to the first bookmark under it.
fn place_of<'a>(bookmark: &Bookmark, places: &'a Places) -> Option<&'a Object> {
    let own = bookmark.id.as_ref().and_then(|id| places.get(id));
    own.or_else(|| bookmark.children.iter().find_map(|child| place_of(child, places)))
}

/// Gives how many were added.
fn add_under(
    document: &mut Document,
    id: ObjectId,
    parent: &mut Dictionary,
    bookmarks: &[Bookmark],
    places: &Places,
) -> i64 {
    let placed: Vec<_> =
        bookmarks.iter().filter_map(|bookmark| Some((bookmark, place_of(bookmark, places)?))).collect();
    let ids: Vec<ObjectId> = placed.iter().map(|_| document.new_object_id()).collect();
    for (at, (bookmark, place)) in placed.into_iter().enumerate() {
        let mut item =
            dictionary! { "Title" => text_string(&bookmark.title), "Parent" => id, "Dest" => place.clone() };
        link(&mut item, [("Prev", ids[..at].last()), ("Next", ids.get(at + 1))]);
        let children = add_under(document, ids[at], &mut item, &bookmark.children, places);
        if children > 0 {
            // A count below zero shows the item closed.
            item.set("Count", -children);
        }
        document.set_object(ids[at], item);
    }
    link(parent, [("First", ids.first()), ("Last", ids.last())]);
    ids.len() as i64
}

fn link(item: &mut Dictionary, neighbours: [(&str, Option<&ObjectId>); 2]) {
    for (key, id) in neighbours {
        id.into_iter().for_each(|id| item.set(key, *id));
    }
}
