//! Changes to whole lines and words, which leave a text readable more often than libFuzzer's own.

use std::ops::Range;

use crate::dice::Dice;

/// Values at the edges of the schedulers' number types, and names that they treat apart.
pub const AWKWARD: &str = "0 1 -1 2 0.5 50 100 -0 1e-320 1e38 1e308 1e4000 NaN inf -inf Infinity \
    2147483647 2147483648 4294967295 4294967296 9223372036854775807 18446744073709551615 \
    0.000000 1.000000 0.999999 50% 0w 3w 7Ei root parent default true * + é İ a.b";

pub fn awkward(dice: &mut Dice) -> &'static str {
    dice.pick(&Vec::from_iter(AWKWARD.split(' ')))
}

pub fn mutate(data: &mut [u8], size: usize, most: usize, dice: &mut Dice) -> usize {
    if size == 0 || dice.chance(40) {
        return libfuzzer_sys::fuzzer_mutate(data, size, most);
    }
    let text = &data[..size];
    let line = |dice: &mut Dice| around(text, dice, |byte| byte != b'\n', 1);
    let word = |dice: &mut Dice| around(text, dice, |byte| byte.is_ascii_alphanumeric(), 0);
    let number = |dice: &mut Dice| around(text, dice, |byte| b"0123456789.".contains(&byte), 0);
    let (place, new) = match dice.below(7) {
        0 => (line(dice), &[][..]),
        1 => {
            let (start, first, last) = (line(dice).start, line(dice), line(dice));
            let end = if dice.chance(30) { last.end } else { 0 };
            (start..start, &text[first.start..first.end.max(end)])
        }
        2 => (word(dice), &text[word(dice)]),
        3 => (word(dice), awkward(dice).as_bytes()),
        4 => (number(dice), &text[number(dice)]),
        _ => (number(dice), awkward(dice).as_bytes()),
    };
    let changed = [&text[..place.start], new, &text[place.end..]].concat();
    let size = changed.len().min(most);
    data[..size].copy_from_slice(&changed[..size]);
    size
}

/// A random run of bytes that are `within`, and `more` after it.
fn around(text: &[u8], dice: &mut Dice, within: fn(u8) -> bool, more: usize) -> Range<usize> {
    let from = dice.below(text.len());
    let at = ((from..text.len()).find(|&at| within(text[at]))).unwrap_or(from);
    let before = text[..at].iter().rev().take_while(|&&byte| within(byte));
    let after = text[at..].iter().take_while(|&&byte| within(byte));
    at - before.count()..text.len().min(at + after.count() + more)
}
