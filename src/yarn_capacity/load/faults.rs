//! Collects refusals, and reads numbers as Hadoop's getters do.

use std::collections::HashSet;
use std::rc::Rc;

use crate::answer::{Action, Effect};
use crate::config::{Queues, java, removal_label};
use crate::prose::Span;
use crate::yarn_capacity::conf::variable_in;
use crate::yarn_capacity::index::Stated;
use crate::yarn_capacity::keys;
use crate::{Edit, Finding, NodeId, prose};

#[derive(Default)]
pub struct Faults {
    pub found: Vec<Finding>,
    /// A key that many queues read is at fault only once.
    unreadable: HashSet<Rc<str>>,
}

/// A button that gives `field` a value: a suffix of the queue's keys, a full name or a command.
pub fn fix(label: &str, node: Option<NodeId>, field: &str, value: &str) -> Action {
    Action::new(
        label,
        Effect::Edit(Edit::set(node.unwrap_or(Queues::ROOT), field, value)),
    )
}

/// A button that changes the property of `stated`, or with no `value` removes it.
pub fn change(stated: &Stated, value: &str) -> Action {
    let label = match value {
        "" => {
            let suffix = stated.suffix();
            removal_label(keys::label_of(suffix).map_or(suffix, |it| it.1), "setting")
        }
        _ => format!("Make it {value}"),
    };
    fix(&label, None, &stated.name, value)
}

/// Hadoop takes an unknown word for the name of a class. One outside Hadoop may well exist.
pub fn unknown_class(class: &str, what: &str) -> Finding {
    let named = Span::code(class);
    if class.contains('.') && !class.starts_with("org.apache.hadoop.yarn.util.") {
        let message = prose!(
            "The {} {} is a class that cannot be checked here. Hadoop starts only if it finds it.",
            what,
            named
        );
        return Finding::warning("foreign-class", message);
    }
    Finding::error(
        "unknown-class",
        prose!("There is no {} called {}.", what, named),
    )
}

impl Faults {
    pub fn add(&mut self, node: Option<NodeId>, stated: Option<&Stated>, mut finding: Finding) {
        if let Some(stated) = stated {
            finding = finding.on_line(stated.line);
        }
        self.found.push(match node {
            Some(node) => finding.about(node),
            None => finding,
        });
    }

    /// Notes that Java cannot read a value as `wanted`. `reads` says whether it could another.
    pub fn unreadable(
        &mut self,
        node: Option<NodeId>,
        stated: &Stated,
        wanted: &str,
        reads: &dyn Fn(&str) -> bool,
    ) {
        if !self.unreadable.insert(stated.name.clone()) {
            return;
        }
        let message = prose!(
            "{} is {}, which Hadoop cannot read as {}.",
            Span::code(stated.short_name()),
            Span::code(format!("\"{}\"", stated.value)),
            wanted
        );
        let mut finding = Finding::error("bad-number", message);
        let plain: String = stated.value.split_whitespace().collect();
        let guesses = [
            plain.clone(),
            plain.replace('%', ""),
            plain.replace('W', "w"),
            plain.trim_end_matches(".0").into(),
        ];
        if let Some(variable) = variable_in(&stated.value) {
            finding = finding.with_hint(prose!(
                "Nothing here sets {}. It works only if the ResourceManager has it from elsewhere.",
                Span::code(variable)
            ));
        } else if let Some(guess) = guesses
            .iter()
            .find(|guess| !guess.is_empty() && reads(guess))
        {
            // As a fraction, 20% is not 20.
            let is_fraction = stated.name.ends_with("am-resource-percent") && plain.contains('%');
            let fraction = java::double(guess)
                .filter(|_| is_fraction)
                .map(|percent| (percent / 100.0).to_string());
            finding = finding.with_action(change(stated, fraction.as_ref().unwrap_or(guess)));
        } else if plain.starts_with('[') {
            finding = finding.with_hint(
                "Write whole numbers with no blank after the =, as in [memory=1536,vcores=2].",
            );
        }
        self.add(node, Some(stated), finding);
    }

    pub fn is_unreadable(&self, stated: &Stated) -> bool {
        self.unreadable.contains(&stated.name)
    }

    pub fn read<T>(
        &mut self,
        node: Option<NodeId>,
        stated: Option<&Stated>,
        wanted: &str,
        parse: &dyn Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let stated = stated?;
        let parsed = parse(&stated.value);
        if parsed.is_none() {
            self.unreadable(node, stated, wanted, &|text| parse(text).is_some());
        }
        parsed
    }

    pub fn float(&mut self, node: Option<NodeId>, stated: Option<&Stated>) -> Option<f32> {
        self.read(node, stated, "a number", &java::float)
    }

    pub fn long(&mut self, node: Option<NodeId>, stated: Option<&Stated>) -> Option<i64> {
        self.read(node, stated, "a whole number", &whole)
    }

    pub fn int(&mut self, node: Option<NodeId>, stated: Option<&Stated>) -> Option<i32> {
        self.read(node, stated, "a whole number", &|text| {
            whole(text)?.try_into().ok()
        })
    }
}

/// `Configuration.getLong`, which trims and also takes hexadecimal.
fn whole(text: &str) -> Option<i64> {
    let text = java::trim(text);
    let (sign, digits) = text
        .strip_prefix('-')
        .map_or(("", text), |digits| ("-", digits));
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(&format!("{sign}{hex}"), 16).ok(),
        None => java::long(text),
    }
}
