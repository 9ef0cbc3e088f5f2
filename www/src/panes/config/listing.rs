//! Numbered lines of text with findings between them. Only the rows in view exist.

use std::ops::Range;
use std::rc::Rc;

use sharetree::export::is_command;
use sharetree::finding::Severity;
use sharetree::{Finding, NodeId};
use web_sys::Element;
use yew::prelude::*;
use yew::virtual_dom::ListenerKind as On;

use crate::dom::{El, SizeWatch, div, el};
use crate::session::Dispatch;
use crate::state::{Action, Attention};
use crate::widgets::finding;

/// The height of a row, in pixels, as in the style sheet.
const ROW: usize = 20;
/// The width of the numbers, of a letter of the text, and of one of a finding, in pixels.
const GUTTER: usize = 64;
const LETTER: f64 = 7.6;
const PROSE_LETTER: f64 = 6.9;
/// Rows drawn beyond each edge of the view.
const SPARE: usize = 6;

/// A line of more bytes than this is a whole file without line ends, or a long list.
pub const LONG_LINE: usize = 600;

/// What is listed.
#[derive(Default)]
pub struct Content {
    /// The text as it was given, and as it is exported.
    pub texts: [Rc<str>; 2],
    pub entries: Vec<Entry>,
}

pub enum Entry {
    Line(Line),
    Finding(Finding),
    /// Stands for lines that are left out.
    Gap,
}

pub struct Line {
    /// From 1.
    pub number: u32,
    /// Its place in the exported text if it is kept or added, else in the given one.
    pub bytes: Range<usize>,
    pub mark: Mark,
    /// The node that it stands for.
    pub node: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Plain,
    Found(Severity),
    Kept,
    Added,
    Removed,
}

#[derive(Properties)]
pub struct Props {
    pub content: Rc<Content>,
    pub label: &'static str,
    /// The line to light up, which is brought into view whenever the attention changes.
    pub subject: (Option<u32>, Attention),
    pub editable: bool,
    pub send: Dispatch,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.content, &other.content)
            && (self.subject, self.editable) == (other.subject, other.editable)
    }
}

#[derive(Default)]
pub struct Listing {
    root: NodeRef,
    watch: Option<SizeWatch>,
    width: usize,
    /// The rows in view.
    window: Range<usize>,
    /// The row on which each entry begins, and then the number of rows.
    starts: Vec<usize>,
    aimed: Option<(Option<u32>, Attention)>,
}

/// The lines of `text`, without their ends.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split_inclusive('\n').scan(0, |start, line| {
        let from = std::mem::replace(start, *start + line.len());
        Some(from..from + line.trim_end_matches(['\r', '\n']).len())
    })
}

impl Content {
    pub fn text(&self, line: &Line) -> &str {
        &self.texts[usize::from(matches!(line.mark, Mark::Kept | Mark::Added))][line.bytes.clone()]
    }
}

impl Component for Listing {
    /// It was scrolled or resized.
    type Message = ();
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        let Some(root) = self.root.cast::<Element>() else {
            return false;
        };
        let top = root.scroll_top().max(0) as usize / ROW;
        let window = top..top + root.client_height() as usize / ROW + 1;
        let resized =
            std::mem::replace(&mut self.width, root.client_width() as usize) != self.width;
        if resized {
            self.measure(context.props());
        }
        std::mem::replace(&mut self.window, window) != self.window || resized
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        if !Rc::ptr_eq(&context.props().content, &old.content) {
            self.measure(context.props());
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let props = context.props();
        let total = self.starts.last().copied().unwrap_or(0);
        let end = (self.window.end + SPARE).min(total);
        let rows = self.window.start.min(end).saturating_sub(SPARE)..end;
        let first = self
            .starts
            .partition_point(|&start| start <= rows.start)
            .saturating_sub(1);
        let mut body = div("").style(&format!("height:{}px", total * ROW));
        for (at, span) in self.starts.windows(2).enumerate().skip(first) {
            if span[0] >= rows.end {
                break;
            }
            let placed = |drawn: El, row: usize, rows: usize| {
                let place = format!("top:{}px;height:{}px", row * ROW, rows * ROW);
                drawn.key(row as u64).style(&place)
            };
            body = match &props.content.entries[at] {
                Entry::Gap => body.child(placed(div("gap").text("⋯"), span[0], 1)),
                Entry::Finding(each) => {
                    let note = div("remark").child(finding(each, &props.send, props.editable));
                    body.child(placed(note, span[0], span[1] - span[0]))
                }
                Entry::Line(line) => {
                    let shown = span[0].max(rows.start)..span[1].min(rows.end);
                    let row = |row| placed(self.piece(props, line, row - span[0]), row, 1);
                    body.children(shown.map(row))
                }
            };
        }
        let link = context.link().clone();
        (div("listing").node_ref(&self.root).label(props.label))
            .attr("role", "group")
            .attr("tabindex", "0")
            .on(On::onscroll, move |_| link.send_message(()))
            .child(body)
            .into()
    }

