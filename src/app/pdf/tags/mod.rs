//! Tags a PDF for screen readers.
//!
//! `web/print/tags.js` tells the book's structure, with the boxes of each part. Whatever the browser drew on a page
//! belongs to the smallest box round it, and running heads and rules are marked as no part of the text.

mod marks;
mod tree;

use foldhash::HashMap;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream};
use rayon::prelude::*;
use serde::Deserialize;

use self::marks::{Drawn, Point};
pub use self::tree::explain_roles;
use super::pages::{links, rectangle};

/// As in `web/print/tags.js`.
const CORNER: &[u8] = b"rollbook:corner";
const CORNER_PIXELS: f32 = 100.0;

/// A part of the book. Each comes after its parent and before its next sibling, and the first is the whole.
#[derive(Deserialize)]
pub struct Tag {
    parent: usize,
    /// A PDF's name for it, or `Artifact` for a decoration. It is empty for a stretch of its parent's own text.
    role: String,
    /// The page, from 0, and then left, top, width and height, in pixels from the top left of that page's corner.
    boxes: Vec<(usize, f32, f32, f32, f32)>,
    #[serde(default)]
    about: About,
}

#[derive(Deserialize, Default)]
struct About {
    alt: Option<String>,
    lang: Option<String>,
    /// What a header cell heads: `Row` or `Column`.
    scope: Option<String>,
    /// How many a cell spans.
    columns: Option<u32>,
    rows: Option<u32>,
}

/// One of a tag's boxes, in the page's own points.
struct Area {
    tag: usize,
    lowest: Point,
    highest: Point,
}

impl Area {
    fn has(&self, point: Point) -> bool {
        (0..2).all(|axis| (self.lowest[axis]..=self.highest[axis]).contains(&point[axis]))
    }

    fn size(&self) -> f32 {
        (self.highest[0] - self.lowest[0]) * (self.highest[1] - self.lowest[1])
    }
}

/// What is on one page, by the tag that it belongs to.
struct Marked {
    page: ObjectId,
    /// In the order of their numbers.
    marks: Vec<usize>,
    links: Vec<(ObjectId, usize)>,
}

/// Whether the script told a tree, and every page shows where its text is.
pub fn can_add(document: &Document, tags: &[Tag]) -> bool {
    let is_tree = !tags.is_empty() && tags.iter().enumerate().all(|(at, tag)| tag.parent < at.max(1));
    is_tree && document.page_iter().all(|page| corner(document, page).is_some())
}

/// It leaves the pages' operators uncompressed.
pub fn add(document: &mut Document, tags: &[Tag]) -> lopdf::Result<()> {
    let pages: Vec<ObjectId> = document.page_iter().collect();
    let corners = pages.iter().map(|&page| take_corner(document, page)).collect::<Result<Vec<_>, _>>()?;
    let areas = areas(tags, &corners);
    let done: Vec<_> =
        pages.par_iter().zip(&areas).map(|(&page, areas)| mark(document, page, tags, areas)).collect();
    let mut marked = Vec::new();
    for (operators, on_page) in done {
        document.get_page_contents(on_page.page).iter().for_each(|old| _ = document.objects.remove(old));
        let contents = document.add_object(Stream::new(Dictionary::new(), operators.into_bytes()));
        document.get_dictionary_mut(on_page.page)?.set("Contents", contents);
        marked.push(on_page);
    }
    tree::add(document, tags, &marked)
}

/// A page's corner is the link that shows where its text starts and how large a pixel is.
fn corner(document: &Document, page: ObjectId) -> Option<(ObjectId, [f32; 4])> {
    let is_corner =
        |link: &Dictionary| link.get(b"Dest").and_then(Object::as_name).is_ok_and(|it| it == CORNER);
    let (id, link) = links(document, page).find(|(_, link)| is_corner(link))?;
    Some((id, rectangle(link, b"Rect")?))
}

fn take_corner(document: &mut Document, page: ObjectId) -> lopdf::Result<[f32; 4]> {
    let (id, place) = corner(document, page).ok_or(lopdf::Error::ObjectNotFound(page))?;
    document.objects.remove(&id);
    let listed = document.get_dictionary_mut(page)?.get_mut(b"Annots")?.as_array_mut()?;
    listed.retain(|link| *link != Object::Reference(id));
    Ok(place)
}

/// Those of each page.
fn areas(tags: &[Tag], corners: &[[f32; 4]]) -> Vec<Vec<Area>> {
    let mut areas: Vec<Vec<Area>> = corners.iter().map(|_| Vec::new()).collect();
    for (tag, Tag { boxes, .. }) in tags.iter().enumerate() {
        for &(page, x, y, width, height) in boxes {
            let Some([left, bottom, _, top]) = corners.get(page) else { continue };
            // At the right of a page, part of a pixel of its width may be cut off.
            let pixel = (top - bottom) / CORNER_PIXELS;
            let place = |x: f32, y: f32| [left + x * pixel, top - y * pixel];
            areas[page].push(Area { tag, lowest: place(x, y + height), highest: place(x + width, y) });
        }
    }
    areas
}

/// Gives the page's new operators too.
fn mark(document: &Document, page: ObjectId, tags: &[Tag], areas: &[Area]) -> (String, Marked) {
    let smallest = |point: Point, is_wanted: &dyn Fn(&str) -> bool| {
        let round = areas.iter().filter(|area| area.has(point) && is_wanted(&tags[area.tag].role));
        // Of two that are the same size, the later is inside the other.
        round.rev().min_by(|a, b| a.size().total_cmp(&b.size())).map(|area| area.tag)
    };
    let owner = |drawn: Drawn, point: Point| match drawn {
        Drawn::Path => smallest(point, &|role| role == "Figure"),
        Drawn::Marginal => smallest(point, &|_| true),
        // What strays out of every box goes to the book as a whole, so that no word is left unread.
        Drawn::Content => smallest(point, &|_| true).or(Some(0)),
    };
    let owner = |drawn, point| owner(drawn, point).filter(|&tag| tags[tag].role != "Artifact");
    let operators = document.get_page_content(page);
    let (operators, marks) = marks::add(&String::from_utf8_lossy(&operators), &forms(document, page), owner);
    let owned = |(id, link)| Some((id, smallest(middle(rectangle(link, b"Rect")?), &|role| role == "Link")?));
    (operators, Marked { page, marks, links: links(document, page).filter_map(owned).collect() })
}

/// The middle of each group of drawings that the page names, such as what is translucent.
fn forms(document: &Document, page: ObjectId) -> HashMap<&[u8], Point> {
    let resources = document.get_dictionary(page).and_then(|it| document.get_dict_in_dict(it, b"Resources"));
    let named = resources.and_then(|resources| document.get_dict_in_dict(resources, b"XObject"));
    let bounds = |form| rectangle(&document.dereference(form).ok()?.1.as_stream().ok()?.dict, b"BBox");
    named.into_iter().flatten().filter_map(|(name, form)| Some((&name[..], middle(bounds(form)?)))).collect()
}

fn middle([left, bottom, right, top]: [f32; 4]) -> Point {
    [left.midpoint(right), bottom.midpoint(top)]
}
