//! Measures each picture that the book shows, and reports those that cannot be shown as asked.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use super::Sources;
use crate::base::diagnostic::{Diagnostic, Report, error, warning};
use crate::base::source::Span;
use crate::base::{limits, name};
use crate::document::{Length, Link, PLACES, Picture};

/// Why a picture's file cannot be used.
#[derive(Clone, Debug)]
pub enum PictureFault {
    Broken(String),
    /// An SVG that no browser takes for one.
    NoNamespace,
    /// A format that editors and cameras save, and that most browsers do not read.
    Unsupported,
    Enormous {
        width: u32,
        height: u32,
    },
}

impl PictureFault {
    pub fn at(&self, span: &Span, path: &str) -> Diagnostic {
        match self {
            Self::Broken(why) => {
                error("broken-picture", span, format!("the picture `{path}` cannot be read: {why}"))
                    .hint("fetch the file again, or save it afresh as PNG, JPEG, WebP, GIF or SVG")
            }
            Self::NoNamespace => warning("broken-picture", span, format!("browsers will not show `{path}`"))
                .hint(r#"its outermost tag must be `<svg xmlns="http://www.w3.org/2000/svg" …>`"#),
            Self::Unsupported => {
                warning("broken-picture", span, format!("most browsers will not show `{path}`"))
                    .hint("save it as PNG or JPEG")
            }
            Self::Enormous { width, height } => {
                let most = limits::PICTURE_PIXELS / 1_000_000;
                let message = format!(
                    "the picture `{path}` has {width} × {height} pixels, more than the limit of {most} million"
                );
                error("limit", span, message).hint("scale it down; a whole page of A4 needs 2,600 × 3,600")
            }
        }
    }
}

/// What a copy of a picture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scaled {
    /// A WebP of this width.
    Site(u32),
    /// A JPEG or a PNG, which is all that older e-readers show. An SVG stays one.
    Ebook,
}

/// A picture, and the copies that are wanted of it. With none, it is only read to its end.
pub type Order<'a> = (&'a Picture, Vec<Scaled>);

/// A picture of the book, and the first place that shows it.
pub struct ShownPicture {
    pub picture: Arc<Picture>,
    pub span: Span,
}

#[derive(Default)]
pub struct Pictures {
    /// By their paths in the site.
    pub shown: BTreeMap<String, ShownPicture>,
    /// The files that a reader can also follow a link to.
    pub linked: BTreeSet<String>,
}

impl Pictures {
    /// Adds a picture that `book.toml` names at `span`.
    pub(super) fn add_named(
        &mut self,
        (path, file): (&str, &Path),
        span: &Span,
        sources: &Sources,
        report: &mut Report,
    ) {
        let shown = measure((path, file), span, sources, report)
            .map(|picture| ShownPicture { picture, span: span.clone() });
        self.shown.extend(shown.map(|shown| (path.to_owned(), shown)));
    }
}

fn measure(
    (path, file): (&str, &Path),
    span: &Span,
    sources: &Sources,
    report: &mut Report,
) -> Option<Arc<Picture>> {
    let measured = sources.files.as_ref()?.measure(path, file);
    report.ok(measured.map_err(|fault| fault.at(span, path)))?.map(Arc::new)
}

impl Sources {
    /// Each of the pictures that is sound to its end, with the copies that are `wanted` of it.
    pub fn scale<'a>(
        &self,
        pictures: &'a Pictures,
        wanted: impl Fn(&Picture) -> Vec<Scaled>,
        report: &mut Report,
    ) -> Vec<(&'a Picture, Vec<Vec<u8>>)> {
        let pictures = Vec::from_iter(pictures.shown.values());
        let orders: Vec<Order> = pictures.iter().map(|it| (&*it.picture, wanted(&it.picture))).collect();
        let made = self.files.iter().filter(|_| !orders.is_empty()).flat_map(|files| files.scale(&orders));
        let sound = pictures.into_iter().zip(made).filter_map(|(ShownPicture { picture, span }, copies)| {
            Some((&**picture, report.ok(copies.map_err(|fault| fault.at(span, &picture.path)))?))
        });
        sound.collect()
    }
}

/// Gathers the pictures from any thread.
#[derive(Default)]
pub struct Gallery(Mutex<Pictures>);

impl Gallery {
    /// Takes note of a link to the book's `file`, which the site has at `path`.
    pub fn add(
        &self,
        link: &Link,
        (path, file): (&str, &Path),
        sources: &Sources,
        report: &mut Report,
    ) -> Option<Arc<Picture>> {
        if !link.is_image {
            self.lock().linked.insert(path.to_owned());
            return None;
        }
        let known = self.lock().shown.get(path).map(|shown| Arc::clone(&shown.picture));
        let picture = known.or_else(|| measure((path, file), &link.span, sources, report))?;
        let mut pictures = self.lock();
        let here = ShownPicture { picture: Arc::clone(&picture), span: link.span.clone() };
        let ShownPicture { span, .. } = pictures.shown.entry(path.to_owned()).or_insert(here);
        if (link.span.file(), link.span.start) < (span.file(), span.start) {
            *span = link.span.clone();
        }
        Some(picture)
    }

    pub fn into_pictures(self) -> Pictures {
        self.0.into_inner().expect("nothing panics while it is locked")
    }

    fn lock(&self) -> MutexGuard<'_, Pictures> {
        self.0.lock().expect("nothing panics while it is locked")
    }
}

/// Other generators have classes of their own, so only one that is nearly a place is taken for a slip.
pub fn check_attributes(link: &Link, report: &mut Report) {
    let Some(attributes) = &link.attributes else { return };
    for side in ["width", "height"] {
        if let Some(typed) = attributes.get(side).filter(|it| *it != "auto" && Length::parse(it).is_none()) {
            let fault = warning("picture-attribute", &link.span, format!("`{typed}` is not a {side}"));
            report.push(
                fault.hint(format!("write it as `{side}=40%`, `{side}=300` for pixels, or `{side}=5cm`")),
            );
        }
    }
    for (key, _) in &attributes.pairs {
        if let Some(side) = name::closest(key, ["width", "height"]).filter(|side| side != key) {
            let fault = warning("picture-attribute", &link.span, format!("a picture has no `{key}`"));
            report.push(fault.hint(format!("did you mean `{side}`?")));
        }
    }
    for class in attributes.classes.iter().filter(|_| link.place().is_none()) {
        if let Some(place) = name::closest(class, PLACES) {
            let fault =
                warning("picture-attribute", &link.span, format!("`.{class}` is no place for a picture"));
            report.push(fault.hint(format!("did you mean `.{place}`?")));
        }
    }
}
