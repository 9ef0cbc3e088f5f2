//! From text and settings to a [`Model`].

mod reply;
pub mod wrapper;

use std::cell::OnceCell;
use std::rc::{Rc, Weak};

pub use reply::{Printed, REPLY};

use super::amounts::{self, Amounts};
use super::explained::Explained;
use super::model::Model;
use super::schema::{self, Form};
use super::yaml::{At, Doc, Id, Shape};
use crate::config::lookalikes::with_odd_space;
use crate::config::{Lines, Progress, Span, cluster};
use crate::pace::Pace;
use crate::scheduler::Reading;
use crate::{Finding, NodeId, Settings};
use wrapper::{Found, Holder};

/// What was read, before any edit.
pub struct Origin {
    pub text: Rc<str>,
    lines: Lines,
    pub holder: Holder,
    pub input: Input,
    pub model: Rc<Model>,
    /// That of the partition on show.
    pub root: NodeId,
    /// All the nodes added up. Empty while that is not known.
    pub cluster: Amounts,
    pub settings: Settings,
    pub unedited: OnceCell<Weak<Explained>>,
}

pub enum Input {
    Config,
    /// What `/ws/v1/config` returns.
    ConfigReply,
    /// What `/ws/v1/partition/default/queues` returns, and its results for each queue.
    QueuesReply(Doc, Vec<Printed>),
}

pub async fn open(
    text: &Rc<str>,
    settings: &Settings,
    pace: &dyn Pace,
) -> Result<Reading, Finding> {
    let progress = &Progress::new(pace, text, 0.55);
    let origin = Origin::read(text, settings, progress).await;
    // YuniKorn too reads a config's JSON as YAML, so there a comment gets its verdict.
    match &origin {
        Ok(Origin {
            input: Input::Config,
            ..
        }) => {}
        Err(error) if error.code != "no-partitions" => {}
        _ => crate::config::data::check_uncommented(text)?,
    }
    let origin = Rc::new(origin.map_err(|error| match error.code {
        "data-syntax" | "no-partitions" => with_odd_space(error, text),
        _ => error,
    })?);
    let explanation = Rc::new(Explained::unedited(origin.clone(), progress).await);
    origin.unedited.get_or_init(|| Rc::downgrade(&explanation));
    Ok(Reading {
        explanation,
        source: origin,
    })
}

impl Origin {
    async fn read(
        text: &Rc<str>,
        settings: &Settings,
        progress: &Progress<'_>,
    ) -> Result<Self, Finding> {
        let Found { mut doc, holder } = wrapper::unwrap(text, progress).await?;
        let lines = Lines::read(text, progress).await;
        // A queue takes a hundred bytes or so.
        progress.stage(0.65, text.len() / 50);
        let (input, model) = if reply::top(&doc).is_some() {
            let (model, printed) = reply::read(&doc, &lines, progress).await?;
            (Input::QueuesReply(doc, printed), model)
        } else if is_config_reply(&doc) {
            let top = doc.top;
            as_config(&mut doc, top, &schema::FILE, progress).await;
            (Input::ConfigReply, Model::new(doc, progress).await?)
        } else {
            (Input::Config, Model::new(doc, progress).await?)
        };
        model.check_types(progress).await?;
        let root = chosen_root(&model, settings)?;
        let size = match (settings.get(cluster::KEY), &input) {
            (Some(typed), _) => typed_cluster(typed)?.filtered(|_, amount| amount > 0),
            (None, Input::QueuesReply(_, printed)) => printed[root.index()].max.clone(),
            (None, _) => Amounts::default(),
        };
        Ok(Self {
            text: text.clone(),
            lines,
            holder,
            input,
            model: model.into(),
            root,
            cluster: size.kept(),
            settings: settings.clone(),
            unedited: OnceCell::new(),
        })
    }

    /// `None` for what an edit made.
    pub fn line(&self, span: Span) -> Option<u32> {
        let offset = match &self.holder {
            Holder::Text => span.start,
            Holder::Quoted { span, .. } | Holder::Packed { span, .. } => span.start,
        };
        (span.end > 0).then(|| self.lines.of(offset))
    }

