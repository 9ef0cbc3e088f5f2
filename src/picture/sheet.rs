//! [`STYLE`] for programs other than browsers, which know no nesting, variables or `light-dark()`.

use std::fmt;

use super::STYLE;

/// The rules under `.scene`, each on its own and with the colours of one theme. It counts on
/// [`STYLE`] having a declaration or a whole rule on each line.
pub(super) struct Sheet {
    pub dark: bool,
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let font = declared("font-family").unwrap_or_default();
        writeln!(f, ".scene {{ font-family: {font}; }}")?;
        writeln!(
            f,
            ".scene .paper {{ {} }}",
            self.resolved("fill: var(--card);")
        )?;
        let mut in_scene = false;
        for line in STYLE.lines() {
            if !line.starts_with(' ') && !line.is_empty() {
                in_scene = line == ".scene {";
            } else if in_scene && line.contains(';') {
                let (selectors, body) = line.split_once('{').unwrap_or(("", line));
                let body = self.resolved(body.trim_end_matches('}').trim());
                let still = |selector: &String| !selector.contains("hover");
                for selector in alternatives(selectors).into_iter().filter(still) {
                    writeln!(f, ".scene {selector} {{ {body} }}")?;
                }
            }
        }
        Ok(())
    }
}

impl Sheet {
    fn resolved(&self, declarations: &str) -> String {
        let mut pieces = declarations.split("var(");
        let mut resolved = pieces.next().unwrap_or_default().to_owned();
        for (name, rest) in pieces.filter_map(|piece| piece.split_once(')')) {
            let value = declared(name).unwrap_or_default();
            let pair = (value.strip_prefix("light-dark("))
                .and_then(|pair| pair.strip_suffix(')')?.split_once(", "));
            resolved += pair.map_or(value, |pair| if self.dark { pair.1 } else { pair.0 });
            resolved += rest;
        }
        // They also know weights only in hundreds.
        (resolved.replace(": transparent", ": none"))
            .replace("weight: 650", "weight: 700")
            .replace("weight: 550", "weight: 500")
    }
}

fn declared(property: &str) -> Option<&'static str> {
    STYLE.lines().find_map(|line| {
        let value = line.trim().strip_prefix(property)?.strip_prefix(": ")?;
        value.strip_suffix(';')
    })
}

/// The selectors in a list, with each `:is()` spelt out.
fn alternatives(list: &str) -> Vec<String> {
    let choice = list.split_once(":is(");
    let Some((before, (choices, after))) =
        choice.and_then(|it| Some((it.0, it.1.split_once(')')?)))
    else {
        return list.split(',').map(|each| each.trim().into()).collect();
    };
    let mut all = Vec::new();
    for choice in choices.split(',') {
        for selector in alternatives(&[before, choice.trim(), after].concat()) {
            if !all.contains(&selector) {
                all.push(selector);
            }
        }
    }
    all
}
