//! A page as a tree of blocks and inlines, and the walks over it.

pub mod text;
