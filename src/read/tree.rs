//! A document that is being built, with the nodes that are still open.
//!
//! Markdown's own containers always end where the parser says. An HTML element or a callout ends at its closing
//! line or tag, or else with the container that it began in, so the tree is balanced whatever was typed.

use crate::base::limits;
use crate::document::{self, Block, Node};

pub struct Tree {
    /// Outermost first. The first stands for the page.
    open: Vec<Open>,
    /// How many containers are open past the limit. Their contents go to the deepest that is within it.
    flattened: usize,
    /// Where the limit was first passed.
    pub too_deep: Option<usize>,
}

struct Open {
    node: Node,
    is_container: bool,
    /// Its end was met inside a container, and takes effect after that.
    has_ended: bool,
}

impl Tree {
    pub fn new() -> Self {
        let page = Open { node: Node::new(Block::Item, Vec::new()), is_container: true, has_ended: false };
        Self { open: vec![page], flattened: 0, too_deep: None }
    }

    /// The innermost open node.
    pub fn parent(&mut self) -> &mut Node {
        &mut self.open.last_mut().expect("the page is always open").node
    }

    pub fn push(&mut self, node: Node) {
        document::push(&mut self.parent().children, node);
    }

    pub fn is_full(&self) -> bool {
        self.open.len() > limits::NESTING
    }

    /// Starts one of Markdown's containers.
    pub fn start(&mut self, node: Node) {
        if self.is_full() {
            self.too_deep.get_or_insert(node.span.start);
            self.flattened += 1;
        } else {
            self.open.push(Open { node, is_container: true, has_ended: false });
        }
    }

    /// Ends the innermost of Markdown's containers.
    pub fn end(&mut self) {
        if self.flattened > 0 {
            self.flattened -= 1;
            return self.push(Node::text(" "));
        }
        let container = self.container();
        self.close_from(container);
        let container = self.container();
        if let Some(ended) = self.open[container..].iter().position(|open| open.has_ended) {
            self.close_from(container + ended);
        }
    }

    /// Opens an element or a callout.
    pub fn open(&mut self, node: Node) {
        match self.is_full() {
            true => _ = self.too_deep.get_or_insert(node.span.start),
            false => self.open.push(Open { node, is_container: false, has_ended: false }),
        }
    }

    fn position(&self, is_it: impl Fn(&Node) -> bool) -> Option<usize> {
        self.open.iter().rposition(|open| !open.is_container && !open.has_ended && is_it(&open.node))
    }

    /// The innermost open element or callout that `is_it`.
    pub fn innermost(&self, is_it: impl Fn(&Node) -> bool) -> Option<&Node> {
        self.position(is_it).map(|at| &self.open[at].node)
    }

    /// Closes the `innermost` one, and gives it unless that has to wait.
    pub fn close(&mut self, is_it: impl Fn(&Node) -> bool) -> Option<&mut Node> {
        let at = self.position(is_it)?;
        if at < self.container() {
            self.open[at].has_ended = true;
            return None;
        }
        self.close_from(at);
        self.parent().children.last_mut()
    }

    /// Closes the elements with these names that are open in this container, but none outside a `bound`.
    pub fn close_all(&mut self, names: &str, bounds: &str) {
        let is = |open: &Open, names| open.node.element().is_some_and(|element| element.is(names));
        let from = self.open.iter().rposition(|open| open.is_container || is(open, bounds)).unwrap_or(0);
        if let Some(at) = self.open[from..].iter().position(|open| is(open, names)) {
            self.close_from(from + at);
        }
    }

    pub fn finish(mut self) -> Vec<Node> {
        self.close_from(1);
        std::mem::take(&mut self.parent().children)
    }

    fn container(&self) -> usize {
        self.open.iter().rposition(|open| open.is_container).unwrap_or(0)
    }

    fn close_from(&mut self, first: usize) {
        while self.open.len() > first.max(1)
            && let Some(Open { mut node, .. }) = self.open.pop()
        {
            node.span.end = node.children.last().map_or(0, |last| last.span.end).max(node.span.end);
            self.push(node);
        }
    }
}
