//! Finds tables that lead to one another with no way out.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use crate::base::diagnostic::{Diagnostic, error};
use crate::base::name;
use crate::rules::procedure::program::{Action, Expr, Id, Part, Program, RowCode};
use crate::rules::table::Tables;

/// Each table that can never finish. One of each circle comes with the fault.
pub fn endless(tables: &Tables, program: &Program) -> Vec<(Id, Option<Diagnostic>)> {
    // For each row, the tables that it is sure to roll and that are not yet known to finish.
    let mut stuck: HashMap<&Id, Vec<BTreeSet<&Id>>> = HashMap::default();
    for table in
        program.tables.values().filter(|table| !table.needs.units.is_empty() && !table.needs.is_broken)
    {
        let rollable = table.rows.iter().filter(|row| row.keys.iter().any(|key| !key.is_empty()));
        stuck.insert(&table.id, rollable.map(sure_rolls).collect());
    }
    let mut waiting_on = HashMap::<&Id, Vec<(&Id, usize)>>::default();
    let mut finished: Vec<&Id> = program
        .tables
        .keys()
        .filter(|id| stuck.get(id).is_none_or(|rows| rows.is_empty() || rows.iter().any(BTreeSet::is_empty)))
        .collect();
    for (&id, rows) in &stuck {
        for (index, rolls) in rows.iter().enumerate() {
            rolls.iter().for_each(|&rolled| waiting_on.entry(rolled).or_default().push((id, index)));
        }
    }
    while let Some(id) = finished.pop() {
        stuck.remove(id);
        for (waiter, index) in waiting_on.remove(id).unwrap_or_default() {
            if stuck.get_mut(waiter).is_some_and(|rows| rows[index].remove(id) && rows[index].is_empty()) {
                finished.push(waiter);
            }
        }
    }

    let mut seen = HashSet::default();
    let mut found = Vec::new();
    for &id in stuck.keys().collect::<BTreeSet<_>>() {
        let mut path = Vec::new();
        let mut at = id;
        while seen.insert(at) {
            path.push(at);
            at = stuck[at][0].first().expect("a stuck row rolls a stuck table");
        }
        let circle = path.iter().position(|&step| step == at).map(|start| &path[start..]);
        found.push((id.clone(), circle.and_then(|circle| fault(tables, circle))));
    }
    found
}

fn fault(tables: &Tables, circle: &[&Id]) -> Option<Diagnostic> {
    let message = match circle {
        [only] => format!("every row of `{only}` leads to another roll, so it never ends"),
        _ => format!(
            "{} lead to each other with no way out",
            name::list(circle.iter().map(|id| format!("`{id}`")))
        ),
    };
    let span = &tables.get(circle[0])?.rows.first()?.span;
    Some(
        error("table-loop", span, message)
            .hint("give one of these tables a row that ends without rolling any of them again"),
    )
}

/// The tables that taking this row is certain to roll.
fn sure_rolls(row: &RowCode) -> BTreeSet<&Id> {
    let in_cells = row.cells.iter().flatten().filter_map(|part| match part {
        Part::Hole { value, .. } => Some(&**value),
        Part::Fixed(_) => None,
    });
    let in_steps = row.then.iter().filter_map(|step| match &step.action {
        Action::Show { row } => Some(row),
        _ => None,
    });
    in_cells.chain(in_steps).filter_map(rolled_table).collect()
}

fn rolled_table(expr: &Expr) -> Option<&Id> {
    match expr {
        Expr::Roll { table, .. } => Some(table),
        Expr::Nested { row } => rolled_table(row),
        _ => None,
    }
}
