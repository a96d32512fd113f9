//! Runs a procedure's worked examples.

use super::program::{Expr, Id, Program};
use super::run::{Answers, Roller, Start, run_and_test};
use super::transcript::transcript;
use crate::base::diagnostic::{Diagnostic, error};
use crate::base::source::{Snippet, Span};

pub struct Example {
    pub given: Vec<(String, String)>,
    pub dice: Vec<i32>,
    pub expect: Option<(Expr, Snippet)>,
    pub says: Option<Snippet>,
    pub span: Span,
}

pub fn check(program: &Program, procedure: &Id, example: &Example) -> Result<(), Diagnostic> {
    let start = Start::Procedure { id: procedure.clone() };
    let answers = Answers::typed(program, &start, &example.given, &example.span)?;
    let mut roller = Roller::new(0, example.dice.clone());
    let test = example.expect.as_ref().map(|(test, _)| test);
    let (outcome, holds) = run_and_test(program, &start, &answers, &mut roller, test).map_err(|fault| {
        let Diagnostic { message, hint, .. } = fault.diagnostic(&example.span);
        error("example", &example.span, format!("this example stops early: {message}")).hint(hint)
    })?;
    answers.check_used(&outcome, &example.span)?;
    let lines: Vec<String> = transcript(&outcome.events, program).iter().map(|line| line.plain()).collect();
    let wrong = |Snippet { text, span }: &Snippet, problem: &str| {
        let hint = format!("correct the example or the steps; the run showed: {}", lines.join(" / "));
        Err(error("example", span, format!("in this example, `{text}` {problem}")).hint(hint))
    };
    match (&example.expect, &example.says) {
        (Some((_, expected)), _) if !holds => wrong(expected, "does not hold"),
        (_, Some(says)) if !lines.iter().any(|line| line.contains(&says.text)) => {
            wrong(says, "is never said")
        }
        _ if roller.unused() > 0 => {
            let used = example.dice.len() - roller.unused();
            let message =
                format!("this example gives {} dice, and the run throws {used}", example.dice.len());
            Err(error("example", &example.span, message)
                .hint("remove the dice that are left over, or look for a step that was skipped")
                .softened())
        }
        _ => Ok(()),
    }
}
