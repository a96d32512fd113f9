//! Judges from its text how much room a table needs, so that `static/print.css` can fold it,
//! shrink it, keep it whole or run it across both columns, on any paper.
//!
//! Lengths are in ems of the table's own type.

use std::fmt::Write;

use crate::book::Print;
use crate::table::Layout;

/// The width of a letter in running text, and of one in a word that happens to have broad ones.
const USUAL_LETTER: f32 = 0.5;
const BROAD_LETTER: f32 = 0.58;
const PADDING: f32 = 1.1;
/// A column of sentences reads badly in less than this.
const SENTENCE_WIDTH: f32 = 11.0;
/// A table that would not fit the smallest paper in the smallest type has its words broken.
const WIDEST: f32 = 60.0;
/// The widest list that stands twice side by side on any paper.
const NARROW: f32 = 26.0;
const FOLD_FROM_ROWS: usize = 10;
const ROWS_IN_A_FOLD: usize = 5;
const MOST_FOLDS: usize = 4;
/// A table of no more lines than this is never split.
const WHOLE_UP_TO_LINES: f32 = 14.0;
/// The letters on one line of a grid's cell, and the height of that line.
const GRID_LETTERS: f32 = 12.0;
const GRID_LINE: f32 = 1.55;

const OPENING: &str = r#"<div class="fit"#;
const WIDE: &str = " wide";

/// In letters: the longest word, and the whole text.
#[derive(Clone, Copy, Default)]
struct Extent {
    word: f32,
    text: f32,
}

impl Extent {
    fn of(html: &str) -> Self {
        let (mut extent, mut word, mut closer) = (Self::default(), 0.0, None);
        for character in html.chars() {
            let (letters, ends_word) = match (closer, character) {
                (Some(end), _) => {
                    closer = closer.filter(|_| character != end);
                    continue;
                }
                (None, '<') => {
                    closer = Some('>');
                    continue;
                }
                (None, '&') => {
                    closer = Some(';');
                    (1.0, false)
                }
                (None, ' ' | '\n' | '-') => (1.0, true),
                // Chinese, Japanese and Korean signs are square, and a line may end after any of them.
                (None, '\u{2e80}'..) => (2.0, true),
                _ => (1.0, false),
            };
            word = if ends_word { 0.0 } else { word + letters };
            extent = Self { word: extent.word.max(word), text: extent.text + letters };
        }
        extent
    }
}

/// Takes in a table's cells, line by line.
#[derive(Default)]
pub struct Gauge {
    columns: Vec<Extent>,
    /// For each line, the letters in its longest cell and in all its cells.
    lines: Vec<(f32, f32)>,
    head: usize,
}

impl Gauge {
    pub fn cell(&mut self, column: usize, is_head: bool, html: &str) {
        let Extent { word, text } = Extent::of(html);
        if column == 0 {
            self.lines.push((0.0, 0.0));
            self.head += usize::from(is_head);
        }
        self.columns.resize(self.columns.len().max(column + 1), Extent::default());
        let widest = &mut self.columns[column];
        // A long header may wrap over short entries.
        *widest =
            Extent { word: widest.word.max(word), text: widest.text.max(if is_head { word } else { text }) };
        if let Some((longest, all)) = self.lines.last_mut() {
            (*longest, *all) = (longest.max(text), *all + text);
        }
    }

    /// Of a numbered list that stands for a table.
    pub fn of_list(html: &str) -> Self {
        let mut gauge = Self::default();
        for item in html.split("</li>").filter(|item| item.contains("<li")) {
            gauge.cell(0, false, "100");
            gauge.cell(1, false, item.trim());
        }
        gauge
    }

    /// Puts the table in an element that says what it needs.
    pub fn wrap(&self, html: &str, layout: Layout, print: &Print) -> String {
        let width = |most: f32| -> f32 {
            let text = |column: &Extent| (column.text * USUAL_LETTER).min(most);
            self.columns.iter().map(|column| text(column).max(column.word * BROAD_LETTER) + PADDING).sum()
        };
        let (least, readable, natural) = (width(0.0), width(SENTENCE_WIDTH), width(f32::MAX));
        let paper = print.paper_or_usual();
        let column_width = if paper == paper.unfolded() { 31.0 } else { 22.0 };
        let is_wide = readable > column_width;
        let room = if is_wide { 2.0 * column_width } else { column_width };
        let rows = self.lines.len() - self.head;
        let folds = match layout {
            Layout::List if rows >= FOLD_FROM_ROWS && natural <= NARROW => rows / ROWS_IN_A_FOLD,
            _ => 1,
        };
        let height: f32 = self.lines.iter().map(|(_, all)| (all * USUAL_LETTER / room).ceil().max(1.0)).sum();
        let folded_height = height / (room / natural).floor().clamp(1.0, folds as f32);
        let classes = [
            (is_wide, WIDE),
            (least > WIDEST, " cramped"),
            (folds > 1, " fold"),
            (layout == Layout::Grid || folded_height <= WHOLE_UP_TO_LINES, " whole"),
        ];
        let mut out = String::with_capacity(html.len() + 100);
        out.push_str(OPENING);
        out.extend(classes.into_iter().filter(|(applies, _)| *applies).map(|(_, class)| class));
        let _ =
            write!(out, r#"" style="--least:{};--readable:{}"#, least.min(WIDEST).ceil(), readable.ceil());
        if folds > 1 {
            let _ = write!(out, ";--fold:{};--folds:{}", natural.ceil(), folds.min(MOST_FOLDS));
        }
        if layout == Layout::Grid {
            let lines = self.lines.iter().map(|(longest, _)| (longest / GRID_LETTERS).ceil().max(1.0));
            let _ = write!(out, ";--tall:{}", (lines.sum::<f32>() * GRID_LINE).ceil());
        }
        out.extend(["\">", html, "</div>"]);
        out
    }
}

/// Whether a figure's table needs more than one column.
pub fn is_wide(figure: &str) -> bool {
    figure.split_once(OPENING).is_some_and(|(_, rest)| rest.starts_with(WIDE))
}
