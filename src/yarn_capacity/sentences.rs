//! The division in five lines, and each of its steps in a sentence.

use super::columns::Measure;
use super::divide::Cut;
use super::evaluation::Evaluation;
use super::load::{Kind, Mode};
use super::notation::Unit;
use super::words::{linked, trimmed};
use crate::config::Progress;
use crate::config::descent::{self, Stop};
use crate::prose::{Prose, Span, Tone, counted};
use crate::walk::{Step, StepKind, Walk};
use crate::{NodeId, prose};

static START: StepKind = StepKind::on_line("start", 0);
static DIVIDE: StepKind = StepKind::on_line("divide", 1);
static GUARANTEE: StepKind = StepKind::on_line("guarantee", 2);
static CEILING: StepKind = StepKind::on_line("ceiling", 3);
static JOBS: StepKind = StepKind::on_line("jobs", 4);
static USERS: StepKind = StepKind::on_line("users", 4);

pub fn lines() -> Vec<Prose> {
    let (guarantee, ceiling) = (
        Span::new("guarantee", Tone::Shares),
        Span::new("ceiling", Tone::Usage),
    );
    vec![
        "The root has the whole cluster".into(),
        "Each parent divides what it has".into(),
        prose!("A child’s {} comes out of its parent’s", guarantee),
        prose!("Its {} comes out of its parent’s too", ceiling),
        "A leaf limits its jobs and its users".into(),
    ]
}

impl Evaluation {
    pub async fn walk(&self, progress: &Progress<'_>) -> Walk {
        descent::walk(
            &self.tree,
            &|node| Stop {
                own: match self[node].kind {
                    _ if node == self.tree.root() => vec![&START],
                    Kind::Leaf => vec![&GUARANTEE, &CEILING, &JOBS, &USERS],
                    _ => vec![&GUARANTEE, &CEILING],
                },
                dividing: if self[node].kind == Kind::Leaf {
                    Vec::new()
                } else {
                    vec![&DIVIDE]
                },
                leaving: Vec::new(),
            },
            progress,
        )
        .await
    }

    pub fn sentence(&self, step: Step) -> Prose {
        let node = step.node;
        match () {
            () if step.is(&START) => self.start(),
            () if step.is(&DIVIDE) => self.division(node),
            () if step.is(&GUARANTEE) => self.guarantee(node),
            () if step.is(&CEILING) => self.ceiling(node),
            () if step.is(&JOBS) => self.jobs(node),
            () if step.is(&USERS) => self.users(node),
            () => self.finish(),
        }
    }

    pub fn start(&self) -> Prose {
        let root = self.tree.root();
        let whole = match &*self.site.partition {
            "" if self.rules.labels.len() > 1 => prose!("the nodes without a label have"),
            "" => prose!("the cluster has"),
            label => prose!("the nodes labelled {} have", Span::code(label)),
        };
        if self.share(root).is_none() {
            return prose!(
                "No key gives any queue a share of {}, so nobody can run there.",
                Span::code(&self.site.partition)
            );
        }
        let size = self.told(root, Measure::Min);
        match self.site.known_size(&self.site.partition) {
            Some(_) => prose!(
                "In all, {} {}. That belongs to {}, which hands it down.",
                whole,
                size,
                self.name(root)
            ),
            None => prose!(
                "The file gives no size, so suppose that {} {}. That belongs to {}, which hands it down.",
                whole,
                size,
                self.name(root)
            ),
        }
    }

    pub fn division(&self, node: NodeId) -> Prose {
        let (name, figures) = (self.name(node), self.figures(node));
        let mut children = self.tree.children(node).to_vec();
        if children.is_empty() {
            return prose!(
                "{} has no children yet. It creates them as jobs arrive.",
                name
            );
        }
        children.retain(|&child| self.share(child).is_some());
        if children.is_empty() {
            return prose!("No queue under {} has a share of this partition.", name);
        }
        let list = self.listing(&children, &|child| {
            prose!(
                "{} {}",
                self.name(child),
                self.told(child, Measure::Capacity)
            )
        });
        match self.mode(node) {
            _ if !self.rules.is_legacy => self.turns(node, &children, &list),
            Mode::Percent => prose!("{} divides its guarantee by percentage: {}.", name, list),
            Mode::Weight => prose!(
                "{} divides its guarantee by weight: {}. The weights add up to {}.",
                name,
                list,
                trimmed(figures.weights.into(), 4)
            ),
            Mode::Absolute => {
                let opening = prose!(
                    "The queues under {} ask for fixed amounts, {} in all.",
                    name,
                    self.site.text(&figures.claimed)
                );
                opening.then(match figures.scaling.is_empty() {
                    true => prose!(
                        "It has {}, so they get what they ask for.",
                        self.told(node, Measure::Min)
                    ),
                    false => prose!(
                        "It has only {}, so all are scaled to fit.",
                        self.told(node, Measure::Min)
                    ),
                })
            }
        }
    }

