//! Writes a book for other tools, and says what they cannot be told.

mod credits;
mod foundry;
mod markdown;
pub mod printed;

pub use foundry::{Flags, foundry};
pub use markdown::markdown;

use crate::write::site::Site;

#[derive(Default)]
pub struct Export {
    pub files: Site,
    /// The id of each table, procedure or page that lost something, and what.
    pub simplified: Vec<(String, &'static str)>,
}
