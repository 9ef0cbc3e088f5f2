//! Characters that web pages and word processors put in, and that look like those that were meant.

use crate::Finding;

/// What to call the first that `text` has.
pub fn lookalike(text: &str) -> Option<&'static str> {
    text.chars().find_map(|character| match character {
        '\u{a0}' => Some("a no-break space"),
        '“' | '”' | '‘' | '’' => Some("a curly quote"),
        _ => None,
    })
}

/// Points out a character that looks like a space, as that may be why `text` cannot be read.
pub fn with_odd_space(error: Finding, text: &str) -> Finding {
    let is_json = text.trim_start().starts_with('{');
    let odd_space = (1_u32..)
        .zip(text.lines())
        .find_map(|(number, line)| match () {
            () if line.trim_start_matches(' ').starts_with('\t') && !is_json => {
                Some((number, "is indented with a tab"))
            }
            () if line.contains('\u{a0}') => Some((number, "has a no-break space")),
            () => None,
        });
    match odd_space {
        Some((line, cause)) => error.with_hint(format!(
            "Line {line} {cause}. YAML takes only plain spaces there."
        )),
        None => error,
    }
}
