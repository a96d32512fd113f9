//! Drops a PDF's pages, adds blank ones, and mends what the browser drew on them.

use foldhash::HashSet;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use rayon::prelude::*;

pub fn count(document: &Document) -> usize {
    document.page_iter().count()
}

pub fn links(document: &Document, page: ObjectId) -> impl Iterator<Item = (ObjectId, &Dictionary)> {
    let listed = document.get_dictionary(page).and_then(|page| page.get(b"Annots")?.as_array());
    let ids = listed.into_iter().flatten().filter_map(|link| link.as_reference().ok());
    ids.filter_map(|id| Some((id, document.get_dictionary(id).ok()?)))
}

/// Left, bottom, right and top.
pub fn rectangle(of: &Dictionary, key: &[u8]) -> Option<[f32; 4]> {
    let numbers = of.get(key).ok()?.as_array().ok()?.iter().filter_map(|number| number.as_float().ok());
    numbers.collect::<Vec<_>>().try_into().ok()
}

/// Makes these the document's pages.
pub fn replace(document: &mut Document, pages: &[ObjectId]) -> lopdf::Result<()> {
    let kept: HashSet<_> = pages.iter().collect();
    let dropped: Vec<_> = document.page_iter().filter(|page| !kept.contains(page)).collect();
    for page in dropped {
        let links: Vec<_> = links(document, page).map(|(id, _)| id).collect();
        let parts = [document.get_page_contents(page), links, vec![page]].concat();
        parts.iter().for_each(|id| _ = document.objects.remove(id));
    }
    document.objects.retain(|_, object| !object.as_dict().is_ok_and(|it| it.has_type(b"Pages")));
    let kids: Vec<Object> = pages.iter().copied().map(Object::from).collect();
    let tree =
        document.add_object(dictionary! { "Type" => "Pages", "Count" => pages.len() as i64, "Kids" => kids });
    for &page in pages {
        document.get_dictionary_mut(page)?.set("Parent", tree);
    }
    document.catalog_mut()?.set("Pages", tree);
    Ok(())
}

/// Adds blank pages until there are `total`, at the end or else before the last `staying` pages.
pub fn pad(document: &mut Document, total: usize, staying: usize) -> lopdf::Result<()> {
    let mut pages: Vec<ObjectId> = document.page_iter().collect();
    let first = document.get_dictionary(*pages.first().ok_or(lopdf::Error::PageNumberNotFound(1))?)?;
    let (size, at) = (first.get(b"MediaBox")?.clone(), pages.len().saturating_sub(staying));
    while pages.len() < total {
        let nothing = document.add_object(Stream::new(Dictionary::new(), Vec::new()));
        let blank = dictionary! {
            "Type" => "Page", "MediaBox" => size.clone(), "Resources" => Dictionary::new(), "Contents" => nothing,
        };
        pages.insert(at, document.add_object(blank));
    }
    replace(document, &pages)
}

/// Lets `mend` rewrite the operators of every page, and of every drawing on one. Chromium gives each a line.
pub fn mend(document: &mut Document, mend: impl Fn(&str) -> String + Sync) {
    let contents: HashSet<_> =
        document.page_iter().flat_map(|page| document.get_page_contents(page)).collect();
    document.objects.par_iter_mut().for_each(|(id, object)| {
        let Ok(stream) = object.as_stream_mut() else { return };
        let is_drawing = stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|it| it == b"Form");
        let bytes = (contents.contains(id) || is_drawing).then(|| stream.get_plain_content().ok()).flatten();
        let Some(old) = bytes.and_then(|bytes| String::from_utf8(bytes).ok()) else { return };
        let new = mend(&old);
        if new != old {
            stream.set_plain_content(new.into_bytes());
        }
        // It can only fail to be smaller.
        let _ = stream.compress();
    });
}

/// Each soft hyphen is drawn as a space of no width, which would cut its word in two for search and for copying.
pub fn without_soft_hyphens(operators: &str) -> String {
    const START: &str = "/Span<</ActualText <FEFF00AD> >> BDC\n";
    let mut parts = operators.split(START);
    let mut mended = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let glyph = part.split_once(" Tj\nEMC\n").filter(|(inside, _)| inside.matches('<').count() == 1);
        // The move to its place stays, since the next letter's is measured from there.
        match glyph.and_then(|(inside, rest)| Some((inside.rsplit_once('<')?.0, rest))) {
            Some((moves, rest)) => mended.extend([moves, "\n", rest]),
            None => mended.extend([START, part]),
        }
    }
    mended
}
