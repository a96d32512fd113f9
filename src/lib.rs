#![allow(dead_code, unused_imports)]
mod color;
mod diagnostic;
mod limits;
mod name;
mod source;
mod yaml;
