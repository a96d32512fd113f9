//! The comments with which an author overrules recognition.

use std::ops::Range;

use super::wording::Named;
use crate::base::diagnostic::{Report, error, warning};
use crate::base::source::{Snippet, Span};
use crate::rules::dice::Dice;

/// What the comments above one table say.
#[derive(Default)]
pub struct Comments {
    pub dice: Option<Named>,
    pub never_rolls: bool,
    pub repeats_are_meant: bool,
    /// The bytes of each.
    pub places: Vec<Range<usize>>,
    last: Option<Span>,
}

impl Comments {
    /// Takes in a comment, if it is one of these.
    pub fn read(&mut self, comment: &str, span: &Span, report: &mut Report) {
        let Some((name, value)) = comment["<!--".len()..].trim_end_matches("-->").split_once(':') else {
            return;
        };
        let value = value.trim();
        match (name.trim().to_lowercase().as_str(), value.to_lowercase().as_str()) {
            ("dice", "none") => self.never_rolls = true,
            ("dice", _) => self.read_dice(value, span, report),
            ("repeats", "true") => self.repeats_are_meant = true,
            ("repeats", "false") => self.repeats_are_meant = false,
            ("repeats", _) => report.push(
                error("table-comment", span, format!("`repeats` cannot be `{value}`"))
                    .hint("write `<!-- repeats: true -->` if the table's repeated entries are meant"),
            ),
            _ => return,
        }
        self.places.push(span.start..span.end);
        self.last = Some(span.clone());
    }

    fn read_dice(&mut self, value: &str, span: &Span, report: &mut Report) {
        let notation = value.trim_end_matches('+');
        let typed = Snippet { text: notation.to_owned(), span: span.narrowed_to(notation) };
        let dice = Dice::read(&typed).and_then(|dice| match dice.has_dice() {
            true => Ok(dice),
            false => Err(error("table-comment", &typed.span, format!("`{value}` names no die"))
                .hint("write dice such as `d20` or `2d6`, or `none` for a table that is not rolled")),
        });
        self.dice = report.ok(dice).map(|dice| Named { dice, takes_modifier: notation != value });
        // The author has said that the table's own die is wrong, so that is no fallback.
        self.never_rolls = self.dice.is_none();
    }

    /// Reports comments that no table followed.
    pub fn discard(&mut self, report: &mut Report) {
        if let Some(span) = self.last.take() {
            report.push(
                warning("table-comment", &span, "this comment has no table or numbered list under it")
                    .hint("move it to the line just above the table's first row"),
            );
            *self = Self::default();
        }
    }
}
