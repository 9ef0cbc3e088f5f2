//! What terminals, mail and forums do to a paste, at random but seeded.

/// A small seeded generator (SplitMix64).
pub struct Dice(pub u64);

impl Dice {
    /// A number below `bound`.
    pub fn roll(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.roll(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(choices.len())]
    }
}

/// The output of `sshare`, on its way to being pasted.
#[derive(Clone)]
pub struct Paste {
    command: Option<&'static str>,
    /// The header and its rule.
    head: Vec<String>,
    /// Each line, with its place among the rows of the clean text. An ellipsis has none.
    body: Vec<(Option<usize>, String)>,
}

impl Paste {
    pub fn of(clean: &str) -> Self {
        let is_head = |line: &&str| line.contains("RawShares") || line.starts_with("---");
        let rows = clean.lines().filter(|line| !is_head(line));
        Self {
            command: None,
            head: clean.lines().filter(is_head).map(String::from).collect(),
            body: rows
                .enumerate()
                .map(|(place, line)| (Some(place), line.into()))
                .collect(),
        }
    }

    /// The places in the clean text of the rows that are left.
    pub fn places(&self) -> Vec<usize> {
        self.body.iter().filter_map(|line| line.0).collect()
    }

    pub fn text(&self) -> String {
        let head = self
            .command
            .into_iter()
            .chain(self.head.iter().map(|line| &**line));
        lines(head.chain(self.body.iter().map(|line| &*line.1)))
    }

    /// Keeps one stretch of rows, and says nothing of the rest.
    pub fn excerpt(&mut self, dice: &mut Dice) {
        self.body.drain(..dice.roll(self.body.len()));
        self.body.truncate(1 + dice.roll(self.body.len()));
    }

    /// Puts an ellipsis in place of a stretch of rows after the first.
    pub fn elide(&mut self, dice: &mut Dice) {
        let start = 1 + dice.roll(self.body.len());
        let end = start + dice.roll(self.body.len() + 1 - start);
        let ellipsis = dice.pick(&["...", " [...]", "<snip>", "…"]);
        self.body.splice(start..end, [(None, ellipsis.into())]);
    }

    /// Drops rows here and there, below a command line that says so.
    pub fn grep(&mut self, dice: &mut Dice) {
        let mut first = true;
        self.body
            .retain(|_| std::mem::take(&mut first) || !dice.one_in(3));
        self.head.truncate(1);
        self.command = Some("[me@login ~]$ sshare -a | grep -f wanted");
    }

    pub fn drop_header(&mut self) {
        self.head.clear();
    }
}

fn lines(lines: impl Iterator<Item = impl AsRef<str>>) -> String {
    lines.map(|line| format!("{}\n", line.as_ref())).collect()
}

/// Makes each run of spaces one, as HTML does.
pub fn collapse(text: &str) -> String {
    lines(
        text.lines()
            .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")),
    )
}

/// Joins all the lines.
pub fn one_line(text: &str) -> String {
    collapse(&text.replace('\n', " "))
}

/// Breaks lines at the last space within `width`, as mail does.
pub fn wrap(text: &str, width: usize) -> String {
    let mut wrapped = Vec::new();
    for mut line in text.lines().map(str::trim_end) {
        while line.len() > width
            && let Some(space) = line[..line.floor_char_boundary(width)].rfind(' ')
        {
            wrapped.push(line[..space].trim_end());
            line = line[space..].trim_start();
        }
        wrapped.push(line);
    }
    lines(wrapped.into_iter())
}

/// Quotes, comments out or indents every line.
pub fn quote(text: &str, dice: &mut Dice) -> String {
    let margin = dice.pick(&["> ", ">> ", "> > ", "# ", "#", "    "]);
    lines(text.lines().map(|line| format!("{margin}{line}")))
}

/// Puts the text in a message.
pub fn surround(text: &str, dice: &mut Dice) -> String {
    let fence = dice.pick(&["```\n", "\n", ""]);
    let message = format!(
        "Hello,\n\nwhy is my account so low after 3 days?\n{fence}{text}{fence}Many thanks\n"
    );
    message.replace('\n', dice.pick(&["\n", "\r\n"]))
}

pub fn at_random(clean: &str, dice: &mut Dice) -> (String, Vec<usize>) {
    let mut paste = Paste::of(clean);
    match dice.roll(6) {
        0 | 1 => paste.excerpt(dice),
        2 => paste.elide(dice),
        3 => paste.grep(dice),
        _ => {}
    }
    if dice.one_in(3) {
        paste.drop_header();
    }
    let mut text = paste.text();
    let flows = !text.contains('|');
    text = match dice.roll(6) {
        0 => collapse(&text),
        1 if flows => wrap(&text, 60 + dice.roll(20)),
        2 if flows => collapse(&wrap(&text, 60 + dice.roll(20))),
        3 if flows => one_line(&text),
        _ => text,
    };
    if dice.one_in(3) {
        text = quote(&text, dice);
    }
    if dice.one_in(3) {
        text = surround(&text, dice);
    }
    (text, paste.places())
}
