//! The signs that a map's terrains are drawn with, so that it reads without colour.

use crate::base::name;

#[derive(Debug, PartialEq)]
pub struct Symbol {
    /// Its own name, then other words for the same land.
    pub names: &'static [&'static str],
    /// The terrain's colour, unless the author gives one.
    pub color: &'static str,
    /// Pen strokes from the middle of a hex that is 60 wide and 52 high, as a relative SVG path.
    pub strokes: &'static str,
}

impl Symbol {
    /// The symbol for a terrain's name. The last word decides, so a `Forest lake` is a lake.
    pub fn suited_to(terrain: &str) -> Option<&'static Self> {
        let slug = name::slug(terrain);
        let singular = |word: &str| word.trim_end_matches('s').to_owned();
        slug.rsplit('-').map(singular).find_map(|word| {
            SYMBOLS.iter().find(|symbol| symbol.names.iter().any(|name| singular(name) == word))
        })
    }
}

const fn symbol(names: &'static [&'static str], color: &'static str, strokes: &'static str) -> Symbol {
    Symbol { names, color, strokes }
}

#[rustfmt::skip]
pub static SYMBOLS: [Symbol; 20] = [
    symbol(&["plains", "grass", "grassland", "meadow", "pasture", "steppe"], "#d5d88f",
        "m-8-1v-5m-2 5l-2-4m6 4l2-4m12 12v-5m-2 5l-2-4m6 4l2-4"),
    symbol(&["fields", "farm", "farmland"], "#e3cf7a",
        "m-13-2l5-7m0 7l5-7m0 7l5-7m-4 11h14m-15 4h14m-15 4h14"),
    symbol(&["forest", "woods", "woodland", "jungle"], "#6fa565",
        "m-6 10v-5m-7 0l4-6h-2l5-9 5 9h-2l4 6zm20 3v-4m-5 0l5-13 5 13z"),
    symbol(&["hills", "downs", "highlands"], "#c2b072",
        "m-15 7q8-16 17 0m-3-6q7-14 16 2m-20 0l1 3m13-7l1 3"),
    symbol(&["mountains", "peaks", "mount"], "#a3968c",
        "m-16 9l11-20 11 20m-3-6l5-8 8 14m-21-20l-1 8 3 4-1 6"),
    symbol(&["desert", "dunes", "sands"], "#f0d18b",
        "m-14 1q6-1 10-7 3 5 9 6m-6 8q6-1 9-6 2 4 7 5m-25 0h.5m4-2h.5m14-12h.5"),
    symbol(&["waste", "wasteland", "badlands", "barrens", "desolation"], "#c4a48f",
        "m-11 9h22m-11 0v-11l-3-8m3 14l6-5 1-6m-1 6l4-1m-10 2l-6-3-2-4"),
    symbol(&["marsh", "marshes", "swamp", "bog", "fen"], "#84b3a0",
        "m-13 4h26m-21 5h7m4 0h6m-9-5v-12m-3 12q0-6-4-9m10 9q0-6 4-9"),
    symbol(&["river", "stream"], "#86b9dc",
        "m-12-3q3-4 6 0t6 0 6 0 6 0m-24 7q3-4 6 0t6 0 6 0 6 0"),
    symbol(&["lake", "pond", "pool"], "#6ba3d3",
        "m-14 0a14 8 0 1 0 28 0a14 8 0 1 0-28 0m7-2h8m-2 4h8"),
    symbol(&["sea", "ocean", "water"], "#5b92c7",
        "m-14-3q5 0 7-5 2 5 7 5t7-5q2 5 7 5m-21 10q5 0 7-5 2 5 7 5"),
    symbol(&["ice", "snow", "glacier", "tundra"], "#d3e6ec",
        "m0-10v20m-9-15l18 10m0-10l-18 10m6-14l3 3 3-3m-6 18l3-3 3 3"),
    symbol(&["chasm", "abyss", "canyon", "gorge", "rift", "gulf"], "#86788f",
        "m-15 3l7-7 5 1 6-5 4 3 8-1-7 7-5 0-5 6-5-4zm7-7v4m5-3v5m6-10v6m4-3v3"),
    symbol(&["cave", "cavern", "mine"], "#9b8b7d",
        "m-14 8q3-17 14-17t14 17zm9 0v-4a5 5 0 0 1 10 0v4"),
    symbol(&["bridge", "ford"], "#b4c3c9",
        "m-14 7v-8q14-10 28 0v8h-7a7 7 0 0 0-14 0zm0-8v-5m28 5v-5m-14 0v-4"),
    symbol(&["village", "hamlet", "inn"], "#dfb287",
        "m-11 0l11-10 11 10m-19-2v11h16v-11m-10 11v-6h4v6"),
    symbol(&["city", "cities", "town", "castle", "keep", "fort"], "#d98f76",
        "m-13 9v-14l4-6 4 6v4h10v-4l4-6 4 6v14zm10 0v-3a3 3 0 0 1 6 0v3m-16-14h8m10 0h8"),
    symbol(&["temple", "shrine", "sanctuary", "sanctuaries"], "#ecc562",
        "m-12-4l12-7 12 7zm0 13h24m-21 0v-13m6 13v-13m6 13v-13m6 13v-13"),
    symbol(&["ruins"], "#bdb3a0",
        "m-13 9h26m-22 0v-17l5 3v14m5 0v-8l3 2 3-4v10m-18-17h4"),
    symbol(&["graves", "graveyard", "tombs", "cemetery", "necropolis", "barrow"], "#aaa3bd",
        "m-14 9h28m-24 0v-12a5.5 6 0 0 1 11 0v12m-8-11h5m-5 4h5m6 7v-6a3 3 0 0 1 6 0v6"),
];
