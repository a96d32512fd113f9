//! A table's rows as a reader is shown them, in no output's format.

use crate::base::source::Snippet;
use crate::book::Book;
use crate::document::text::{Piece, Text};
use crate::rules::procedure::{Id, RowCode, Unit};
use crate::rules::table::Table;

pub struct Printed<'a> {
    /// Each hole holds what stands there until it is rolled: its dice, or its table's title.
    pub cells: Vec<Text>,
    /// The id and title of what the row always goes on to.
    pub leads_to: Vec<(Id, &'a str)>,
    pub code: &'a RowCode,
}

pub fn rows<'a>(book: &'a Book, table: &'a Table) -> impl Iterator<Item = Printed<'a>> {
    let program = &book.program;
    table.rows.iter().zip(&program.tables[table.id.as_str()].rows).map(move |(row, code)| {
        let cell = |column: usize| {
            let piece = |(part, piece): (usize, &Piece)| match piece {
                Piece::Hole(hole) => Piece::Hole(Box::new(Snippet {
                    text: code.hole(column, part).0,
                    span: hole.span.clone(),
                })),
                piece => piece.clone(),
            };
            row.cells[column].text.iter().enumerate().map(piece).collect()
        };
        let titled = |unit: Unit| match unit {
            Unit::Table(id) => (id.clone(), program.tables[&id].title.as_str()),
            Unit::Procedure(id) => (id.clone(), program.procedures[&id].title.as_str()),
        };
        Printed {
            cells: (0..row.cells.len()).map(cell).collect(),
            leads_to: code.leads_to().into_iter().map(titled).collect(),
            code,
        }
    })
}

impl Printed<'_> {
    /// Whether its `then` does more than go on to other tables.
    pub fn has_steps(&self) -> bool {
        self.code.then.len() > self.leads_to.len()
    }

    pub fn holes(&self) -> impl Iterator<Item = &str> {
        self.cells
            .iter()
            .flatten()
            .filter_map(|piece| if let Piece::Hole(hole) = piece { Some(hole.text.as_str()) } else { None })
    }
}
