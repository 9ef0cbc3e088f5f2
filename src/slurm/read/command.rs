//! What a command line says about the output below it.

use super::columns::Column;

#[derive(Clone, Debug, Default)]
pub struct Command {
    pub tool: Tool,
    /// What `-o` asked for.
    pub columns: Option<Vec<Column>>,
    /// Whether it leaves rows out.
    pub cut: bool,
    /// Whether any row may be missing between two others, as after `grep`.
    pub sieved: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    Sshare,
    /// Listing associations.
    Sacctmgr,
    #[default]
    Other,
}

impl Command {
    /// Reads a line that is a prompt, a Slurm command, or both.
    pub fn on(line: &str) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        let mut prompted = false;
        for place in 0..6 {
            let Some(word) = words.next() else { break };
            let program = word.rsplit(['/', '$', '#', '`']).next().unwrap_or(word);
            let is = |name: &str| program.eq_ignore_ascii_case(name);
            let next = words.clone().next().unwrap_or("-");
            let continues = next.starts_with(['-', '|', '>']) || Column::headed(next).is_some();
            if is("sshare") && (prompted || program != word || continues) {
                return Some(Self::sshare(words));
            }
            if is("sacctmgr") && (prompted || place == 0) {
                return Some(Self::sacctmgr(words));
            }
            prompted |= word.ends_with(['$', '❯', '➜'])
                || word.ends_with(['#', '%', '>']) && word.contains(['@', ']', '~'])
                || place == 0 && (word == "%" || is("sprio") || is("scontrol"));
            if !prompted && word.starts_with(|first: char| first.is_ascii_digit()) {
                break;
            }
        }
        prompted.then(Self::default)
    }

    /// Reads the arguments of `sshare`.
    pub fn sshare<'a>(mut words: impl Iterator<Item = &'a str>) -> Self {
        let mut command = Self {
            tool: Tool::Sshare,
            ..Self::default()
        };
        let mut all = false;
        while let Some(word) = words.next() {
            let (word, piped) = word.split_at(word.find('|').unwrap_or(word.len()));
            let (flags, value) = match word.strip_prefix("--") {
                Some(long) => {
                    let (name, value) = long.split_once('=').unwrap_or((long, ""));
                    let flag = match name {
                        "all" => "a",
                        "format" => "o",
                        "Users" => "U",
                        _ if name.starts_with("acc") => "A",
                        _ if name.starts_with("user") => "u",
                        _ => "",
                    };
                    (flag, value)
                }
                None if word.starts_with('-') => word.split_at(
                    word.find(['A', 'M', 'o', 'u'])
                        .map_or(word.len(), |at| at + 1),
                ),
                None => ("", ""),
            };
            all |= flags.contains('a');
            command.cut |= flags.contains(['A', 'u', 'U']);
            if flags.ends_with('o') {
                let list = Some(value).filter(|list| !list.is_empty());
                command.columns = list.or_else(|| words.next()).and_then(columns);
            }
            if !piped.is_empty() {
                command.pipe(std::iter::once(piped).chain(&mut words));
            }
        }
        command.cut |= !all;
        command
    }

    fn sacctmgr<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut command = Self::default();
        for word in words.map(str::to_ascii_lowercase) {
            if word.contains("assoc") {
                command.tool = Tool::Sacctmgr;
            }
            match word.split_once('=') {
                None if word == "withassoc" => (command.cut, command.sieved) = (true, true),
                Some(("format", list)) => {
                    command.columns = columns(&list.replace("fairshare", "share"))
                }
                Some(("cluster" | "clusters" | "file", _)) => {}
                Some(_) => (command.cut, command.sieved) = (true, true),
                None => command.pipe(std::iter::once(&*word)),
            }
        }
        command
    }

    fn pipe<'a>(&mut self, words: impl Iterator<Item = &'a str>) {
        for word in words.flat_map(|word| word.split('|')) {
            let sieves = word.ends_with("grep") || matches!(word, "rg" | "awk" | "sed");
            self.sieved |= sieves || word == "sort";
            self.cut |= sieves || matches!(word, "head" | "tail");
        }
    }
}

/// Reads a list such as `Account%30,User,RawShares`.
pub fn columns(list: &str) -> Option<Vec<Column>> {
    let items = list.trim_matches(['"', '\'', '`']).split(',');
    items.map(Column::requested).collect()
}
