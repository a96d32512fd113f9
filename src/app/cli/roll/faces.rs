//! Decides how the faces given with `--dice` are read, and says what became of them.

use crate::app::cli::report;
use crate::rules::procedure::{self, Answers, Program, Roller, Start};

/// Whether `count` runs use every face when each die takes one. `2d100 --dice 70,5` is then two dice and no pair.
pub fn fit_one_each(
    program: &Program,
    start: &Start,
    mut answers: Answers,
    mut roller: Roller,
    count: u32,
) -> bool {
    for _ in 0..count {
        if roller.unused() == 0 {
            break;
        }
        let Ok(outcome) = procedure::run(program, start, &answers, &mut roller) else { return false };
        answers.state = outcome.state;
    }
    roller.unused() == 0
}

/// Tells of faces that were left over, or that could have meant something else.
pub fn note(roller: &Roller) -> Option<String> {
    let faces = &roller.faces;
    if !faces.given.is_empty() {
        let unused: Vec<String> = faces.given.iter().map(i32::to_string).collect();
        return Some(format!(
            "note: {} given with --dice went unused: {}\n  = help: give one face for each die; a d100 is `75`, or its tens and units as `70,5`",
            report::count(unused.len(), "face"),
            unused.join(", ")
        ));
    }
    let (tens, units) = faces.split_pair?;
    let whole = if tens + units == 0 { 100 } else { tens + units };
    Some(format!(
        "note: {tens:02},{units} was read as two rolls, since each face has a die to go to\n  = help: if it is one percentile roll, give it as `{whole}`"
    ))
}
