//! A model's tags, which may run over many lines.

use crate::route::words;

/// What a line comes to once its tags are gone.
pub(super) struct Untagged {
    pub(super) text: String,
    /// Whether it stood in a tag that marks an answer.
    pub(super) is_tagged: bool,
}

/// Holds back the lines of a tag until that is closed.
#[derive(Default)]
pub(super) struct Tags {
    open: Option<Untagged>,
}

impl Tags {
    /// Takes in a line. An `<answer>` comes out whole at its last line, and a `<think>` block not at all.
    pub(super) fn take(&mut self, content: &str) -> Option<Untagged> {
        let was_open = self.open.is_some();
        let mut held = self.open.take().unwrap_or(Untagged { text: String::new(), is_tagged: false });
        held.text.extend([if was_open { " " } else { "" }, content]);
        held.is_tagged |= words::has_tag(content);
        // The tags in a line of JSON are those of its route.
        if !was_open && content.starts_with('{') {
            return Some(held);
        }
        let opens = |open: &str, close: &str| content.rfind(open) > content.rfind(close);
        let closes = content.contains("</answer>") || content.contains("</think>");
        if opens("<answer>", "</answer>") || opens("<think>", "</think>") || (was_open && !closes) {
            self.open = Some(held);
            return None;
        }
        Some(Untagged { text: words::untagged(&held.text).trim().into(), ..held })
    }

    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }
}
