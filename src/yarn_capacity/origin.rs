//! The text, read and evaluated without edits.

use std::rc::Rc;

use super::conf::Conf;
use super::evaluation::{Evaluation, Indexed};
use super::explained::Explained;
use super::keys::{self, PREFIX};
use super::model::Model;
use super::read::{self, Input};
use super::site::Site;
use crate::config::{Progress, Queues};
use crate::pace::Pace;
use crate::prose::{Prose, Span};
use crate::scheduler::Reading;
use crate::{Finding, Settings, link, prose};

pub struct Origin {
    pub text: Rc<str>,
    /// Its `conf` has moved into the model.
    pub input: Input,
    pub first: Rc<Evaluation>,
    pub are_names_replaced: bool,
}

pub async fn read(
    text: &Rc<str>,
    settings: &Settings,
    pace: &dyn Pace,
) -> Result<Reading, Finding> {
    let progress = &Progress::new(pace, text, 0.45);
    let mut input = read::read(text, progress).await?;
    // A queue has two keys or so.
    progress.stage(0.8, 5 * input.conf.entries.count());
    let conf = std::mem::take(&mut input.conf);
    let mut first = evaluate(conf, &input, settings, progress).await?;
    if input.places.is_empty() && !first.loads {
        // A reply does not show the mode, but its scheduler did start.
        let mut conf = first.model.conf;
        conf.set(&format!("{PREFIX}{}", keys::LEGACY), "false");
        first = evaluate(conf, &input, settings, progress).await?;
    }
    progress.stage(1.0, 4 * first.tree.id_count() + input.places.len());
    check_partition(&first)?;
    let origin = Rc::new(Origin {
        text: text.clone(),
        input,
        first: Rc::new(first),
        are_names_replaced: link::names_replaced(settings),
    });
    let explained = Explained::new(origin.clone(), origin.first.clone(), progress).await;
    Ok(Reading {
        source: origin,
        explanation: Rc::new(explained),
    })
}

async fn evaluate(
    conf: Conf,
    input: &Input,
    settings: &Settings,
    progress: &Progress<'_>,
) -> Result<Evaluation, Finding> {
    let mut indexed = Indexed::new(Model::new(conf, progress).await?, progress).await;
    if let Some(reply) = &input.reply {
        // The queues that the running scheduler has created.
        let mut nodes = Vec::new();
        for queue in &reply.queues {
            progress.visit().await;
            let listed = indexed.index.by_path.get(&queue.path).copied();
            let is_created = queue
                .own
                .text("creationMethod")
                .is_some_and(|how| how.starts_with("dynamic"));
            nodes.push(
                match queue.parent.map_or(Some(Queues::ROOT), |at| nodes[at]) {
                    Some(parent) if listed.is_none() && is_created => {
                        Some(indexed.model.create(parent, &queue.name)?)
                    }
                    _ => listed,
                },
            );
        }
        if !indexed.model.created.is_empty() {
            indexed = Indexed::new(indexed.model, progress).await;
        }
    }
    let site = Site::read(
        settings,
        &indexed.model,
        &indexed.index,
        input.reply.as_ref(),
    )?;
    indexed.evaluate(Rc::new(site), progress).await
}

fn check_partition(evaluation: &Evaluation) -> Result<(), Finding> {
    let partitions = evaluation.partitions();
    if partitions.contains(&&*evaluation.site.partition) {
        return Ok(());
    }
    let message = prose!(
        "There is no partition called {} here.",
        Span::code(&evaluation.site.partition)
    );
    let hint = match &partitions[1..] {
        [] => "The file names no labels, so leave the partition unset.".into(),
        labels => prose!(
            "It has {}.",
            Prose::list(
                labels.iter().take(12).map(|&label| Span::code(label)),
                labels.len()
            )
        ),
    };
    let effect = crate::answer::Effect::Setting {
        key: super::site::PARTITION,
        value: String::new(),
    };
    let action = crate::answer::Action::new("Show the default partition", effect);
    Err(Finding::error("no-partition", message)
        .with_hint(hint)
        .with_action(action))
}
