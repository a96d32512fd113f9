//! Reads Markdown into documents, and other formats into tables.

mod html;
pub mod import;
pub mod markdown;
mod tree;
