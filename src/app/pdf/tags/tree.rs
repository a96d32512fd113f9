//! Writes the structure tree, which gives the marks on the pages their order and their meaning.

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary, text_string};

use super::{About, Marked, Tag};

pub fn add(document: &mut Document, tags: &[Tag], pages: &[Marked]) -> lopdf::Result<()> {
    let root = document.new_object_id();
    // A stretch of text is no element itself, and goes by its parent's id.
    let mut ids: Vec<ObjectId> = Vec::new();
    for tag in tags {
        let parents = ids.get(tag.parent).copied().filter(|_| tag.role.is_empty());
        ids.push(parents.unwrap_or_else(|| document.new_object_id()));
    }
    let (held, parents) = hold(document, tags, pages, &ids)?;

    // Going backwards, each tag's children are finished before it, and are gathered last first.
    let mut children: Vec<Vec<Object>> = vec![Vec::new(); tags.len()];
    for (at, (tag, held)) in tags.iter().zip(held).enumerate().rev() {
        let mut own = std::mem::take(&mut children[at]);
        own.extend(held.into_iter().rev());
        let parent = if at == 0 { root } else { ids[tag.parent] };
        if tag.role.is_empty() {
            children[tag.parent].extend(own);
        } else if at == 0 || !own.is_empty() || matches!(&*tag.role, "TD" | "TH") {
            // An empty cell is kept, since it holds the others in their columns.
            own.reverse();
            document.set_object(ids[at], element(tag, parent, own));
            children[tag.parent].push(ids[at].into());
        }
    }

    let next_key = parents.len() as i64;
    let numbered: Vec<Object> = (0..).zip(parents).flat_map(|(key, it): (i64, _)| [key.into(), it]).collect();
    let tree = dictionary! {
        "Type" => "StructTreeRoot",
        "K" => ids[0],
        "ParentTree" => document.add_object(dictionary! { "Nums" => numbered }),
        "ParentTreeNextKey" => next_key,
    };
    document.set_object(root, tree);
    let catalog = document.catalog_mut()?;
    catalog.set("StructTreeRoot", root);
    catalog.set("MarkInfo", dictionary! { "Marked" => true });
    catalog.set("ViewerPreferences", dictionary! { "DisplayDocTitle" => true });
    Ok(())
}

/// Says what two roles are like that are standard only from PDF 2.0, since a reader may skip what it does not know.
/// The browser's own tags need this too. Gives whether there are any tags.
pub fn explain_roles(document: &mut Document) -> bool {
    let root = document.catalog().and_then(|catalog| catalog.get(b"StructTreeRoot")?.as_reference());
    let tree = root.and_then(|root| document.get_dictionary_mut(root));
    tree.map(|tree| tree.set("RoleMap", dictionary! { "Strong" => "Span", "Em" => "Span" })).is_ok()
}

/// Gives what each tag holds, and the way back from each page and link to its elements, whose place there it is told.
fn hold(
    document: &mut Document,
    tags: &[Tag],
    pages: &[Marked],
    ids: &[ObjectId],
) -> lopdf::Result<(Vec<Vec<Object>>, Vec<Object>)> {
    let mut held: Vec<Vec<Object>> = vec![Vec::new(); tags.len()];
    let (mut parents, mut last) = (Vec::new(), 0);
    for &Marked { page, ref marks, ref links } in pages {
        let mut elements = Vec::new();
        for (number, &owner) in marks.iter().enumerate() {
            // What a style adds, such as an address after a link, is in no text's box, and goes with the text before it.
            if !is_within(tags, last, owner) {
                last = owner;
            }
            held[last].push(dictionary! { "Type" => "MCR", "Pg" => page, "MCID" => number as i64 }.into());
            elements.push(Object::from(ids[last]));
        }
        let own = document.get_dictionary_mut(page)?;
        own.set("StructParents", parents.len() as i64);
        own.set("Tabs", "S");
        parents.push(elements.into());
        for &(link, owner) in links {
            held[owner].push(dictionary! { "Type" => "OBJR", "Pg" => page, "Obj" => link }.into());
            document.get_dictionary_mut(link)?.set("StructParent", parents.len() as i64);
            parents.push(ids[owner].into());
        }
    }
    Ok((held, parents))
}

fn is_within(tags: &[Tag], mut inner: usize, outer: usize) -> bool {
    while inner > outer {
        inner = tags[inner].parent;
    }
    inner == outer
}

fn element(tag: &Tag, parent: ObjectId, children: Vec<Object>) -> Dictionary {
    let About { alt, lang, scope, columns, rows } = &tag.about;
    let mut element =
        dictionary! { "Type" => "StructElem", "S" => &*tag.role, "P" => parent, "K" => children };
    for (key, text) in [("Alt", alt), ("Lang", lang)] {
        text.iter().for_each(|text| element.set(key, text_string(text)));
    }
    let of_cell = [
        ("Scope", scope.as_deref().map(Object::from)),
        ("ColSpan", columns.map(Object::from)),
        ("RowSpan", rows.map(Object::from)),
    ];
    let mut attributes: Dictionary = of_cell.into_iter().filter_map(|(key, it)| Some((key, it?))).collect();
    if !attributes.is_empty() {
        attributes.set("O", "Table");
        element.set("A", attributes);
    }
    element
}
