//! Adds up the chance of each fact about a run, and solves for runs that come round again.

use std::collections::BTreeSet;

use foldhash::HashMap;
use num_traits::{One, Zero};

use crate::rules::dice::Chance;
use crate::rules::procedure::event::TableRoll;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Fact {
    Reached(String),
    /// The rows that led to a text, and then the text.
    Route(Vec<String>),
    Decided(bool),
    /// The run came round to this roll again, having reached these texts.
    Again(TableRoll, BTreeSet<String>),
    Retried(usize),
}

/// The chance of each fact, in the order that they were first met.
#[derive(Default)]
pub struct Tally {
    pub chances: Vec<(Fact, Chance)>,
    positions: HashMap<Fact, usize>,
}

impl Tally {
    pub fn add(&mut self, fact: Fact, chance: &Chance) {
        let position = *self.positions.entry(fact).or_insert_with_key(|fact| {
            self.chances.push((fact.clone(), Chance::zero()));
            self.chances.len() - 1
        });
        self.chances[position].1 += chance;
    }

    pub fn get(&self, fact: &Fact) -> Option<&Chance> {
        self.positions.get(fact).map(|&position| &self.chances[position].1)
    }

    pub fn success(&self) -> Option<Chance> {
        self.get(&Fact::Decided(true))
            .cloned()
            .or_else(|| self.get(&Fact::Decided(false)).map(|_| Chance::zero()))
    }

    pub fn texts(&self) -> impl Iterator<Item = &String> {
        self.chances
            .iter()
            .filter_map(|(fact, _)| if let Fact::Reached(text) = fact { Some(text) } else { None })
    }

    pub fn returns(&self) -> impl Iterator<Item = (&TableRoll, &BTreeSet<String>, &Chance)> {
        self.chances.iter().filter_map(|(fact, chance)| {
            if let Fact::Again(roll, seen) = fact { Some((roll, seen, chance)) } else { None }
        })
    }
}

/// The chance of reaching `text`: at once, or else after coming round again any number of times.
pub fn reach_chance(text: &String, first: &Tally, rolls: &[TableRoll], tallies: &[Tally]) -> Chance {
    let count = rolls.len();
    // x = Σ weight × (x of the roll returned to) + direct, as `count` weights and then `direct`.
    let equation = |tally: &Tally| {
        let mut terms = vec![Chance::zero(); count + 1];
        for (roll, _, chance) in tally.returns().filter(|(_, seen, _)| !seen.contains(text)) {
            terms[rolls.iter().position(|known| known == roll).expect("every return was explored")] += chance;
        }
        terms[count] = tally.get(&Fact::Reached(text.clone())).cloned().unwrap_or_default();
        terms
    };
    let mut equations: Vec<Vec<Chance>> = tallies.iter().chain([first]).map(equation).collect();
    for unknown in 0..count {
        let leaves = Chance::one() - std::mem::take(&mut equations[unknown][unknown]);
        let solved: Vec<Chance> = equations[unknown]
            .iter()
            .map(|term| if leaves.is_zero() { Chance::zero() } else { term / &leaves })
            .collect();
        for later in &mut equations[unknown + 1..] {
            let weight = std::mem::take(&mut later[unknown]);
            later.iter_mut().zip(&solved).for_each(|(term, solved)| *term += &weight * solved);
        }
    }
    equations[count][count].clone()
}
