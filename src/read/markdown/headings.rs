//! A page's title, and the level and anchor of each heading.

use pulldown_cmark::{Event, Tag};

use super::marks::{Mark, Marks};
use super::{Located, end_of, words_of};
use crate::base::name::{self, Unique};

#[derive(Clone)]
pub struct Heading {
    /// As it is shown, from 1 to 6.
    pub level: usize,
    pub anchor: String,
    pub text: String,
    /// One of several top headings in a long file.
    pub is_chapter: bool,
}

pub struct Outline {
    pub title: String,
    pub shows_title: bool,
    pub headings: Vec<Heading>,
    /// The event that opens each heading.
    pub starts: Vec<usize>,
    /// Goes on to number the page's other ids.
    pub anchors: Unique,
}

pub fn outline(events: &[Located], marks: &Marks, given_title: Option<&str>, fallback: &str) -> Outline {
    let mut anchors = Unique::numbering_from(1);
    let (mut headings, mut starts) = (Vec::new(), Vec::new());
    for (index, (event, range)) in events.iter().enumerate() {
        let Event::Start(Tag::Heading { level, .. }) = event else { continue };
        let text = words_of(&events[index..end_of(events, index)]);
        let wanted = match marks.range(range.clone()).next() {
            Some((_, Mark::Id(id))) => id.clone(),
            _ => name::anchor(&text),
        };
        let anchor = anchors.claim(if wanted.is_empty() { "section" } else { &wanted });
        headings.push(Heading { level: *level as usize, anchor, text, is_chapter: false });
        starts.push(index);
    }
    // A file that was cut from a longer one may open with its title at a lower level.
    if let [first, rest @ ..] = headings.as_mut_slice()
        && starts[0] == 0
        && name::slug(&first.text) == name::slug(given_title.unwrap_or(fallback))
        && rest.iter().all(|heading| heading.level >= first.level)
        && first.level > 1
    {
        let rise = std::mem::replace(&mut first.level, 1) - 1;
        let rise = rest.iter().map(|heading| heading.level - 2).min().map_or(rise, |most| most.min(rise));
        rest.iter_mut().for_each(|heading| heading.level -= rise);
    }
    let tops: Vec<usize> = (0..headings.len()).filter(|&index| headings[index].level == 1).collect();
    let names_the_page = |&index: &usize| {
        !headings[index].text.is_empty() && index == 0 && (tops.len() == 1 || starts[index] == 0)
    };
    let own_title = tops.first().copied().filter(names_the_page).map(|index| headings[index].text.clone());
    let title = given_title.map(str::to_owned).or(own_title.clone()).unwrap_or_else(|| fallback.to_owned());
    let shows_title = own_title.is_some_and(|own| tops.len() == 1 || name::slug(&own) == name::slug(&title));
    // Everything under the title moves down a level, so that a page has one top heading.
    let below_title = usize::from(shows_title);
    if let Some(&first) = tops.get(below_title) {
        for heading in &mut headings[first..] {
            heading.is_chapter = heading.level == 1;
            heading.level = (heading.level + 1).min(6);
        }
    }
    Outline { title, shows_title, headings, starts, anchors }
}
