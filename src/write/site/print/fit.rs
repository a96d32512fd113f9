//! Judges from its text how much room a table needs, so that `static/print.css` can fold it,
//! shrink it, keep it whole or run it across both columns, on any paper.
//!
//! Lengths are in ems of the table's own type.

use std::fmt::Write;

use crate::book::Print;
use crate::rules::table::Layout;

/// The width of a letter in running text, and of one in a word that happens to have broad ones.
const USUAL_LETTER: f32 = 0.5;
const BROAD_LETTER: f32 = 0.56;
const PADDING: f32 = 1.0;
/// A column of sentences reads badly with fewer letters to a line.
const SENTENCE_LETTERS: f32 = 22.0;
/// A longer key, such as a list of ranges, may wrap.
const KEY_LETTERS: f32 = 14.0;
/// The width of the text on the smallest paper, of one of its two columns, and of a column of A4.
const SMALL_PAGE: f32 = 39.0;
const SMALL_COLUMN: f32 = 23.0;
const COLUMN: f32 = 31.0;
/// A table that would not fit the smallest paper in the smallest type has its words broken.
const WIDEST: f32 = 60.0;
/// The widest list that stands twice side by side on a large page.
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
        let (mut longest, mut word, mut text, mut closer) = (0_u32, 0, 0_u32, None);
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
                    (1, false)
                }
                // Chinese, Japanese and Korean signs are square, and a line may end after any of them.
                (None, '\u{2e80}'..) => (2, true),
                _ => (1, matches!(character, ' ' | '\n' | '-')),
            };
            word = (word + letters) * u32::from(!ends_word);
            (longest, text) = (longest.max(word), text + letters);
        }
        Self { word: longest as f32, text: text as f32 }
    }
}

#[derive(Clone, Copy, Default)]
struct Column {
    widest: Extent,
    /// The letters in all its entries.
    letters: f32,
}

/// Takes in a table's cells, line by line.
#[derive(Default)]
pub struct Gauge {
    columns: Vec<Column>,
    /// For each line, the letters in its longest cell and in all its cells.
    lines: Vec<(f32, f32)>,
    head: usize,
    has_long_keys: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Header,
    Key,
    Entry,
}

impl Gauge {
    pub fn cell(&mut self, column: usize, kind: Cell, html: &str) {
        let Extent { word, text } = Extent::of(html);
        if column == 0 {
            self.lines.push((0.0, 0.0));
            self.head += usize::from(kind == Cell::Header);
        }
        if let Some((longest, all)) = self.lines.last_mut() {
            (*longest, *all) = (longest.max(text), *all + text);
        }
        self.has_long_keys |= kind == Cell::Key && text > KEY_LETTERS;
        let (word, text) = match kind {
            // A long header may wrap over short entries.
            Cell::Header => (word, 0.0),
            Cell::Key => (text.min(KEY_LETTERS), text),
            Cell::Entry => (word, text),
        };
        self.columns.resize(self.columns.len().max(column + 1), Column::default());
        let Column { widest, letters } = &mut self.columns[column];
        *widest = Extent { word: widest.word.max(word), text: widest.text.max(text) };
        *letters += text;
    }

    /// Of a numbered list that stands for a table.
    pub fn of_list(html: &str) -> Self {
        let mut gauge = Self::default();
        for item in html.split("</li>").filter(|item| item.contains("<li")) {
            gauge.cell(0, Cell::Key, "100");
            gauge.cell(1, Cell::Entry, item.trim());
        }
        gauge
    }

    /// Puts the table in an element that says what it needs.
    pub fn wrap(&self, html: &str, layout: Layout, print: &Print) -> String {
        let rows = self.lines.len() - self.head;
        let width = |letters: &dyn Fn(&Column) -> f32| -> f32 {
            let text = |column: &Column| letters(column).min(column.widest.text) * USUAL_LETTER;
            self.columns
                .iter()
                .map(|column| text(column).max(column.widest.word * BROAD_LETTER) + PADDING)
                .sum()
        };
        let (least, readable) = (width(&|_| 0.0), width(&|_| SENTENCE_LETTERS));
        // An entry far longer than the rest may take two lines.
        let natural = width(&|column| column.letters / rows.max(1) as f32 * 1.6);
        let paper = print.paper_or_usual();
        let is_small = paper != paper.unfolded();
        let column_width = if is_small && print.has_two_columns { SMALL_COLUMN } else { COLUMN };
        let is_wide = readable > column_width;
        let room = if print.has_two_columns && !is_wide { column_width } else { SMALL_PAGE };
        let folds = match layout {
            Layout::List if rows >= FOLD_FROM_ROWS && natural <= NARROW => rows / ROWS_IN_A_FOLD,
            _ => 1,
        };
        let height: f32 = self.lines.iter().map(|(_, all)| (all * USUAL_LETTER / room).ceil().max(1.0)).sum();
        let folded_height = height / (room / natural).floor().clamp(1.0, folds as f32);
        let classes = [
            (is_wide, WIDE),
            (least > WIDEST, " cramped"),
            (self.has_long_keys, " long-keys"),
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
