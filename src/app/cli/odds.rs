//! `odds`.

use std::io::Write;

use clap::Args;
use num_traits::ToPrimitive;
use serde_json::json;

use super::target::{Options, Target};
use super::{Done, Format, print_json, stdout};
use crate::rules::dice::{Chance, percent};
use crate::rules::procedure::Start;
use crate::rules::procedure::odds::{self, Outcome};

const BAR_WIDTH: f64 = 24.0;
const TEXT_WIDTH: usize = 44;
/// Fractions longer than this are left to the JSON.
const FRACTION_WIDTH: usize = 15;

/// Show the exact chance of each outcome, following chains of tables
#[derive(Args)]
#[command(after_help = "\
Examples:
  rollbook odds 2d6
  rollbook odds accidents --format json")]
pub struct Odds {
    #[command(flatten)]
    target: Options,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl Odds {
    pub(super) fn run(self) -> Done {
        let Target { program, start, answers, span } = self.target.target()?;
        let odds = match &start {
            Start::Dice { dice } => {
                let totals = dice.distribution().map_err(|fault| fault.at(dice, &span))?;
                let outcome = |(total, ways): &(i32, _)| Outcome {
                    text: total.to_string(),
                    table: None,
                    chance: totals.chance(ways),
                    routes: Vec::new(),
                };
                odds::Odds { outcomes: totals.outcomes.iter().map(outcome).collect(), success: None }
            }
            _ => odds::odds(&program, &start, &answers).map_err(|unknown| unknown.diagnostic(&span))?,
        };
        if self.format == Format::Json {
            let outcomes = odds.outcomes.iter().map(|Outcome { text, table, chance, routes }| {
                let routes: Vec<_> = routes
                    .iter()
                    .map(|(through, chance)| json!({ "through": through, "chance": fraction(chance) }))
                    .collect();
                json!({ "text": text, "chance": fraction(chance), "table": table, "routes": routes })
            });
            return Ok(print_json(
                &json!({ "outcomes": outcomes.collect::<Vec<_>>(), "success": odds.success.as_ref().map(fraction) }),
            )?);
        }
        let mut out = stdout();
        let width = odds
            .outcomes
            .iter()
            .map(|outcome| outcome.text.chars().count() + 2)
            .max()
            .unwrap_or(0)
            .min(TEXT_WIDTH);
        let longest =
            odds.outcomes.iter().map(|outcome| &outcome.chance).max().and_then(Chance::to_f64).unwrap_or(1.0);
        let mut table = odds.outcomes.first().and_then(|outcome| outcome.table.as_ref());
        for outcome in &odds.outcomes {
            if let Some(next) = outcome.table.as_ref().filter(|next| table != Some(next)) {
                writeln!(out, "\n{}", program.tables[next].title)?;
                table = Some(next);
            }
            let bar =
                "█".repeat((outcome.chance.to_f64().unwrap_or(0.0) / longest * BAR_WIDTH).round() as usize);
            writeln!(
                out,
                "{}  {}",
                line(&outcome.text, &outcome.chance, width),
                if bar.is_empty() { "▏" } else { &bar }
            )?;
            for (through, chance) in outcome.routes.iter().filter(|_| outcome.routes.len() > 1).take(4) {
                let names: Vec<String> = through.iter().map(|text| cut(text, 14)).collect();
                let route = if names.is_empty() {
                    "  directly".to_owned()
                } else {
                    format!("  by {}", names.join(" → "))
                };
                writeln!(out, "{}", line(&route, chance, width))?;
            }
        }
        if let Some(chance) = &odds.success {
            writeln!(out, "\nChance of success: {} ({})", percent(chance), fraction(chance))?;
        }
        Ok(out.flush()?)
    }
}

fn line(text: &str, chance: &Chance, width: usize) -> String {
    let fraction =
        Some(fraction(chance)).filter(|fraction| fraction.len() <= FRACTION_WIDTH).unwrap_or_default();
    format!("{:width$} {:>7} {fraction:>FRACTION_WIDTH$}", cut(text, width), percent(chance))
}

fn cut(text: &str, width: usize) -> String {
    let kept = if text.chars().count() > width { width - 1 } else { width };
    let shown = text.chars().take(kept).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain((kept < width).then_some('…')).collect()
}

/// Always with its denominator, so that certainty is `1/1`.
fn fraction(chance: &Chance) -> String {
    format!("{}/{}", chance.numer(), chance.denom())
}
