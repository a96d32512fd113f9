//! Knows a range that a spreadsheet has turned into a date.

use std::ops::RangeInclusive;

use crate::base::diagnostic::{Diagnostic, error};
use crate::base::source::Snippet;

/// As spreadsheets shorten them in English, German, French, Spanish, Italian, Dutch, Polish and Russian.
const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec mär mrz mai okt dez janv févr mars avr juin \
    juil août déc ene abr ago dic gen mag giu lug set ott mrt mei sty lut kwi maj cze lip sie wrz paź lis gru \
    янв фев мар апр май июн июл авг сен окт ноя дек";
/// A date in this century, in a cell that was then formatted as a number.
const DAY_NUMBERS: RangeInclusive<u32> = 36_526..=73_050;

pub fn fault(Snippet { text, span }: &Snippet) -> Option<Diagnostic> {
    is_date(text).then(|| {
        error(
            "import-date",
            span,
            format!("`{text}` is a date, which is what a spreadsheet makes of a range such as `1-2`"),
        )
        .hint("format the column as text and type its ranges again; if dates are meant, use `--dice none`")
    })
}

fn is_date(text: &str) -> bool {
    let lower = text.to_lowercase();
    let parts: Vec<&str> =
        lower.split(['-', '/', '.', ' ', ',', '月', '日', '年']).filter(|part| !part.is_empty()).collect();
    let is_number = |part: &str| part.len() <= 4 && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &str| MONTHS.split_whitespace().any(|month| month == part);
    match parts[..] {
        [number] => number.parse().is_ok_and(|day| DAY_NUMBERS.contains(&day)),
        [first, second] if is_number(first) && is_number(second) => lower.contains('月'),
        [first, second, ..] if is_month(first) || is_month(second) => {
            parts.len() <= 3 && (is_number(first) || is_number(second))
        }
        [first, second, third, ..] => {
            let is_list = lower.contains(',');
            !is_list && [first, second, third].into_iter().all(is_number)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::is_date;

    #[test]
    fn dates_are_known_in_each_spelling() {
        for date in [
            "2-Jan",
            "Mar-06",
            "02. Mrz",
            "01-févr.",
            "1/2/2024",
            "02.01.24",
            "2024-01-02 00:00:00",
            "1月2日",
            "45293",
        ] {
            assert!(is_date(date), "{date}");
        }
        for other in ["1-2", "1, 3, 5", "10 marbles", "May", "100", "6 or less", "1.5"] {
            assert!(!is_date(other), "{other}");
        }
    }
}
