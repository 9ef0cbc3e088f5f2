//! A small line chart.

use sharetree::answer::Plot;
use sharetree::prose::brief;

use crate::dom::{El, div, el};
use crate::widgets::tone;

const LEFT: f64 = 38.0;
const RIGHT: f64 = 296.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = 140.0;
/// Lines differ by their dashes as well as by their colour.
const DASHES: [&str; 3] = ["none", "6 4", "1 5"];

pub fn view(plot: &Plot) -> El {
    let points = plot.lines.iter().flat_map(|line| &line.points);
    let (most_x, most_y) = points.fold((0.0, 0.0), |most, it| (it.0.max(most.0), it.1.max(most.1)));
    let (most_x, most_y) = (round_up(most_x), round_up(most_y));
    let label = |class, x: f64, y: f64, text: &str| {
        let text = el("text", class).text(text);
        text.number("x", x as usize).number("y", y as usize)
    };
    let mut chart = (el("svg", "")
        .attr("viewBox", "0 0 310 176")
        .attr("role", "img"))
    .label(&[plot.y_label, " against ", plot.x_label].concat())
    .child(label("", 0.0, 11.0, plot.y_label))
    .child(label("middle", (LEFT + RIGHT) / 2.0, 172.0, plot.x_label));
    for part in [0.0, 0.5, 1.0] {
        let (x, y) = (LEFT + part * (RIGHT - LEFT), BOTTOM - part * (BOTTOM - TOP));
        chart = chart
            .child(el("path", "rule").set("d", &format!("M{LEFT} {y}H{RIGHT}")))
            .child(label("end", LEFT - 6.0, y + 4.0, &tick(part * most_y)))
            .child(label("middle", x, BOTTOM + 16.0, &tick(part * most_x)));
    }
    let mut legend = div("legend");
    for (line, dashes) in plot.lines.iter().zip(DASHES.iter().cycle()) {
        let stroke = |data: &str| {
            let path = el("path", tone(line.tone)).set("d", data);
            path.attr("stroke-dasharray", dashes)
        };
        let mut data = String::new();
        for (x, y) in &line.points {
            let x = LEFT + x / most_x * (RIGHT - LEFT);
            let y = BOTTOM - y / most_y * (BOTTOM - TOP);
            data += &format!("{}{x:.1} {y:.1}", if data.is_empty() { "M" } else { "L" });
        }
        chart = chart.child(stroke(&data));
        let sample = el("svg", "").attr("viewBox", "0 0 20 8");
        let sample = sample.attr("aria-hidden", "true").child(stroke("M1 4H19"));
        legend = legend.child(el("span", "").child(sample).text(&line.label));
    }
    div("plot").child(chart).child(legend)
}

/// A round number that is no less than `most`.
fn round_up(most: f64) -> f64 {
    let mut unit = 1e-6;
    while unit * 10.0 < most {
        unit *= 10.0;
    }
    (most / unit - 1e-9).ceil().max(1.0) * unit
}

fn tick(number: f64) -> String {
    let text = brief(number);
    match text.contains('.') && !text.contains('e') {
        true => text.trim_end_matches('0').trim_end_matches('.').into(),
        false => text,
    }
}
