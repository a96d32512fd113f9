//! What a run is given, and sorting `--set` and an example's `given` into it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Start;
use crate::base::diagnostic::{Diagnostic, error};
use crate::base::name;
use crate::base::source::Span;
use crate::rules::procedure::program::Program;

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Answers {
    pub asks: BTreeMap<String, String>,
    /// Keyed by the procedure that keeps it, a dot, and its name.
    pub state: BTreeMap<String, String>,
}

impl Answers {
    /// Files each `name = value` under the ask or the state that has that name.
    pub fn typed(
        program: &Program,
        start: &Start,
        given: &[(String, String)],
        span: &Span,
    ) -> Result<Self, Diagnostic> {
        let mut answers = Self::default();
        if given.is_empty() {
            return Ok(answers);
        }
        let needed = program.dependencies(start.unit());
        let asked = needed.asked();
        let mut kept: Vec<(&str, &str)> = needed
            .procedures
            .iter()
            .flat_map(|owner| owner.state.iter().map(|field| (&*owner.id, field.name.as_str())))
            .collect();
        kept.sort_by_key(|(owner, _)| !matches!(start, Start::Procedure { id } if **id == **owner));
        for (typed, value) in given {
            let parts: Vec<&str> = typed.trim().split('.').collect();
            let with_member = |key: &str, members: &[&str]| {
                members.iter().fold(key.to_owned(), |key, member| format!("{key}.{}", name::slug(member)))
            };
            let qualified = kept
                .iter()
                .find(|(owner, name)| name::slug(parts[0]) == *owner && parts.get(1) == Some(name));
            if let Some((owner, name)) = qualified {
                answers.state.insert(with_member(&format!("{owner}.{name}"), &parts[2..]), value.clone());
            } else if asked.contains(&parts[0].split('#').next().unwrap_or_default()) {
                answers.asks.insert(with_member(parts[0], &parts[1..]), value.clone());
            } else if let Some((owner, name)) = kept.iter().find(|(_, name)| *name == parts[0]) {
                answers.state.insert(with_member(&format!("{owner}.{name}"), &parts[1..]), value.clone());
            } else {
                let fault =
                    error("unknown-name", span, format!("nothing here asks for or keeps `{}`", parts[0]));
                return Err(
                    fault.one_of(parts[0], asked.iter().copied().chain(kept.iter().map(|(_, name)| *name)))
                );
            }
        }
        Ok(answers)
    }

    /// Refuses an answer that the run passed over, such as one for a member that its collection lacks.
    pub fn check_used(&self, outcome: &super::Outcome, span: &Span) -> Result<(), Diagnostic> {
        let mut inputs: Vec<_> = outcome.kept.iter().collect();
        let mut waiting: Vec<_> = outcome.events.iter().collect();
        while let Some(event) = waiting.pop() {
            if let crate::rules::procedure::Event::Ask { input, .. } = event {
                inputs.push(input);
            }
            waiting.extend(event.working().iter().chain(event.then()));
        }
        for key in self.asks.keys().chain(self.state.keys()) {
            let is_for = |whole: &str| {
                key.strip_prefix(whole).is_some_and(|member| member.is_empty() || member.starts_with('.'))
            };
            let known: Vec<&str> = inputs
                .iter()
                .filter(|input| is_for(&input.key))
                .flat_map(|input| &input.answers)
                .map(|(key, _)| key.as_str())
                .collect();
            if !known.is_empty() && !known.contains(&key.as_str()) {
                return Err(error("unknown-name", span, format!("`{key}` cannot be given a value"))
                    .one_of(key, known));
            }
        }
        Ok(())
    }
}