    /// The order in which children are served outside legacy mode.
    fn turns(&self, node: NodeId, children: &[NodeId], list: &Prose) -> Prose {
        let turns = [
            (Unit::Amount, "fixed amounts are served first"),
            (Unit::Percent, "percentages take their part of what is left"),
            (Unit::Weight, "weights share the rest"),
        ];
        let has = |child: NodeId, unit| {
            self.share(child)
                .is_some_and(|share| share.vector.terms.iter().any(|term| term.1 == unit))
        };
        let turns = turns.into_iter().filter_map(|(unit, words)| {
            let served: Vec<NodeId> = children
                .iter()
                .copied()
                .filter(|&child| has(child, unit))
                .collect();
            (!served.is_empty()).then(|| prose!("{} ({})", words, self.names(&served)))
        });
        match &turns.collect::<Vec<_>>()[..] {
            [] | [_] => prose!("{} divides its guarantee: {}.", self.name(node), list),
            turns => prose!(
                "Under {}, {}.",
                self.name(node),
                Prose::list(turns, turns.len())
            ),
        }
    }

    fn jobs(&self, node: NodeId) -> Prose {
        if self[node].is_stopped {
            return prose!(
                "{} is {}, so it takes no new jobs. It still keeps its share.",
                self.name(node),
                linked(node, Measure::State, "stopped")
            );
        }
        if let Some(closure) = self.unreadable(node).or_else(|| self.closure(node)) {
            return closure;
        }
        let most = match self.job_limits(node) {
            Some(limits) => prose!(
                "up to {}",
                linked(
                    node,
                    Measure::Applications,
                    counted(limits.applications, "job")
                )
            ),
            None => "as many jobs as the cluster does, since it was created the older way".into(),
        };
        prose!(
            "{} takes {}. Each needs a coordinator, its ApplicationMaster, and jobs wait once those hold {}.",
            self.name(node),
            most,
            self.told(node, Measure::Masters)
        )
    }

    pub fn users(&self, node: NodeId) -> Prose {
        let (name, most) = (self.name(node), self.told(node, Measure::User));
        let ceiling = &self.figures(node).max;
        match self.limits(node) {
            _ if self.figures(node).max.is_zero() => {
                prose!("No user of {} can hold anything here.", name)
            }
            _ if self.closure(node).is_some() => prose!("No user can start a job in {}.", name),
            Some(limits) if !self.is_user_held_back(node) && limits.is_user_unbound => {
                prose!("One user can fill {} up to its ceiling: {}.", name, most)
            }
            Some(limits)
                if !self.is_user_held_back(node)
                    && !self.rules.calculator.fits(&limits.user, ceiling) =>
            {
                prose!(
                    "The user limit is more than enough to fill {} up to its ceiling, so one user may hold {}.",
                    name,
                    linked(node, Measure::Max, self.enforced(ceiling))
                )
            }
            _ if !self.is_user_held_back(node) => prose!(
                "One user may hold {}, which is enough to fill {} up to its ceiling.",
                most,
                name
            ),
            _ if self[node].user_factor == 1.0 => prose!(
                "One user alone stops at about the guarantee of {}, which in whole containers is {}, however idle the cluster is.",
                name,
                most
            ),
            _ => prose!(
                "One user alone stops at {} times the guarantee of {}, which in whole containers is {}, however idle the cluster is.",
                self[node].user_factor.to_string(),
                name,
                most
            ),
        }
    }

    /// Whether a lone user stops before the queue's ceiling.
    pub fn is_user_held_back(&self, node: NodeId) -> bool {
        let calculator = self.rules.calculator;
        let ceiling = calculator.down(&self.figures(node).max, &self.site.step);
        self.limits(node).is_some_and(|limits| {
            calculator
                .compare(self.size(), &limits.user, &ceiling)
                .is_lt()
        })
    }

    fn finish(&self) -> Prose {
        let leaves = self.limits.iter().flatten().count();
        let sentence = prose!(
            "Every queue now has its guarantee and its ceiling. Jobs run only in the {} at the ends of the tree.",
            counted(leaves, "queue")
        );
        sentence.then(
            (!self.loads).then_some("Hadoop would refuse this file, though: the findings say why."),
        )
    }
}

impl Cut {
    pub fn reason(self) -> &'static str {
        match self {
            Self::NoMemory => "A queue without memory gets nothing else either.",
            Self::Maximum => "That is cut down to its ceiling.",
            Self::Exhausted => "The queues served before it leave less than that.",
        }
    }
}