    pub fn printed(&self, node: NodeId) -> Option<&Printed> {
        match &self.input {
            Input::QueuesReply(_, printed) => printed.get(node.index()),
            _ => None,
        }
    }

    pub fn is_live(&self) -> bool {
        matches!(self.input, Input::QueuesReply(..))
    }
}

fn root_named(model: &Model, partition: &str) -> Option<NodeId> {
    let mut roots = model.roots().iter().copied();
    roots.find(|&root| model.partition_name(root).eq_ignore_ascii_case(partition))
}

/// That of the partition that Kubernetes uses, or else the first.
pub fn usual_root(model: &Model) -> Option<NodeId> {
    root_named(model, "default").or(model.roots().first().copied())
}

fn chosen_root(model: &Model, settings: &Settings) -> Result<NodeId, Finding> {
    match (settings.get("partition"), usual_root(model)) {
        (_, None) => Err(Finding::error(
            "no-partitions",
            "This YuniKorn config has no partitions.",
        )
        .with_hint(
            "Paste all of queues.yaml, from its line “partitions:” down, or the whole \
                 ConfigMap that holds it.",
        )),
        (None, Some(usual)) => Ok(usual),
        (Some(name), Some(usual)) => root_named(model, name).ok_or_else(|| {
            Finding::error("no-partition", format!("There is no partition “{name}”."))
                .with_hint(format!("Try “{}”.", model.partition_name(usual)))
        }),
    }
}

fn typed_cluster(typed: &str) -> Result<Amounts, Finding> {
    let mut size = Amounts::default();
    for (kind, quantity) in cluster::pairs(typed, cluster::YUNIKORN_EXAMPLE)? {
        let refusal = cluster::refusal(&format!("{kind}={quantity}"), cluster::YUNIKORN_EXAMPLE);
        // The page says "cores", and Kubernetes allows no resource of that name.
        let is_cores = ["core", "cores"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(kind));
        let kind = if is_cores { amounts::VCORE } else { kind };
        if size.get(kind).is_some() {
            return Err(refusal);
        }
        let amount = match (
            amounts::meant_type(kind),
            amounts::parse_measured(kind, quantity),
        ) {
            (Some(meant), _) => Err(format!("YuniKorn calls that resource {meant}.")),
            (None, Err(reason)) => Err(format!("YuniKorn would not read it: {reason}.")),
            (None, Ok(amount)) => Ok(amount),
        };
        size.set(kind, amount.map_err(|hint| refusal.with_hint(hint))?);
    }
    Ok(size)
}

fn is_config_reply(doc: &Doc) -> bool {
    let has = |key| !doc.top().get(key).is_null();
    !doc.top().field("deadlocktimeoutseconds").is_null()
        || has("Checksum")
        || has("checksum") && has("extra")
}

/// Turns the reply back into a file: in lower case, and without what only a reply has.
async fn as_config(doc: &mut Doc, top: Id, form: &'static Form, progress: &Progress<'_>) {
    let mut pending = vec![(top, form)];
    while let Some((id, form)) = pending.pop() {
        progress.visit().await;
        if let Form::List(inner) = form {
            pending.extend(doc.at(id).items().map(|item| (item.1.id, *inner)));
        }
        let (Form::Record(_), Shape::Map(entries)) = (form, doc.at(id).shape()) else {
            continue;
        };
        let mut entries = entries.clone();
        entries.retain(|&(key, value)| {
            let lower = doc.at(key).text().to_lowercase();
            doc.reshape(key, Shape::text(&lower));
            let inner = form.inner(&lower);
            pending.extend(inner.map(|inner| (value, inner)));
            (lower == "queues" || !is_bare(doc.at(value), inner))
                && !matches!(&*lower, "checksum" | "extra")
                && !lower.starts_with("deadlock")
        });
        doc.reshape(id, Shape::Map(entries));
    }
}

/// Whether it is empty, or a record of nothing but such.
fn is_bare(item: At, form: Option<&Form>) -> bool {
    let is_idle = |(key, value): (At, At)| {
        is_bare(
            value,
            form.and_then(|form| form.inner(&key.text().to_lowercase())),
        )
    };
    item.is_empty()
        || matches!(form, Some(Form::Record(_))) && item.is_map() && item.entries().all(is_idle)
}
