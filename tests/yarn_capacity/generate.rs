//! Random configs in every mode, most of which load.

use serde_json::{Map, Value, json};

use crate::dice::Dice;
use crate::{spoil, xml};

const NAMES: [&str; 10] = [
    "a", "b", "etl", "ml", "default", "Prod", "dev_1", "x-ray", "ops", "q9",
];
const DOMINANT: &str = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Percent,
    Weight,
    Absolute,
    Mixed,
}

pub struct Config {
    pub dice: Dice,
    pub properties: Vec<(String, String)>,
    pub leaves: Vec<String>,
    pub parents: Vec<String>,
    /// The queues that jobs will bring about.
    created: Vec<String>,
    resources: Vec<&'static str>,
    is_legacy: bool,
}

/// A partition, and what a queue may hand out of it.
type Holding = (&'static str, Vec<usize>);

/// A request for the oracle.
pub fn request(seed: u64) -> Value {
    let mut dice = Dice::new(seed);
    let is_dominant = dice.chance(50);
    let mut resources = vec!["memory", "vcores"];
    resources.extend((is_dominant && dice.chance(35)).then_some("yarn.io/gpu"));
    let labels = &["", "gpu", "ssd"][..dice.pick(&[1, 1, 1, 2, 2, 3])];
    let mut config = Config {
        is_legacy: dice.chance(65),
        dice,
        properties: Vec::new(),
        leaves: Vec::new(),
        parents: Vec::new(),
        created: Vec::new(),
        resources,
    };
    if is_dominant {
        config.set("resource-calculator", DOMINANT);
    }
    if !config.is_legacy {
        config.set("legacy-queue-mode.enabled", "false");
    }
    config.maybe(
        15,
        "maximum-applications",
        &["100", "7777", "25000", "0x400"],
    );
    config.maybe(10, "global-queue-max-application", &["500", "20000", "0"]);
    config.maybe(
        25,
        "maximum-am-resource-percent",
        &["0.2", "0.35", "1", ".05f"],
    );
    config.maybe(10, "user-limit-factor", &["2", "-1"]);
    config.maybe(10, "minimum-user-limit-percent", &["50", "12.5"]);

    let mut cluster = Map::new();
    let mut holdings = Vec::new();
    for &label in labels {
        let dice = &mut config.dice;
        let odd = 1 + dice.below(3_000_000);
        let size = [
            dice.pick(&[102_400, 32_768, 1_048_576, 50_331_648, odd]),
            1 + dice.below(900),
            dice.below(40),
        ];
        let factor = dice.pick(&[100, 100, 100, 100, 100, 100, 100, 60, 33, 250, 100, 0]);
        let named = config
            .resources
            .iter()
            .zip(size)
            .map(|(name, amount)| (name.to_string(), json!(amount * factor / 100)));
        cluster.insert(label.into(), named.collect());
        holdings.push((label, size[..config.resources.len()].to_vec()));
    }
    let style = config.style(None);
    config.parent("root", style, &holdings, 0);
    if config.dice.chance(15) && !config.leaves.is_empty() {
        let mapping = format!("u:ada:{}, g:staff:%user", config.dice.pick(&config.leaves));
        config.set("queue-mappings", &mapping);
    }
    if config.dice.chance(58) {
        (0..config.dice.pick(&[1, 1, 2])).for_each(|_| spoil::spoil(&mut config));
    }
    let step = config
        .dice
        .pick(&[[1024, 1], [1024, 1], [512, 1], [2048, 2], [1, 1]]);
    json!({
        "scheduler": "yarn-capacity",
        "seed": seed,
        "config": xml(config.properties.iter().map(|(key, value)| (&**key, &**value))),
        "cluster": cluster,
        "create": config.created,
        "site": {"yarn.scheduler.minimum-allocation-mb": step[0], "yarn.scheduler.minimum-allocation-vcores": step[1]},
    })
}

impl Config {
    pub fn set(&mut self, key: &str, value: &str) {
        self.properties.push((key.into(), value.into()));
    }

    fn maybe(&mut self, percent: usize, key: &str, values: &[&str]) {
        if self.dice.chance(percent) {
            let value = self.dice.pick(values);
            self.set(key, value);
        }
    }

    fn style(&mut self, above: Option<Style>) -> Style {
        match above {
            _ if !self.is_legacy => self.dice.pick(&[
                Style::Mixed,
                Style::Mixed,
                Style::Percent,
                Style::Weight,
                Style::Absolute,
            ]),
            None => self.dice.pick(&[
                Style::Percent,
                Style::Percent,
                Style::Weight,
                Style::Absolute,
                Style::Absolute,
            ]),
            Some(Style::Absolute) => Style::Absolute,
            Some(_) => self
                .dice
                .pick(&[Style::Percent, Style::Percent, Style::Weight]),
        }
    }

    /// `total` in `count` parts, none of them 0 if it can be helped.
    fn split(&mut self, total: usize, count: usize) -> Vec<usize> {
        let weights: Vec<usize> = (0..count).map(|_| 1 + self.dice.below(9)).collect();
        let mut parts: Vec<usize> = weights
            .iter()
            .map(|weight| total * weight / weights.iter().sum::<usize>())
            .collect();
        parts[0] += total - parts.iter().sum::<usize>();
        parts
    }

    fn amounts(&mut self, amounts: &[usize]) -> String {
        let mut terms: Vec<String> = self
            .resources
            .iter()
            .zip(amounts)
            .map(|(name, amount)| format!("{name}={amount}"))
            .collect();
        if amounts[0].is_multiple_of(1024) && self.dice.chance(50) {
            terms[0] = format!("memory={}Gi", amounts[0] / 1024);
        }
        format!("[{}]", terms.join(self.dice.pick(&[",", ",", ", "])))
    }

    fn capacity(&mut self, style: Style, percent: f64, amounts: &[usize]) -> String {
        match style {
            Style::Percent => percent.to_string(),
            Style::Weight => format!(
                "{}w",
                self.dice
                    .pick(&["1", "2", "3", "7", "0.5", "12.25", "100", "0"])
            ),
            Style::Absolute => self.amounts(amounts),
            Style::Mixed if self.dice.chance(60) => {
                let style = self
                    .dice
                    .pick(&[Style::Percent, Style::Weight, Style::Absolute]);
                self.capacity(style, percent, amounts)
            }
            Style::Mixed => {
                let term = |(name, amount): (&&str, &usize)| {
                    format!(
                        "{name}={}",
                        self.dice.pick(&[
                            amount.to_string(),
                            format!("{percent}%"),
                            "2w".into(),
                            "5w".into()
                        ])
                    )
                };
                format!(
                    "[{}]",
                    self.resources
                        .iter()
                        .zip(amounts)
                        .map(term)
                        .collect::<Vec<_>>()
                        .join(",")
                )
            }
        }
    }

    fn parent(&mut self, path: &str, style: Style, holdings: &[Holding], depth: usize) {
        self.parents.push(path.into());
        let (first, count) = (self.dice.below(NAMES.len()), 1 + self.dice.below(4));
        let names: Vec<&str> = (0..count)
            .map(|at| NAMES[(first + at * 3) % NAMES.len()])
            .collect();
        let list = names.join(self.dice.pick(&[",", ", "]));
        self.set(&format!("{path}.queues"), &list);
        self.maybe(
            8,
            &format!("{path}.ordering-policy"),
            &["priority-utilization"],
        );
        self.maybe(8, &format!("{path}.user-settings.bo.weight"), &["0.5", "1"]);
        if (style == Style::Weight || !self.is_legacy) && self.dice.chance(25) {
            self.flexible(path);
        }
        let mut held = vec![Vec::new(); count];
        for (label, amounts) in holdings {
            let holders = if label.is_empty() {
                count
            } else {
                1 + self.dice.below(count)
            };
            let unit = self.dice.pick(&[1, 1, 10, 100]);
            let percents = self.split(100 * unit, holders);
            let kept = self.dice.pick(&[100, 100, 80]);
            let parts: Vec<Vec<usize>> = amounts
                .iter()
                .map(|amount| self.split(amount * kept / 100, holders))
                .collect();
            for at in 0..holders {
                let own: Vec<usize> = parts.iter().map(|part| part[at]).collect();
                let infix = if label.is_empty() {
                    String::new()
                } else {
                    format!("accessible-node-labels.{label}.")
                };
                let key = format!("{path}.{}.{infix}", names[at]);
                let capacity = self.capacity(style, percents[at] as f64 / unit as f64, &own);
                self.set(&format!("{key}capacity"), &capacity);
                if capacity.starts_with('[') && self.dice.chance(40) {
                    let more = self.dice.pick(&[100, 150, 220]);
                    let most: Vec<usize> = own
                        .iter()
                        .zip(amounts)
                        .map(|(own, all)| {
                            (own * more / 100).min(if depth == 0 { usize::MAX } else { *all })
                        })
                        .collect();
                    let most = self.amounts(&most);
                    self.set(&format!("{key}maximum-capacity"), &most);
                } else {
                    self.maybe(
                        40,
                        &format!("{key}maximum-capacity"),
                        &["100", "90", "80", "66.6", "50", "35", "12.5"],
                    );
                }
                self.maybe(
                    12,
                    &format!("{key}maximum-am-resource-percent"),
                    &["0.15", "0.3", "0.5", "0.9"],
                );
                held[at].push((*label, own));
            }
        }
        for (name, holdings) in names.iter().zip(held) {
            let path = format!("{path}.{name}");
            self.maybe(4, &format!("{path}.state"), &["STOPPED", "stopped"]);
            if holdings.len() > 1 && self.dice.chance(40) {
                let labels: Vec<&str> = holdings[1..].iter().map(|holding| holding.0).collect();
                self.set(&format!("{path}.accessible-node-labels"), &labels.join(","));
            }
            match self.dice.below(100) {
                0..35 if depth < 2 => {
                    let inner = self.style(Some(style));
                    self.parent(&path, inner, &holdings, depth + 1);
                }
                95.. => self.managed(&path, style, &holdings[0].1),
                _ => self.leaf(&path),
            }
        }
    }

    fn leaf(&mut self, path: &str) {
        self.leaves.push(path.into());
        self.maybe(
            30,
            &format!("{path}.user-limit-factor"),
            &["2", "0.5", "1.66", "10", "-1"],
        );
        self.maybe(
            25,
            &format!("{path}.minimum-user-limit-percent"),
            &["10", "25", "33", "100"],
        );
        self.maybe(
            10,
            &format!("{path}.maximum-applications"),
            &["0", "50", "-1", " 12 "],
        );
        self.maybe(8, &format!("{path}.ordering-policy"), &["fair", "fifo"]);
        self.maybe(
            6,
            &format!("{path}.maximum-allocation-mb"),
            &["2048", "8192"],
        );
        self.maybe(5, &format!("{path}.max-parallel-apps"), &["5"]);
    }

    fn flexible(&mut self, path: &str) {
        let key = format!("{path}.auto-queue-creation-v2");
        self.set(&format!("{key}.enabled"), "true");
        self.maybe(40, &format!("{key}.template.capacity"), &["2w", "0.5w"]);
        self.maybe(30, &format!("{key}.leaf-template.capacity"), &["4w"]);
        self.maybe(20, &format!("{key}.parent-template.capacity"), &["3w"]);
        self.maybe(
            30,
            &format!("{key}.leaf-template.maximum-capacity"),
            &["40"],
        );
        self.maybe(30, &format!("{key}.template.user-limit-factor"), &["3"]);
        self.maybe(
            20,
            &format!("{key}.leaf-template.maximum-am-resource-percent"),
            &["0.25"],
        );
        self.maybe(
            15,
            &format!("{key}.template.accessible-node-labels.gpu.capacity"),
            &["2w"],
        );
        self.maybe(
            20,
            &format!("{path}.*.auto-queue-creation-v2.leaf-template.capacity"),
            &["6w"],
        );
        let names = &["ada", "team.bo", "team.cy"][..self.dice.below(4)];
        self.created
            .extend(names.iter().map(|name| format!("{path}.{name}")));
    }

    fn managed(&mut self, path: &str, style: Style, amounts: &[usize]) {
        self.set(&format!("{path}.auto-create-child-queue.enabled"), "true");
        let key = format!("{path}.leaf-queue-template");
        let capacity = match style {
            Style::Absolute => self.amounts(
                &amounts
                    .iter()
                    .map(|amount| amount * 2 / 5)
                    .collect::<Vec<_>>(),
            ),
            _ => self.dice.pick(&["40", "25", "100"]).into(),
        };
        self.set(&format!("{key}.capacity"), &capacity);
        self.maybe(
            if style == Style::Absolute { 0 } else { 30 },
            &format!("{key}.maximum-capacity"),
            &["60", "100"],
        );
        self.maybe(30, &format!("{key}.user-limit-factor"), &["3"]);
        let names = &["ada", "bo", "cy"][..self.dice.below(4)];
        self.created
            .extend(names.iter().map(|name| format!("{path}.{name}")));
    }
}
