//! What stands over a table: its headings, the prose before it, its caption and its comments.

use std::cell::OnceCell;

use pulldown_cmark::HeadingLevel;

use super::comments::Comments;
use super::wording::{self, Named};
use super::{Located, inline};
use crate::rules::table::Origin;

/// How many of a section's last paragraphs may name a table's die.
const PARAGRAPHS: usize = 3;

/// A heading or paragraph, which is read only if a table needs it.
struct Passage<'a> {
    events: &'a [Located<'a>],
    dice: OnceCell<Vec<Named>>,
}

impl<'a> Passage<'a> {
    fn new(events: &'a [Located<'a>]) -> Self {
        Self { events, dice: OnceCell::new() }
    }

    fn dice(&self) -> &[Named] {
        self.dice.get_or_init(|| {
            let words = inline::words(self.events);
            let mut dice = wording::dice_in(&words);
            // "Deals d6 + Might" would otherwise fit any run of numbers.
            if dice.iter().any(|named| named.takes_modifier) && !wording::speaks_of_rolling(&words) {
                dice.iter_mut().for_each(|named| named.takes_modifier = false);
            }
            dice
        })
    }
}

struct Section<'a> {
    level: HeadingLevel,
    heading: Passage<'a>,
    /// Its last paragraphs, in order.
    prose: Vec<Passage<'a>>,
}

/// A die that is named somewhere over a table.
pub struct Hint<'a> {
    pub named: &'a Named,
    pub origin: Origin,
    /// Whether it is in a heading or the paragraph just above, and so is likely to be about the table.
    pub is_direct: bool,
}

/// The sections that are open at one place in a page, outermost first.
#[derive(Default)]
pub struct Outline<'a> {
    sections: Vec<Section<'a>>,
    follows_prose: bool,
}

impl<'a> Outline<'a> {
    pub fn heading(&mut self, level: HeadingLevel, events: &'a [Located<'a>]) {
        self.sections.retain(|section| section.level < level);
        self.sections.push(Section { level, heading: Passage::new(events), prose: Vec::new() });
        self.follows_prose = false;
    }

    pub fn prose(&mut self, events: &'a [Located<'a>]) {
        if self.sections.is_empty() {
            self.heading(HeadingLevel::H6, &[]);
        }
        let Some(Section { prose, .. }) = self.sections.last_mut() else { return };
        if prose.len() == PARAGRAPHS {
            prose.remove(0);
        }
        prose.push(Passage::new(events));
        self.follows_prose = true;
    }

    /// Notes that a table or list now stands between the last paragraph and what comes next.
    pub fn interrupt(&mut self) {
        self.follows_prose = false;
    }

    pub fn title(&self) -> Option<String> {
        let words = inline::words(self.sections.last()?.heading.events);
        let title = words.rsplit_once("{#").map_or(&*words, |(title, _)| title.trim_end());
        (!title.is_empty()).then(|| title.to_owned())
    }

    /// The sentence above, the headings, and then the rest of the prose, each nearest first.
    pub fn hints(&self) -> impl Iterator<Item = Hint<'_>> {
        let sections = || self.sections.iter().rev();
        let prose = || sections().flat_map(|section| section.prose.iter().rev());
        let adjacent = usize::from(self.follows_prose);
        let passages = (prose().take(adjacent).map(|passage| (passage, Origin::Sentence, true)))
            .chain(sections().map(|section| (&section.heading, Origin::Heading, true)))
            .chain(prose().skip(adjacent).map(|passage| (passage, Origin::Sentence, false)));
        passages.flat_map(|(passage, origin, is_direct)| {
            passage.dice().iter().map(move |named| Hint { named, origin, is_direct })
        })
    }
}

pub struct Setting<'a> {
    pub outline: &'a Outline<'a>,
    pub comments: &'a Comments,
    pub caption: &'a str,
    /// Whether a mark for Obsidian's roller points at the table.
    pub is_marked: bool,
}
