//! The one kind of message, for text that cannot be read and for remarks on a tree alike.

use std::fmt;

use serde::Serialize;

use crate::NodeId;
use crate::answer::Action;
use crate::prose::Prose;

/// What is wrong or worth knowing, where, and what to do about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding(Box<Details>);

/// The parts of a [`Finding`].
#[derive(Clone, Debug, PartialEq)]
pub struct Details {
    /// A name for programs, which never changes.
    pub code: &'static str,
    pub severity: Severity,
    pub node: Option<NodeId>,
    /// The line of the source text, from 1.
    pub line: Option<u32>,
    pub message: Prose,
    pub hint: Option<Prose>,
    /// Ways to deal with it in one click.
    pub actions: Vec<Action>,
    /// The key of the [setting](crate::Explanation::fields) that it asks for.
    pub asks_for: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The text cannot be read, or the scheduler would refuse it.
    Error,
    Warning,
    Note,
}

impl Finding {
    pub fn error(code: &'static str, message: impl Into<Prose>) -> Self {
        Self::new(code, Severity::Error, message.into())
    }

    pub fn warning(code: &'static str, message: impl Into<Prose>) -> Self {
        Self::new(code, Severity::Warning, message.into())
    }

    pub fn note(code: &'static str, message: impl Into<Prose>) -> Self {
        Self::new(code, Severity::Note, message.into())
    }

    fn new(code: &'static str, severity: Severity, message: Prose) -> Self {
        Self(Box::new(Details {
            code,
            severity,
            node: None,
            line: None,
            message,
            hint: None,
            actions: Vec::new(),
            asks_for: None,
        }))
    }

    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<Prose>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Adds a sentence to the message.
    #[must_use]
    pub fn then(mut self, sentence: Prose) -> Self {
        self.0.message = self.0.message.then(sentence);
        self
    }

    #[must_use]
    pub fn with_action(mut self, action: Action) -> Self {
        self.0.actions.push(action);
        self
    }

    #[must_use]
    pub fn asking_for(mut self, key: &'static str) -> Self {
        self.0.asks_for = Some(key);
        self
    }

    #[must_use]
    pub fn on_line(mut self, line: impl Into<Option<u32>>) -> Self {
        self.0.line = line.into();
        self
    }

    #[must_use]
    pub fn about(mut self, node: NodeId) -> Self {
        self.0.node = Some(node);
        self
    }

    /// This refusal of `text`, or its true cause if that is UTF-16 which was taken for UTF-8.
    pub(crate) fn or_encoding_of(self, text: &str) -> Self {
        let zeros = text.bytes().take(16).filter(|&byte| byte == 0).count();
        if zeros < 4 || self.is_about_download() {
            return self;
        }
        Self::error(
            "encoding",
            "This looks like UTF-16 without a byte order mark.",
        )
        .with_hint("Save it as UTF-8.")
    }
}

impl std::ops::Deref for Finding {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "Line {line}: ")?;
        }
        write!(f, "{}", self.message.clone().then(&self.hint))
    }
}

impl std::error::Error for Finding {}
