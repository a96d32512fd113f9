//! The proof of coverage, held against tables that are sound by construction.

use crate::base::diagnostic::Report;
use crate::base::source::Source;
use crate::base::yaml;
use crate::rules::dice::{Dice, Generator};

const DICE: [&str; 12] =
    ["d4", "d7", "d20", "d100", "2d6", "3d4-5", "d66", "d88", "d666", "4dF", "d6*4", "2d8kl1"];

/// Cuts the outcomes of `dice` into runs, gives some rows two of them, and shuffles the rows.
fn sound_keys(dice: &str, random: &mut Generator) -> Vec<String> {
    let outcomes: Vec<i32> = Dice::parse(dice).ok().unwrap().distribution().ok().unwrap().totals().collect();
    let mut keys: Vec<String> = Vec::new();
    let mut rest = outcomes.as_slice();
    while !rest.is_empty() {
        let run;
        (run, rest) = rest.split_at((1 + random.below(outcomes.len() as u32 / 4) as usize).min(rest.len()));
        let key =
            if let [only] = run { only.to_string() } else { format!("{} to {}", run[0], run[run.len() - 1]) };
        let place = random.below(keys.len() as u32 + 1) as usize;
        match keys.get_mut(place) {
            Some(other) if place > 0 && random.below(4) == 0 => *other = format!("{other}, {key}"),
            _ => keys.insert(place, key),
        }
    }
    keys
}

fn faults<'a>(dice: &str, keys: impl Iterator<Item = &'a String>) -> Vec<&'static str> {
    let rows: String = keys.enumerate().map(|(number, key)| format!("  {key}: Entry {number}\n")).collect();
    let mut report = Report::default();
    let root =
        yaml::parse(&Source::new("t.yaml", format!("dice: {dice}\nrows:\n{rows}")), &mut report).unwrap();
    let table = super::read("t", &root, &mut report);
    assert_eq!(table.is_faulty, report.errors() > 0);
    let mut codes: Vec<_> = report.diagnostics().iter().map(|fault| fault.code).collect();
    codes.dedup();
    codes
}

#[test]
fn removing_or_doubling_any_row_of_a_sound_table_is_caught() {
    let mut random = Generator::new(66);
    for dice in DICE.into_iter().cycle().take(120) {
        let keys = sound_keys(dice, &mut random);
        assert_eq!(faults(dice, keys.iter()), [""; 0], "{dice} {keys:?}");
        for key in &keys {
            assert_eq!(
                faults(dice, keys.iter().filter(|other| *other != key)),
                ["table-gap"],
                "{dice} {keys:?} less {key}"
            );
            assert_eq!(
                faults(dice, keys.iter().chain([key])),
                ["table-overlap"],
                "{dice} {keys:?} and {key}"
            );
        }
    }
}
