//! Whether a placement rule's filter is a regular expression that Go would compile.

const CLASSES: &str = "alnum alpha ascii blank cntrl digit graph lower print punct space upper \
                       word xdigit";
const MOST_REPEATS: u32 = 1000;

/// YuniKorn also wants a character that no plain name has.
pub fn is_pattern(text: &str) -> bool {
    text.contains(|c| "^$*+?()[{}|".contains(c)) && compiles(text).is_some()
}

fn compiles(mut rest: &str) -> Option<()> {
    let (mut depth, mut has_operand, mut was_repeat) = (0_usize, false, false);
    while let Some(first) = rest.chars().next() {
        let counted = counted_repeat(rest);
        rest = &rest[first.len_utf8()..];
        let is_repeat = matches!(first, '*' | '+' | '?') || counted.is_some();
        match first {
            _ if is_repeat => {
                let (is_sound, after) = counted.unwrap_or((true, rest));
                (is_sound && has_operand && !was_repeat).then_some(())?;
                rest = after.strip_prefix('?').unwrap_or(after);
            }
            '(' => {
                let opens;
                (opens, rest) = group(rest)?;
                depth += usize::from(opens);
                has_operand &= !opens;
            }
            '|' => has_operand = false,
            _ => {
                match first {
                    ')' => depth = depth.checked_sub(1)?,
                    '[' => rest = class(rest)?,
                    '\\' if rest.starts_with('Q') => {
                        rest = rest.split_once("\\E").map_or("", |parts| parts.1);
                    }
                    '\\' if rest.starts_with(['A', 'b', 'B', 'z']) => rest = &rest[1..],
                    '\\' => rest = escape(rest)?.1,
                    _ => {}
                }
                has_operand = true;
            }
        }
        was_repeat = is_repeat;
    }
    (depth == 0).then_some(())
}

/// `{2,5}`: whether its numbers are allowed, and what follows it. Other braces are plain text.
fn counted_repeat(text: &str) -> Option<(bool, &str)> {
    let inside = text.strip_prefix('{')?;
    let after = inside.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    let numbers = &inside[..inside.len() - after.len()];
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && !digits.contains(',');
        (is_number && (digits == "0" || !digits.starts_with('0')))
            .then(|| digits.parse().unwrap_or(u32::MAX))
    };
    let (least, most) = match numbers.split_once(',') {
        Some((least, "")) => (least, least),
        both => both.unwrap_or((numbers, numbers)),
    };
    let is_sound = (number(least)?..=MOST_REPEATS).contains(&number(most)?);
    Some((is_sound, after.strip_prefix('}')?))
}

/// After `(`: whether a group opens, as it does not in `(?i)`, and what follows.
fn group(text: &str) -> Option<(bool, &str)> {
    let Some(options) = text.strip_prefix('?') else {
        return Some((true, text));
    };
    if let Some(named) = options.strip_prefix("P<").or(options.strip_prefix('<')) {
        let (name, rest) = named.split_once('>')?;
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        return (is_word && !name.is_empty()).then_some((true, rest));
    }
    let after = options.trim_start_matches(['i', 'm', 's', 'U', '-']);
    let flags = &options[..options.len() - after.len()];
    let rest = after.strip_prefix([':', ')'])?;
    (!flags.ends_with('-') && flags.matches('-').count() < 2)
        .then_some((after.starts_with(':'), rest))
}

/// After `[`: what follows the class.
fn class(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix('^').unwrap_or(text);
    loop {
        let near = &rest[..rest.floor_char_boundary(64)];
        if let Some((name, _)) = near
            .strip_prefix("[:")
            .and_then(|named| named.split_once(":]"))
        {
            CLASSES
                .split(' ')
                .find(|&each| each == name.trim_start_matches('^'))?;
            rest = &rest[name.len() + 4..];
        } else {
            let low;
            (low, rest) = member(rest)?;
            let range = rest.strip_prefix('-').filter(|end| !end.starts_with(']'));
            if let Some((low, end)) = low.zip(range) {
                let high;
                (high, rest) = member(end)?;
                high.filter(|&high| high >= low)?;
            }
        }
        if let Some(after) = rest.strip_prefix(']') {
            return Some(after);
        }
    }
}

fn member(text: &str) -> Option<(Option<char>, &str)> {
    match text.chars().next()? {
        '\\' => escape(&text[1..]),
        plain => Some((Some(plain), &text[plain.len_utf8()..])),
    }
}

/// After `\`: the character, unless it is a whole class, and what follows.
fn escape(text: &str) -> Option<(Option<char>, &str)> {
    let first = text.chars().next().filter(char::is_ascii)?;
    let rest = &text[1..];
    let argument = |length| match rest.strip_prefix('{') {
        Some(braced) => braced.split_once('}'),
        None => rest.split_at_checked(length),
    };
    let code = |digits: &str, radix| {
        let code = u32::from_str_radix(digits, radix).ok();
        char::from_u32(code.filter(|_| !digits.starts_with('+'))?)
    };
    let octal = text
        .bytes()
        .take(3)
        .take_while(|digit| (b'0'..b'8').contains(digit));
    match (first, octal.count()) {
        ('d' | 'D' | 's' | 'S' | 'w' | 'W', _) => Some((None, rest)),
        ('p' | 'P', _) => Some((None, argument(1)?.1)),
        ('x', _) => argument(2).and_then(|(digits, rest)| Some((Some(code(digits, 16)?), rest))),
        ('0', digits) | (_, digits @ 2..) => Some((code(&text[..digits], 8), &text[digits..])),
        ('a' | 'f' | 'n' | 'r' | 't' | 'v', _) => Some((Some('\n'), rest)),
        _ => (!first.is_ascii_alphanumeric()).then_some((Some(first), rest)),
    }
}
