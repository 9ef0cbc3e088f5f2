//! Whether the tree is sound: the verdict, how it compares with what was pasted, and remarks on
//! it. It is drawn again only when the tree changes.

use std::rc::Rc;

use sharetree::finding::Severity;
use sharetree::prose::{Prose, counted};
use sharetree::{Explanation, Finding, Settings};
use yew::prelude::*;

use super::settings;
use crate::dom::{El, div, el};
use crate::session::{Dispatch, Ui};
use crate::state::Action;
use crate::widgets::{button, fields, placed_finding, prose};

/// How many errors and warnings are shown without being asked for.
const SHOWN_AT_FIRST: usize = 3;
const MOST_SHOWN: usize = 200;
/// Stands among the keys of toggled topics while the longer list is open.
const MORE: &str = "more findings";

#[derive(Properties)]
pub struct Props {
    explanation: Rc<dyn Explanation>,
    long: bool,
    editable: bool,
    /// Whether a line's number can lead to the text.
    has_source: bool,
    send: Dispatch,
}

impl Props {
    pub fn of(Ui { state, send }: &Ui, has_sheet: bool) -> Self {
        Self {
            explanation: state.document.explanation().clone(),
            long: state.toggled.contains(&MORE),
            editable: state.editable,
            has_source: has_sheet && state.document.source().file_name().is_some(),
            send: send.clone(),
        }
    }

    /// With a box for the setting that it asks for, whose own card may be far away.
    fn finding(&self, finding: &Finding) -> El {
        let asked = finding.asks_for.filter(|_| self.editable).map(|key| {
            let mut asked = self.explanation.fields();
            asked.retain(|field| field.key == key);
            fields(&asked, &Settings::default(), &self.send, settings::change)
        });
        placed_finding(finding, &self.send, self.editable, self.has_source).maybe(asked)
    }

    fn headline(&self, class: &'static str, sign: &str, summary: &Prose) -> El {
        let sign = el("b", "").attr("aria-hidden", "true").text(sign);
        (div(class).child(sign)).child(prose("p", summary, &self.send))
    }
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.explanation, &other.explanation)
            && (self.long, self.editable) == (other.long, other.editable)
            && self.has_source == other.has_source
    }
}

pub struct Findings;

impl Component for Findings {
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let Props {
            explanation, send, ..
        } = props;
        let all = explanation.findings();
        let verdict = explanation.verdict().map(|verdict| match all.first() {
            Some(first) if first.severity == Severity::Error => {
                props.headline("verdict bad", "✕", &verdict.summary)
            }
            _ => props.headline("verdict good", "✓", &verdict.summary),
        });
        let agreement = explanation.agreement().map(|it| match it.different {
            0 => props.headline("agreement good", "✓", &it.summary),
            _ => props.headline("agreement bad", "≠", &it.summary),
        });
        if all.is_empty() && verdict.is_none() && agreement.is_none() {
            return Html::default();
        }
        let pressing = all.partition_point(|it| it.severity != Severity::Note);
        // With no verdict to sum them up, the first note is shown unasked too.
        let least = usize::from(verdict.is_none());
        let at_first = pressing.clamp(least, SHOWN_AT_FIRST).min(all.len());
        let shown = if props.long {
            all.len().min(MOST_SHOWN)
        } else {
            at_first
        };
        let list = all[..shown].iter();
        let list = list.map(|it| props.finding(it));
        let unlisted = (props.long && shown < all.len())
            .then(|| el("p", "quiet").text(&["Not listed: ", &tally(&all[shown..])].concat()));
        let more = (at_first < all.len()).then(|| {
            let label = match (props.long, at_first) {
                (true, _) => "Show fewer".into(),
                (false, 0) => ["Show ", &tally(all)].concat(),
                (false, _) => ["Also show ", &tally(&all[at_first..])].concat(),
            };
            (button("plain more", &label).flag("aria-expanded", props.long))
                .click(send, Action::ToggleTopic(MORE))
        });
        (el("section", "card findings")
            .attr("role", "group")
            .label("Findings"))
        .maybe(verdict)
        .maybe(agreement)
        .child(div("").children(list))
        .maybe(unlisted)
        .maybe(more)
        .into()
    }
}

/// "2 errors and 1 note".
fn tally(findings: &[Finding]) -> String {
    let kinds = [
        (Severity::Error, "error"),
        (Severity::Warning, "warning"),
        (Severity::Note, "note"),
    ];
    let mut counts = Vec::new();
    for (severity, noun) in kinds {
        match findings.iter().filter(|it| it.severity == severity).count() {
            0 => {}
            count => counts.push(counted(count, noun)),
        }
    }
    Prose::list(&counts, counts.len()).to_string()
}
