//! `sharetree svg`.

use std::io::Write;

use sharetree::picture::{self, View};

use crate::arguments::Svg;
use crate::failure::Failure;
use crate::input::Input;
use crate::lookup;

pub fn run(input: &Input, arguments: &Svg, out: &mut impl Write) -> Result<(), Failure> {
    let explanation = input.explanation();
    let walk = explanation.walk();
    let step = match &arguments.step {
        Some(typed) => walk.numbered(typed)?,
        None => {
            (input.view.step.as_ref().and_then(|name| walk.find(name))).unwrap_or(walk.last_step())
        }
    };
    let question = lookup::about(input, arguments.name.as_deref(), arguments.other.as_deref())?;
    let view = View::asking(&question, step < walk.last_step());
    let svg = picture::svg(explanation, step, &view, arguments.width, arguments.dark);
    Ok(out.write_all(svg.as_bytes())?)
}
