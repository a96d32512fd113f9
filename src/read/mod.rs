//! Reads Markdown into documents, and other formats into tables.

pub mod import;
pub mod markdown;
