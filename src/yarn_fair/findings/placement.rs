//! The placement policy: the rules that pick a queue for each application.

use super::elements::removal;
use super::{Reviewer, fix};
use crate::config::spelling::meant;
use crate::prose::{Prose, Span};
use crate::yarn_fair::creation::State;
use crate::yarn_fair::fields::field;
use crate::yarn_fair::keys::PLACEMENT;
use crate::yarn_fair::model::{DEFAULT, ROOT};
use crate::yarn_fair::tags::{TOP, Tag, TagId};
use crate::yarn_fair::words::quoted;
use crate::{Finding, prose};

const NESTED: &str = "nestedUserQueue";
const REJECT: &str = "reject";
const SPECIFIED: &str = "specified";
const SECONDARY: &str = "secondaryGroupExistingQueue";
const RULES: [&str; 7] = [
    SPECIFIED,
    "user",
    "primaryGroup",
    SECONDARY,
    NESTED,
    DEFAULT,
    REJECT,
];

impl Reviewer<'_> {
    pub(super) fn check_placement(&mut self) {
        let mut policies = self.tags.named(TOP, PLACEMENT);
        let Some(policy) = policies.next_back() else {
            return;
        };
        for earlier in policies {
            let message = "This placement policy has no effect, because a later one overrides it.";
            self.at(earlier, Finding::warning("overridden", message));
        }
        let rules: Vec<TagId> = self.tags.rules(policy).collect();
        let Some(&last) = rules.last() else {
            let finding =
                match self.tags[policy].text.is_none() && self.tags[policy].children.is_empty() {
                    true => Finding::error(
                        "empty-placement",
                        "The placement policy is empty, which Hadoop refuses.",
                    ),
                    false => Finding::warning(
                        "empty-placement",
                        prose!(
                            "The placement policy holds no {}, so Hadoop ignores it.",
                            Span::code("<rule>")
                        ),
                    ),
                };
            return self.at(policy, finding.with_action(removal(None, PLACEMENT)));
        };
        let endings: Vec<Option<bool>> = rules.iter().map(|&rule| self.check_rule(rule)).collect();
        match endings.iter().position(|&ends| ends == Some(true)) {
            Some(place) if place + 1 < rules.len() => {
                let message = prose!(
                    "This rule can never be reached, which Hadoop refuses: the {} rule before it \
                     decides for every application.",
                    quoted(self.tags[rules[place]].attribute("name")),
                );
                let action = fix(
                    "Remove the rules from here on",
                    ROOT,
                    field::KEEP_RULES,
                    &(place + 1).to_string(),
                );
                let finding = Finding::error("unreachable-rule", message).with_action(action);
                let hint = prose!(
                    "Put it earlier, or let the rule before it pass applications on with {}.",
                    Span::code("create=\"false\"")
                );
                self.at(rules[place + 1], finding.with_hint(hint));
            }
            None if endings.last() == Some(&Some(false)) => {
                let finding = Finding::error(
                    "no-last-rule",
                    "An application could get past this last rule without a \
                     queue, which Hadoop refuses.",
                )
                .with_action(fix(
                    "Send the rest to root.default",
                    ROOT,
                    field::ADD_RULE,
                    DEFAULT,
                ))
                .with_action(fix("Reject the rest", ROOT, field::ADD_RULE, REJECT));
                self.at(last, finding);
            }
            _ => {}
        }
    }

    /// Whether the rule decides for every application. `None` if it is refused.
    fn check_rule(&mut self, rule: TagId) -> Option<bool> {
        let name = self.known_name(rule)?;
        let Some(inner) = self.tags.rules(rule).next_back() else {
            if name == NESTED {
                return self.refuse(
                    rule,
                    prose!(
                        "{} needs a rule inside it, to pick the parent of the user’s queue.",
                        quoted(name)
                    ),
                );
            }
            self.check_target(rule, State::Parent);
            return Some(ends(&self.tags[rule]));
        };
        let inner_name = self.known_name(inner)?;
        if [SPECIFIED, DEFAULT, REJECT].contains(&name) {
            return self.refuse(
                inner,
                prose!("{} cannot have a rule inside it.", quoted(name)),
            );
        }
        if [REJECT, NESTED, name].contains(&inner_name) || (name, inner_name) == (NESTED, "user") {
            return self.refuse(
                inner,
                prose!(
                    "{} cannot be the rule inside {}.",
                    quoted(inner_name),
                    quoted(name)
                ),
            );
        }
        self.check_target(inner, State::Leaf);
        Some(ends(&self.tags[rule]) && ends(&self.tags[inner]))
    }

    fn known_name(&mut self, rule: TagId) -> Option<&'static str> {
        let name = self.tags[rule].attribute("name");
        if let Some(known) = RULES.into_iter().find(|&known| known == name) {
            return Some(known);
        }
        let message = match name {
            "" => "This placement rule has no name.".into(),
            _ => prose!("There is no placement rule called {}.", quoted(name)),
        };
        let hint = match meant(name, RULES) {
            Some(meant) => prose!("Did you mean {}?", Span::code(meant)),
            None => prose!("The rules are {}.", Prose::list(RULES, RULES.len())),
        };
        self.at(rule, Finding::error("bad-rule", message).with_hint(hint));
        None
    }

    fn refuse(&mut self, rule: TagId, message: Prose) -> Option<bool> {
        self.at(rule, Finding::error("bad-rule", message));
        None
    }

    /// A `default` rule whose queue is of the `wrong` kind places nothing.
    fn check_target(&mut self, rule: TagId, wrong: State) {
        let (tree, tag) = (self.tree, &self.tags[rule]);
        let path = Some(tag.attribute("queue"))
            .filter(|path| !path.is_empty())
            .unwrap_or(DEFAULT);
        let target = tree
            .model
            .find(path)
            .filter(|_| tag.attribute("name") == DEFAULT);
        let Some(node) = target.filter(|&it| tree.state(it) == wrong) else {
            return;
        };
        let finding = match wrong {
            State::Leaf => Finding::warning(
                "rule-target",
                prose!(
                    "{} is a leaf, so this rule can create no queue in it.",
                    tree.path(node)
                ),
            )
            .with_action(fix("Make it a parent", node, field::TYPE, "parent")),
            _ => Finding::warning(
                "rule-target",
                prose!(
                    "{} is a parent, so the applications that this rule sends there are rejected.",
                    tree.path(node)
                ),
            ),
        };
        self.at(rule, finding);
    }
}

fn ends(rule: &Tag) -> bool {
    let create = rule.attribute("create");
    match rule.attribute("name") {
        REJECT => true,
        SPECIFIED | SECONDARY => false,
        _ => create.is_empty() || create.eq_ignore_ascii_case("true"),
    }
}
