//! The picture of a walk: a function of an explanation, a step and a [`View`].
//!
//! It is a list of plain shapes, so the page and a standalone SVG share one drawing. Its size
//! depends on what is open, never on the size of the tree.

mod bands;
mod draw;
mod grid;
mod ladder;
mod outline;
mod scene;
mod sheet;
mod svg;
#[cfg(test)]
mod tests;
mod view;

pub use bands::scale_on_show;
pub use scene::{Group, Hit, Scene, Shape, text_width};
pub use view::View;

use crate::{Explanation, lazy};

type Drawing = fn(&dyn Explanation, usize, &View, i32) -> Option<Scene>;

/// The colours, and the rules for the class names in a [`Scene`]. They apply under an element of
/// class `sharetree`, and follow its `color-scheme`.
pub const STYLE: &str = include_str!("picture.css");

/// A width that suits a document or a slide, in pixels.
const FILE_WIDTH: u16 = 900;

/// The [`scene`] as an SVG file, with the step's sentence under it.
pub fn svg(
    explanation: &dyn Explanation,
    step: usize,
    view: &View,
    width: Option<u16>,
    dark: bool,
) -> String {
    let scene = &scene(explanation, step, view, width.unwrap_or(FILE_WIDTH).into());
    let caption = &explanation.caption(step, view.asked()).to_string();
    svg::Svg {
        scene,
        caption,
        dark,
    }
    .to_string()
}

/// Draws `explanation` at `step`, to fill `width` pixels. It is wider only if it cannot fit.
/// A scheduler that has [bands](crate::bands) is drawn as those, unless `view` asks for the tree.
///
/// ```
/// use sharetree::picture::{self, View};
/// use sharetree::{Document, scheduler::SCHEDULERS};
///
/// let document = Document::open(SCHEDULERS[0].examples()[0].text)?;
/// let scene = picture::scene(&**document.explanation(), 0, &View::default(), 900);
/// assert_eq!(scene.width, 900);
/// # Ok::<(), sharetree::Finding>(())
/// ```
pub fn scene(explanation: &dyn Explanation, step: usize, view: &View, width: i32) -> Scene {
    // A browser has the bands by the time that it has a scheduler which uses them.
    if !explanation.scales().is_empty()
        && let Ok(bands) = lazy!(configs, Drawing, bands::scene)
        && let Some(scene) = bands(explanation, step, view, width)
    {
        return scene;
    }
    let items = outline::visible(explanation.walk(), step, view);
    let has_ladder = !explanation.algorithm().ladder.is_empty();
    let grid = grid::Grid::new(&items, width, has_ladder);
    let canvas = draw::Canvas {
        explanation,
        step,
        view,
        items: &items,
        grid: &grid,
    };
    let mut groups = canvas.tree();
    if has_ladder {
        canvas.ladder(&mut groups);
    }
    let groups = scene::in_order(groups);
    let height_of = |node| canvas.find(node?).map(|at| grid.y(at));
    let between_rivals = outline::rivals(explanation.walk(), step, view)
        .and_then(|[own, other]| Some((height_of(Some(own))? + height_of(Some(other))?) / 2));
    Scene {
        width: grid.width,
        height: grid.height,
        legend: canvas.legend(),
        groups,
        walk_y: between_rivals.or(height_of(Some(canvas.walker()))),
        selection_y: height_of(view.selection),
    }
}
