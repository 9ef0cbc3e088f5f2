//! Our values beside those in a reply of the oracle.

use serde_json::{Value, json};
use sharetree::report::Report;
use sharetree::{Document, Draft};

use crate::{codes, draft, values};

/// The file and the settings of a request.
pub fn draft_of(request: &Value) -> Draft {
    let amounts = request["cluster"][""].as_object().unwrap().iter();
    let cluster: Vec<String> = amounts
        .map(|(name, amount)| format!("{name}={amount}"))
        .collect();
    let release = if request["default_queue"] == true {
        "always"
    } else {
        ""
    };
    let settings = [("cluster", &*cluster.join(",")), ("default-queue", release)];
    draft(request["config"].as_str().unwrap(), &settings)
}

/// How many numbers and words agree, or the first that does not.
pub fn compare(document: &Document, reply: &Value) -> Result<usize, String> {
    if reply["accepted"] != Report(document).accepted() {
        return Err(format!(
            "Hadoop says {}, and we find {:?}",
            reply["refusal"],
            codes(document)
        ));
    }
    let Some(real) = reply["values"].as_object() else {
        return Ok(0);
    };
    let mut ours = values(document);
    let queues = ours.as_object_mut().unwrap();
    queues.retain(|_, values| values["existence"] != "never created");
    if !queues.keys().eq(real.keys()) {
        let [ours, real] = [&*queues, real].map(|it| it.keys().collect::<Vec<_>>());
        return Err(format!("we have {ours:?}, and Hadoop has {real:?}"));
    }
    let mut count = 0;
    for (path, real) in real {
        if real.get("am_limit").is_some() != ours[path].get("am_limit").is_some() {
            return Err(format!("{path} is a leaf to only one of us"));
        }
        for (key, real) in real.as_object().unwrap() {
            let ours = &ours[path][key];
            let pairs = match real.as_object() {
                Some(amounts) => (amounts.iter())
                    .map(|(name, it)| (ours.get(name).unwrap_or(ours), it))
                    .collect(),
                None => vec![(ours, real)],
            };
            if !pairs.iter().all(|(ours, real)| is_same(key, ours, real)) {
                return Err(format!(
                    "{key} of {path} is {ours} to us, and {real} to Hadoop"
                ));
            }
            count += pairs.len();
        }
    }
    Ok(count)
}

fn is_same(key: &str, ours: &Value, real: &Value) -> bool {
    let text = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), String::from)
    };
    let ours = match (key, ours.as_str()) {
        ("min_resources", _) if ours.is_null() => json!(0),
        ("max_container_allocation", _) if ours.is_null() => json!(i64::MAX),
        ("max_running_apps", Some("unlimited")) => json!(i32::MAX),
        (_, Some("unlimited")) if real != "unlimited" => json!(i64::MAX),
        _ => ours.clone(),
    };
    match key {
        // Java and Rust print a float with other digits.
        "weight" | "max_am_share" | "fair_share_preemption_threshold" => {
            let [ours, real] = [&ours, real].map(|it| text(it).parse::<f32>().ok());
            ours == real || [ours, real].iter().all(|it| it.is_some_and(f32::is_nan))
        }
        // Numbers below zero are reals in our JSON.
        _ if real.as_i64().is_some_and(i64::is_negative) => ours.as_f64() == real.as_f64(),
        _ => text(&ours) == text(real),
    }
}
