//! A tree as the config file of each scheduler that has one.

use std::fmt::{self, Write};

use super::shape::Node;
use crate::Outcome;

pub fn capacity(root: &Node) -> Outcome<String> {
    let mut text = String::from("<?xml version=\"1.0\"?>\n<configuration>\n");
    write_properties(&mut text, root, "root")?;
    Ok(text + "</configuration>\n")
}

fn write_properties(text: &mut String, parent: &Node, path: &str) -> fmt::Result {
    /// More siblings than this have weights, because nobody adds up so many percentages.
    const MOST_BY_PERCENTAGE: usize = 20;
    let names: Vec<&str> = parent.children.iter().map(|child| &*child.name).collect();
    write_property(text, path, "queues", &names.join(","))?;
    let total: u32 = parent.children.iter().map(|child| child.weight).sum();
    for child in &parent.children {
        let path = format!("{path}.{}", child.name);
        let capacity = match names.len() <= MOST_BY_PERCENTAGE {
            true => format!("{:.4}", f64::from(100 * child.weight) / f64::from(total)),
            false => format!("{}w", child.weight),
        };
        write_property(text, &path, "capacity", &capacity)?;
        if !child.is_leaf() {
            write_properties(text, child, &path)?;
        } else if child.weight > 1 {
            write_property(text, &path, "user-limit-factor", "2")?;
        }
    }
    Ok(())
}

fn write_property(text: &mut String, path: &str, key: &str, value: &str) -> fmt::Result {
    writeln!(text, "  <property>")?;
    writeln!(
        text,
        "    <name>yarn.scheduler.capacity.{path}.{key}</name>"
    )?;
    writeln!(text, "    <value>{value}</value>\n  </property>")
}

pub fn fair(root: &Node) -> Outcome<String> {
    let mut text = String::from("<?xml version=\"1.0\"?>\n<allocations>\n");
    write_elements(&mut text, root, "  ")?;
    Ok(text + "</allocations>\n")
}

fn write_elements(text: &mut String, parent: &Node, indent: &str) -> fmt::Result {
    for child in &parent.children {
        writeln!(text, "{indent}<queue name=\"{}\">", child.name)?;
        writeln!(text, "{indent}  <weight>{}</weight>", child.weight)?;
        let limit = match child.weight {
            2 => "<minResources>1024 mb, 1 vcores</minResources>",
            10 => "<maxResources>16384 mb, 8 vcores</maxResources>",
            _ => "",
        };
        if !limit.is_empty() {
            writeln!(text, "{indent}  {limit}")?;
        }
        write_elements(text, child, &format!("{indent}  "))?;
        writeln!(text, "{indent}</queue>")?;
    }
    Ok(())
}

pub fn yunikorn(root: &Node) -> Outcome<String> {
    let mut text = String::from(
        "partitions:\n- name: default\n  queues:\n  - name: root\n    submitacl: '*'\n",
    );
    write_queues(&mut text, root, "    ")?;
    Ok(text)
}

fn write_queues(text: &mut String, parent: &Node, indent: &str) -> fmt::Result {
    writeln!(text, "{indent}queues:")?;
    for child in &parent.children {
        writeln!(text, "{indent}- name: {}", child.name)?;
        writeln!(text, "{indent}  resources:")?;
        let size = child.size();
        let mut amount = |key, size| {
            writeln!(
                text,
                "{indent}    {key}: {{memory: {size}Gi, vcore: {size}}}"
            )
        };
        amount("guaranteed", size)?;
        if child.is_leaf() {
            amount("max", 2 * size)?;
        } else {
            write_queues(text, child, &format!("{indent}  "))?;
        }
    }
    Ok(())
}
