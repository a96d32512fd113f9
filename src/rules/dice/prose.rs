//! Finds dice in running text.

use std::ops::Range;

use super::notation::{DIE_LETTERS, leading_pool, number_length, operator};
use super::{Dice, Die, Operator};
use crate::base::limits;
use crate::document::{self, Inline, Node};

pub struct Mention {
    pub range: Range<usize>,
    pub dice: Dice,
}

/// Every roll that `text` names, in order.
pub fn mentions(text: &str) -> Vec<Mention> {
    let mut found = Vec::new();
    if !may_name_a_die(text.as_bytes()) {
        return found;
    }
    let mut resume = 0;
    let mut in_word = false;
    for (start, c) in text.char_indices() {
        let may_start = !in_word && start >= resume && (c.is_ascii_digit() || DIE_LETTERS.contains(&c));
        in_word = joins_word(c)
            || (in_word
                && matches!(c, '.' | ',')
                && is_digit_at(text, start + 1)
                && is_digit_at(text, start - 1));
        if may_start && let Some(mention) = mention_at(text, start) {
            resume = mention.range.end;
            found.push(mention);
        }
    }
    found
}

/// Wraps each roll that prose names, so that a page can make it tappable.
pub fn mark(nodes: &mut Vec<Node>) {
    let wrapper = |mention: Mention| (mention.range, Inline::Dice(mention.dice.to_string().into()));
    document::wrap_prose(nodes, &mut |text, _| mentions(text).into_iter().map(wrapper).collect());
}

/// Nearly all of a book's text fails this, and without branches it is tested many bytes at a time.
fn may_name_a_die(bytes: &[u8]) -> bool {
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    pairs.fold(false, |found, (&letter, &size)| {
        let is_letter =
            (letter | 0x20 == b'd') | (letter | 0x20 == b'w') | (letter | 0x20 == b'z') | (letter >= 0x80);
        found | (is_letter & (size.is_ascii_digit() | (size == b'%') | (size | 0x20 == b'f')))
    })
}

fn is_digit_at(text: &str, at: usize) -> bool {
    text.as_bytes().get(at).is_some_and(u8::is_ascii_digit)
}

/// Scripts that put no space between words may touch dice.
fn joins_word(c: char) -> bool {
    c == '_' || (c.is_alphanumeric() && c < '\u{2E80}')
}

fn mention_at(text: &str, start: usize) -> Option<Mention> {
    let (mut end, mut has_dice) = operand(text, start)?;
    let mut accepted = None;
    while end - start <= limits::NOTATION {
        if has_dice && !text[end..].starts_with(joins_word) {
            accepted = Some(end);
        }
        let Some((next, is_dice)) = continuation(text, end, has_dice) else { break };
        end = next;
        has_dice |= is_dice;
    }
    let range = start..accepted?;
    Some(Mention { dice: Dice::parse(&text[range.clone()]).ok()?, range })
}

/// Where the number or pool at `start` ends, and whether it is a pool.
fn operand(text: &str, start: usize) -> Option<(usize, bool)> {
    let rest = &text[start..];
    let Some((pool, length)) = leading_pool(rest) else {
        let end = start + number_length(rest);
        let is_decimal = text[end..].starts_with(['.', ',']) && is_digit_at(text, end + 1);
        return (end > start && !is_decimal).then_some((end, false));
    };
    let typed = &rest[..length];
    let looks_like_a_label = !typed.starts_with(|c: char| c == 'd' || c.is_ascii_digit())
        && matches!(pool.as_ref().ok()?.lone_die(), Some(Die::Numbered(sides))
            if ![3, 4, 6, 8, 10, 12, 20, 30, 100].contains(&sides));
    let is_lone_fudge = typed.len() == 2 && typed.ends_with(['f', 'F']) && typed != "dF";
    if looks_like_a_label || is_lone_fudge {
        return None;
    }
    // In "Take 2d6!" the mark ends the sentence; in "roll d6! twice" the die explodes.
    let after = rest[length..].trim_start_matches(' ');
    let is_exclamation = typed.ends_with('!')
        && (after.starts_with(|c: char| c.is_uppercase() || "!?\"”\n".contains(c))
            || (after.is_empty() && text[..start].ends_with(' ')));
    Some((start + length - usize::from(is_exclamation), true))
}

/// Where the next operator and operand end, if they belong to the same roll.
fn continuation(text: &str, end: usize, has_dice: bool) -> Option<(usize, bool)> {
    let skip_space = |at: usize| {
        at + text[at..].chars().next().filter(|c| matches!(c, ' ' | '\u{a0}')).map_or(0, char::len_utf8)
    };
    let sign_at = skip_space(end);
    let sign = text[sign_at..].chars().next()?;
    let operator = operator(sign)?;
    let after_sign = sign_at + sign.len_utf8();
    let operand_at = skip_space(after_sign);
    let (next, is_dice) = operand(text, operand_at)?;
    let is_spaced = sign_at > end && operand_at > after_sign;
    let belongs = match operator {
        Operator::Add | Operator::Multiply => true,
        // "1 - d6 rats" and "2d6 — 3 at night" use the dash as punctuation.
        Operator::Subtract => !is_spaced || (has_dice && sign != '—'),
        // "d6/d8" offers a choice.
        Operator::Divide => has_dice && !is_dice,
    };
    belongs.then_some((next, is_dice))
}
