//! Finds the odds that moved because of something that a table or procedure leads to.

use foldhash::{HashMap, HashSet};
use num_traits::{Signed, Zero};

use super::entries::{Comparison, movement, subject, way};
use crate::book::Book;
use crate::rules::dice::Chance;
use crate::rules::procedure::odds::{self, Odds};
use crate::rules::procedure::{Answers, Start, Unit};
use crate::rules::table::{Row, Table};

/// The outcomes that are listed for one table, those that moved most first.
const MOST_LISTED: usize = 12;

pub struct Chains<'a> {
    books: [&'a Book; 2],
    /// The ids, in the new edition, of what was itself changed.
    changed: HashSet<&'a str>,
    reworded: HashMap<&'a str, &'a str>,
    /// The words of every row of either edition.
    entries: HashSet<String>,
}

type Told = HashSet<(String, Chance, Chance)>;

impl<'a> Chains<'a> {
    pub fn new(old: &'a Book, new: &'a Book, changed: HashSet<&'a str>, compared: &'a [Comparison]) -> Self {
        let reworded =
            compared.iter().flat_map(|each| &each.reworded).map(|(was, is)| (was.as_str(), is.as_str()));
        let rows = [old, new].into_iter().flat_map(|book| book.tables.all()).flat_map(|table| &table.rows);
        Self {
            books: [old, new],
            changed,
            reworded: reworded.collect(),
            entries: rows.map(Row::plain).collect(),
        }
    }

    pub fn of_table(&self, before: &Table, after: &Table, compared: &Comparison) -> Vec<String> {
        let tables = [before, after];
        let units = tables.map(|table| Unit::Table(table.id.as_str().into()));
        let leads_on = |side: usize| {
            !self.books[side].program.needs(&units[side]).units.is_empty()
                || tables[side].rows.iter().any(|row| row.then.is_some())
        };
        if !leads_on(0) && !leads_on(1) {
            return Vec::new();
        }
        let of_way = |index: usize| {
            let starts = tables.map(|table| Start::Table {
                id: table.id.as_str().into(),
                way: index,
                modifier: 0,
                apart: false,
            });
            let mut lines = self.moved(units.each_ref(), starts.each_ref(), &compared.told);
            lines.iter_mut().take(1).for_each(|first| first.push_str(&way(after, &after.rolls[index])));
            lines
        };
        (0..before.rolls.len().min(after.rolls.len())).flat_map(of_way).collect()
    }

    /// `units` and `starts` are one table or procedure in each edition. What is `told` already is not told again.
    pub fn moved(&self, units: [&Unit; 2], starts: [&Start; 2], told: &Told) -> Vec<String> {
        let needed = self.books[1].program.dependencies([units[1].clone()]);
        let mut reached =
            needed.tables.iter().map(|table| &table.id).chain(needed.procedures.iter().map(|each| &each.id));
        let is_broken = |side: usize| self.books[side].program.needs(units[side]).is_broken;
        if !reached.any(|id| self.changed.contains(&**id)) || is_broken(0) || is_broken(1) {
            return Vec::new();
        }
        let odds = |side: usize| odds::odds(&self.books[side].program, starts[side], &Answers::default());
        let (Ok(before), Ok(after)) = rayon::join(|| odds(0), || odds(1)) else {
            return vec!["Its overall odds may have moved, and cannot be counted".into()];
        };
        let success = before.success.as_ref().zip(after.success.as_ref()).filter(|(was, is)| was != is);
        let mut lines: Vec<String> =
            success.map(|(was, is)| format!("  Success {}", movement(was, is))).into_iter().collect();
        let mut moved = self.outcomes(&before, &after);
        moved.retain(|outcome| !told.contains(outcome));
        moved.sort_by_cached_key(|(_, was, is)| -(is - was).abs());
        lines.extend(
            moved
                .iter()
                .take(MOST_LISTED)
                .map(|(text, was, is)| format!("  {} {}", subject(text), movement(was, is))),
        );
        lines
            .extend((moved.len() > MOST_LISTED).then(|| format!("  and {} more", moved.len() - MOST_LISTED)));
        lines.splice(0..0, (!lines.is_empty()).then(|| "Overall, counting all that it leads to".to_owned()));
        lines
    }

    /// Words that only one edition has may be a rewording with rolls in it, so they count only if they are a whole entry.
    fn outcomes(&self, before: &Odds, after: &Odds) -> Vec<(String, Chance, Chance)> {
        let now: HashSet<&str> = after.outcomes.iter().map(|outcome| outcome.text.as_str()).collect();
        let mut was = HashMap::<&str, Chance>::default();
        let renamed = |text: &'_ str| {
            self.reworded.get(text).filter(|_| !now.contains(text)).map(|text| text.to_string())
        };
        let texts: Vec<String> = before
            .outcomes
            .iter()
            .map(|outcome| renamed(&outcome.text).unwrap_or_else(|| outcome.text.clone()))
            .collect();
        texts
            .iter()
            .zip(&before.outcomes)
            .for_each(|(text, outcome)| *was.entry(text).or_default() += &outcome.chance);
        let kept = after.outcomes.iter().map(|outcome| {
            (&outcome.text, was.get(outcome.text.as_str()).cloned(), Some(outcome.chance.clone()))
        });
        let gone = texts
            .iter()
            .filter(|text| !now.contains(text.as_str()))
            .map(|text| (text, was.get(text.as_str()).cloned(), None));
        kept.chain(gone)
            .filter(|(text, was, is)| {
                was != is && ((was.is_some() && is.is_some()) || self.entries.contains(*text))
            })
            .map(|(text, was, is)| {
                (text.clone(), was.unwrap_or_else(Chance::zero), is.unwrap_or_else(Chance::zero))
            })
            .collect()
    }
}
