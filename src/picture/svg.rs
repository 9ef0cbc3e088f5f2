//! A scene as an SVG file that stands alone.

use std::fmt::{self, Write};

use super::scene::{Scene, Shape, text_width};
use super::sheet::Sheet;
use crate::export::printable;

const MARGIN: i32 = 16;
const CAPTION_LINE: i32 = 20;

/// A picture with its legend above and a caption below. Whatever a name holds, it stays text.
pub(super) struct Svg<'a> {
    pub scene: &'a Scene,
    pub caption: &'a str,
    pub dark: bool,
}

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Scene { width, height, .. } = *self.scene;
        let caption = wrapped(self.caption, width - 2 * MARGIN);
        let foot = Scene::LEGEND_HEIGHT + height;
        let height = foot + caption.len() as i32 * CAPTION_LINE + MARGIN;

        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="scene" role="img" "#
        )?;
        writeln!(
            f,
            r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(f, "<title>{}</title>", Text(self.caption))?;
        writeln!(f, "<style>\n{}</style>", Sheet { dark: self.dark })?;
        writeln!(
            f,
            r#"<rect class="paper" width="{width}" height="{height}"/>"#
        )?;
        (self.scene.legend.iter()).try_for_each(|each| shape(each, f))?;
        for group in &self.scene.groups {
            let (class, x, y) = (Text(&group.class), group.x, group.y + Scene::LEGEND_HEIGHT);
            write!(f, r#"<g class="{class}" transform="translate({x} {y})">"#)?;
            if let Some(title) = &group.title {
                write!(f, "<title>{}</title>", Text(title))?;
            }
            group.shapes.iter().try_for_each(|each| shape(each, f))?;
            f.write_str("</g>\n")?;
        }
        for (number, line) in (1..).zip(&caption) {
            shape(
                &Shape::text("", MARGIN, foot + number * CAPTION_LINE, line),
                f,
            )?;
        }
        f.write_str("\n</svg>\n")
    }
}

fn shape(shape: &Shape, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, r#"<{} class="{}""#, shape.tag, shape.class)?;
    for (name, value) in &shape.attributes {
        write!(f, r#" {name}="{}""#, Text(value))?;
    }
    f.write_char('>')?;
    for (class, text) in &shape.spans {
        write!(f, r#"<tspan class="{class}">{}</tspan>"#, Text(text))?;
    }
    write!(f, "</{}>", shape.tag)
}

/// The lines of `text`, broken between words to fit `room`.
fn wrapped(text: &str, room: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(line) + text_width(word) < room => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (printable(self.0).chars()).try_for_each(|character| match character {
            '<' | '>' | '&' | '"' => write!(f, "&#{};", u32::from(character)),
            // XML has no way to write these.
            '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(character),
        })
    }
}
