//! Imposes pages for saddle stitch: each becomes a drawing, and two of those make a side of a sheet.

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use super::pages::rectangle;

/// What refers to single pages, and so means nothing on folded sheets.
const OF_PAGES: [&str; 3] = ["Dests", "StructTreeRoot", "MarkInfo"];

/// The document has a multiple of four pages.
pub fn impose(document: &mut Document, is_right_to_left: bool) -> lopdf::Result<()> {
    let pages: Vec<ObjectId> = document.page_iter().collect();
    let first = document.get_dictionary(*pages.first().ok_or(lopdf::Error::PageNumberNotFound(1))?)?;
    let [_, _, width, height] =
        rectangle(first, b"MediaBox").ok_or(lopdf::Error::DictKey("MediaBox".into()))?;
    let drawings = pages.iter().map(|&page| drawing_of(document, page)).collect::<Result<Vec<_>, _>>()?;
    let tree = document.new_object_id();
    let mut sides = Vec::new();
    for mut pair in order(pages.len()) {
        if is_right_to_left {
            pair.reverse();
        }
        let (mut names, mut content) = (Dictionary::new(), String::new());
        for (page, left) in pair.into_iter().zip([0.0, width]) {
            names.set(format!("P{page}"), drawings[page]);
            content += &format!("q 1 0 0 1 {left} 0 cm /P{page} Do Q\n");
        }
        let content = document.add_object(Stream::new(Dictionary::new(), content.into_bytes()));
        sides.push(Object::from(document.add_object(dictionary! {
            "Type" => "Page",
            "Parent" => tree,
            "MediaBox" => vec![0.into(), 0.into(), (2.0 * width).into(), height.into()],
            "Resources" => dictionary! { "XObject" => names },
            "Contents" => content,
        })));
    }
    document
        .set_object(tree, dictionary! { "Type" => "Pages", "Count" => sides.len() as i64, "Kids" => sides });
    let catalog = document.catalog_mut()?;
    OF_PAGES.iter().for_each(|key| _ = catalog.remove(key.as_bytes()));
    catalog.set("Pages", tree);
    let printing = dictionary! { "Duplex" => "DuplexFlipShortEdge", "PrintScaling" => "None", "DisplayDocTitle" => true };
    catalog.set("ViewerPreferences", printing);
    document.prune_objects();
    Ok(())
}

/// The left and right page of each side, counted from 0, outermost sheet first.
fn order(pages: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..pages / 2).map(move |side| {
        let facing = pages - 1 - side;
        if side % 2 == 0 { [facing, side] } else { [side, facing] }
    })
}

fn drawing_of(document: &mut Document, page: ObjectId) -> lopdf::Result<ObjectId> {
    let own = document.get_dictionary(page)?;
    let form = dictionary! {
        "Type" => "XObject",
        "Subtype" => "Form",
        "BBox" => own.get(b"MediaBox")?.clone(),
        "Resources" => own.get(b"Resources")?.clone(),
    };
    let mut drawing = Stream::new(form, document.get_page_content(page));
    drawing.compress()?;
    Ok(document.add_object(drawing))
}