    fn rendered(&mut self, context: &Context<Self>, first: bool) {
        if first {
            let link = context.link().clone();
            self.watch = SizeWatch::new(&self.root, Box::new(move || link.send_message(())));
        }
        let Props {
            content, subject, ..
        } = context.props();
        if self.width == 0 || self.aimed.replace(*subject) == Some(*subject) {
            return;
        }
        let is_subject =
            |it: &Entry| matches!(it, Entry::Line(line) if Some(line.number) == subject.0);
        let row = content
            .entries
            .iter()
            .position(is_subject)
            .map(|at| self.starts[at]);
        let in_view =
            |row: &usize| (self.window.start..self.window.end.saturating_sub(5)).contains(row);
        if let (Some(row), Some(root)) =
            (row.filter(|row| !in_view(row)), self.root.cast::<Element>())
        {
            root.set_scroll_top((row.saturating_sub(2) * ROW) as i32);
        }
    }
}

impl Listing {
    /// How many bytes of a line go on one row.
    fn columns(&self) -> usize {
        ((self.width.saturating_sub(GUTTER + 8) as f64 / LETTER) as usize).max(16)
    }

    /// Gives each entry its rows. A finding's are an estimate, and it scrolls if they are too few.
    fn measure(
        &mut self,
        Props {
            content, editable, ..
        }: &Props,
    ) {
        let columns = self.columns();
        let letters =
            ((self.width.saturating_sub(GUTTER + 56) as f64 / PROSE_LETTER) as usize).max(16);
        let rows = |entry: &Entry| match entry {
            Entry::Gap => 1,
            Entry::Line(line) => line.bytes.len().div_ceil(columns).max(1),
            Entry::Finding(finding) => {
                let paragraphs = [Some(&finding.message), finding.hint.as_ref()];
                let lengths = paragraphs
                    .into_iter()
                    .flatten()
                    .map(|it| it.to_string().len());
                let labels = finding.actions.iter().filter(|_| *editable);
                let buttons: usize = labels.map(|action| action.label.len() + 6).sum();
                2 + lengths
                    .map(|length| length.div_ceil(letters))
                    .sum::<usize>()
                    + (3 * buttons.div_ceil(letters)).div_ceil(2)
            }
        };
        let ends = content.entries.iter().scan(0, |row, entry| {
            *row += rows(entry);
            Some(*row)
        });
        self.starts = std::iter::once(0).chain(ends).collect();
    }

    /// Row number `piece` of a line, which wraps.
    fn piece(&self, props: &Props, line: &Line, piece: usize) -> El {
        let whole = props.content.text(line);
        let cut = |piece: usize| whole.floor_char_boundary(piece * self.columns());
        let text = &whole[cut(piece)..cut(piece + 1)];
        let text = text.replace(|it| it != '\t' && is_command(it), "\u{fffd}");
        let (class, tag) = match line.mark {
            Mark::Plain | Mark::Kept | Mark::Found(Severity::Note) => ("", "code"),
            Mark::Found(Severity::Error) => ("error", "code"),
            Mark::Found(Severity::Warning) => ("warning", "code"),
            Mark::Added => ("added", "ins"),
            Mark::Removed => ("removed", "del"),
        };
        let lit = props.subject.0 == Some(line.number);
        let number = if piece == 0 {
            line.number.to_string()
        } else {
            String::new()
        };
        let row = div("")
            .classes(&[("line", true), (class, true), ("lit", lit)])
            .set("data-line", &number)
            .child(el(tag, "").text(&text));
        match line.node {
            Some(node) => (row
                .stands_for(node)
                .click(&props.send, Action::Choose(node)))
            .sends(On::onpointerover, &props.send, Action::Hover(Some(node)))
            .sends(On::onpointerout, &props.send, Action::Hover(None)),
            None => row,
        }
    }
}
