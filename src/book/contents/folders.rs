//! Contents as folders, front matter and file names give them.

use foldhash::HashMap;

use super::Entry;
use crate::base::limits;
use crate::base::name;
use crate::book::Page;
use crate::book::path::{bare_name, folder_of};

/// A page, or a folder that has no page of its own.
struct Node<'a> {
    page: Option<usize>,
    /// What it is sorted by, once front matter has had its say.
    name: &'a str,
    parent: Option<usize>,
}

struct Tree<'a> {
    pages: &'a [Page],
    nodes: Vec<Node<'a>>,
    /// The node that stands for each folder.
    folders: HashMap<&'a str, usize>,
}

/// Arranges the pages that are not placed yet. With `is_whole_book`, a folder that holds them all is not shown.
pub fn arrange(pages: &[Page], is_placed: &[bool], is_whole_book: bool) -> Vec<Entry> {
    let mut tree = Tree { pages, nodes: Vec::new(), folders: HashMap::default() };
    let mut by_title = HashMap::<&str, Vec<usize>>::default();
    for (number, page) in pages.iter().enumerate().filter(|(number, _)| !is_placed[*number]) {
        let name = if page.is_index() { folder_of(&page.stem) } else { &page.stem };
        // A page stands for the folder that it is the index of, or that has its name.
        tree.folders.entry(name).or_insert(tree.nodes.len());
        by_title.entry(&page.document.title).or_default().push(tree.nodes.len());
        tree.nodes.push(Node { page: Some(number), name, parent: None });
    }
    for node in 0..tree.nodes.len() {
        let parent =
            tree.named_parent(node, &by_title).or_else(|| tree.folder(folder_of(tree.nodes[node].name)));
        tree.nodes[node].parent = parent.filter(|&parent| tree.may_hold(parent, node));
    }
    let mut children = vec![Vec::new(); tree.nodes.len() + 1];
    for (index, node) in tree.nodes.iter().enumerate() {
        children[node.parent.unwrap_or(tree.nodes.len())].push(index);
    }
    let mut entries = tree.entries(tree.nodes.len(), &children);
    while is_whole_book
        && let [.., last] = entries.as_slice()
        && last.page.is_none()
        && entries
            .iter()
            .filter(|entry| entry.page.is_none_or(|page| pages[page].path != "index.html"))
            .count()
            == 1
    {
        let only_folder = entries.pop().into_iter().flat_map(|folder| folder.children);
        entries.extend(only_folder);
    }
    entries
}

impl<'a> Tree<'a> {
    fn page(&self, node: usize) -> Option<&'a Page> {
        self.nodes[node].page.map(|page| &self.pages[page])
    }

    /// The page that `parent:` names. Among several of that title, the one that shares most of the path.
    fn named_parent(&self, node: usize, by_title: &HashMap<&str, Vec<usize>>) -> Option<usize> {
        let page = self.page(node)?;
        let fit = |&&candidate: &&usize| {
            let other = self.page(candidate).expect("only pages have titles");
            let shared = other.stem.split('/').zip(page.stem.split('/')).take_while(|(a, b)| a == b).count();
            (other.front.parent == page.front.grand_parent, shared)
        };
        by_title
            .get(page.front.parent.as_deref()?)?
            .iter()
            .filter(|&&other| other != node)
            .max_by_key(fit)
            .copied()
    }

    fn folder(&mut self, folder: &'a str) -> Option<usize> {
        if folder.is_empty() {
            return None;
        }
        if !self.folders.contains_key(folder) {
            let parent = self.folder(folder_of(folder));
            self.folders.insert(folder, self.nodes.len());
            self.nodes.push(Node { page: None, name: folder, parent });
        }
        Some(self.folders[folder])
    }

    /// False if that would make a circle, or nest without end.
    fn may_hold(&self, parent: usize, node: usize) -> bool {
        let mut above = std::iter::successors(Some(parent), |&each| self.nodes[each].parent);
        above.by_ref().take(limits::NESTING).all(|each| each != node) && above.next().is_none()
    }

    fn entries(&self, parent: usize, children: &[Vec<usize>]) -> Vec<Entry> {
        let order =
            |node: usize| self.page(node).and_then(|page| page.front.order()).unwrap_or(f64::INFINITY);
        let mut nodes = children[parent].clone();
        nodes.sort_by(|&a, &b| {
            order(a).total_cmp(&order(b)).then_with(|| {
                name::natural_order(bare_name(self.nodes[a].name), bare_name(self.nodes[b].name))
            })
        });
        let mut entries: Vec<Entry> = Vec::new();
        for node in nodes {
            let Node { page, name, .. } = self.nodes[node];
            let own = page.map_or_else(
                || Entry::label(&name::title_of_file(bare_name(name))),
                |page| Entry::of_page(&self.pages[page], page),
            );
            let mut entry = Entry { children: self.entries(node, children), ..own };
            if page.is_none() {
                entry.is_listed = entry.children.iter().any(|child| child.is_listed);
            }
            match (self.page(node).and_then(|page| page.front.section.as_deref()), entries.last_mut()) {
                _ if page.is_none() && entry.children.is_empty() => {}
                (None, _) => entries.push(entry),
                (Some(section), Some(last)) if last.page.is_none() && last.title == section => {
                    last.children.push(entry)
                }
                (Some(section), _) => entries.push(Entry { children: vec![entry], ..Entry::label(section) }),
            }
        }
        entries
    }
}
