//! Reads a numbered list as a table, where a die is named for it.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::fit::{Fit, Fitter};
use super::plan::{Plan, PlannedRow, Way};
use super::setting::Setting;
use super::{Document, inline};
use crate::base::diagnostic::Report;
use crate::rules::dice::Dice;
use crate::rules::table::{Cell, Column, ColumnKind, Key, Layout, Origin, Row, Table};

/// A numbered list that has a die.
pub struct List {
    items: Vec<Range<usize>>,
    plan: Plan<'static>,
    fit: Fit,
}

impl List {
    /// `first` is the number of the first item.
    pub fn recognise(
        document: &Document,
        events: Range<usize>,
        first: u64,
        setting: &Setting,
    ) -> Option<Self> {
        let hints = || setting.outline.hints().filter(|hint| hint.is_direct && !hint.named.takes_modifier);
        let has_die = setting.comments.dice.is_some() || setting.is_marked || hints().next().is_some();
        let is_table = |(event, _): &super::Located| matches!(event, Event::Start(Tag::Table(_)));
        if !has_die || setting.comments.never_rolls || document.events[events.clone()].iter().any(is_table) {
            return None;
        }
        let mut items = Vec::new();
        let mut at = events.start + 1;
        while at + 1 < events.end {
            let end = inline::end_of(document.events, at);
            items.push(at..end);
            at = end;
        }
        let rows = items.iter().zip(i32::try_from(first).ok()?..).map(|(item, total)| {
            let span = document.source.span(document.events[item.start].1.clone());
            let span = span.narrowed_to(span.text().lines().next().unwrap_or_default());
            PlannedRow::new(Key::of(total, &span), Default::default())
        });
        let plan = Plan::new(Layout::List, 0, vec![Way::default()], rows.collect());
        let fitter = Fitter::new(&plan)?;
        let fits =
            || hints().filter_map(|hint| Some((fitter.guessed(hint.named, hint.origin)?, hint.origin)));
        // Steps often follow a sentence that names a die, so only a heading makes a near miss suspect.
        let fit = (fitter.bound(setting))
            .or_else(|| fits().find(|(fit, _)| fit.faults == 0).map(|(fit, _)| fit))
            .or_else(|| fits().find(|&(_, origin)| origin == Origin::Heading).map(|(fit, _)| fit))
            .or_else(|| by_mark(&fitter, items.len(), setting))?;
        Some(Self { items, plan, fit })
    }

    pub fn fill(mut self, document: &Document, setting: &Setting, table: &mut Table, report: &mut Report) {
        table.columns = vec![Column { heading: String::new(), kind: ColumnKind::Text }];
        let rows = self.items.into_iter().zip(self.plan.rows.drain(..)).map(|(item, row)| {
            let span = row.keys[0].span.clone();
            let cell = Cell { text: inline::styled(document, &document.events[item]), span: span.clone() };
            Row::new(row.keys, [cell], span)
        });
        table.rows = rows.collect();
        self.fit.apply(table, &self.plan, setting, report);
    }
}

/// Obsidian's roller picks any row, which is a die with a side for each.
pub fn by_mark(fitter: &Fitter, rows: usize, setting: &Setting) -> Option<Fit> {
    let dice = (setting.is_marked && rows > 1).then(|| Dice::parse(&format!("d{rows}")).ok())??;
    fitter.guessed(&dice.into(), Origin::Comment).filter(|fit| fit.faults == 0)
}
