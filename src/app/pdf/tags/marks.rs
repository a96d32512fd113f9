//! Finds where each thing on a page is drawn, and brackets it with a numbered mark. Chromium gives each operator a line.

use foldhash::HashMap;

/// In points from the page's bottom left corner.
pub type Point = [f32; 2];
type Matrix = [f32; 6];

/// Moves nothing.
const SAME: Matrix = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];
/// In ems: from where a letter starts to a point that is inside even the narrowest.
const INTO_LETTER: Point = [0.12, 0.3];

#[derive(Clone, Copy)]
pub enum Drawn {
    /// Text or a picture that is cut off at some edge, as all but a running head or a page's number is.
    Content,
    /// Other text, or another picture.
    Marginal,
    /// A rule, a tint or a part of a drawing.
    Path,
}

/// Gives the new operators, and the owner of each numbered mark. What has no owner is marked as an artifact.
pub fn add(
    operators: &str,
    forms: &HashMap<&[u8], Point>,
    owner_of: impl Fn(Drawn, Point) -> Option<usize>,
) -> (String, Vec<usize>) {
    let mut page = Marker::default();
    let (mut matrix, mut drawn, mut saved) = (SAME, Drawn::Marginal, Vec::new());
    let mut lines = operators.lines();
    while let Some(line) = lines.next() {
        let (operands, operator) = split(line);
        match operator {
            // A mark may not reach across either.
            "q" | "Q" => page.close(),
            "BT" => {
                let middle = middle_of_text(lines.clone());
                page.open(owner_of(drawn, moved(middle, matrix)));
            }
            "Do" => {
                // A picture fills a square of one unit.
                let middle = forms.get(operands.trim_start_matches('/').as_bytes()).unwrap_or(&[0.5, 0.5]);
                page.open(owner_of(drawn, moved(*middle, matrix)));
            }
            "m" | "re" if !page.is_in_path => {
                let [x, y, width, height] = numbers(operands);
                page.open(owner_of(Drawn::Path, moved([x + width / 2.0, y + height / 2.0], matrix)));
            }
            _ => {}
        }
        match operator {
            "q" => saved.push((matrix, drawn)),
            "Q" => (matrix, drawn) = saved.pop().unwrap_or((matrix, drawn)),
            "n" if operands.starts_with('W') => drawn = Drawn::Content,
            "cm" => matrix = product(numbers(operands), matrix),
            _ => {}
        }
        page.is_in_path = matches!(operator, "m" | "re" | "l" | "c" | "v" | "y" | "h");
        page.operators.extend([line, "\n"]);
    }
    page.close();
    (page.operators, page.owners)
}

#[derive(Default)]
struct Marker {
    operators: String,
    owners: Vec<usize>,
    /// The owner of the mark that is open, if one is.
    current: Option<Option<usize>>,
    is_in_path: bool,
}

impl Marker {
    fn open(&mut self, owner: Option<usize>) {
        if self.current == Some(owner) {
            return;
        }
        self.close();
        self.current = Some(owner);
        match owner {
            Some(_) => self.operators += &format!("/P<</MCID {}>>BDC\n", self.owners.len()),
            None => self.operators += "/Artifact BMC\n",
        }
        self.owners.extend(owner);
    }

    fn close(&mut self) {
        if self.current.take().is_some() {
            self.operators += "EMC\n";
        }
    }
}

fn split(line: &str) -> (&str, &str) {
    line.rsplit_once(' ').unwrap_or(("", line))
}

/// Of the text that these lines draw, which is all on one line of the page.
fn middle_of_text<'a>(lines: impl Iterator<Item = &'a str>) -> Point {
    let (mut size, mut start, mut length) = (0.0, SAME, 0.0);
    for (operands, operator) in lines.map(split).take_while(|(_, operator)| *operator != "ET") {
        match operator {
            "Tf" => [size] = numbers(operands),
            "Tm" => start = numbers(operands),
            // The move to a letter shares its line.
            "Tj" if operands.contains(" Td ") => length += numbers::<1>(operands)[0],
            _ => {}
        }
    }
    moved([length / 2.0 + INTO_LETTER[0] * size, INTO_LETTER[1] * size], start)
}

/// Any that are missing are zero.
fn numbers<const N: usize>(operands: &str) -> [f32; N] {
    let mut found = operands.split(' ').filter_map(|word| word.parse().ok());
    std::array::from_fn(|_| found.next().unwrap_or(0.0))
}

fn moved([x, y]: Point, [a, b, c, d, e, f]: Matrix) -> Point {
    [a * x + c * y + e, b * x + d * y + f]
}

/// What does `first`, and then `second`.
fn product(first: Matrix, second: Matrix) -> Matrix {
    let turn = [second[0], second[1], second[2], second[3], 0.0, 0.0];
    let [[a, b], [c, d]] = [moved([first[0], first[1]], turn), moved([first[2], first[3]], turn)];
    let [e, f] = moved([first[4], first[5]], second);
    [a, b, c, d, e, f]
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn a_text_is_found_by_its_middle_and_a_picture_by_its_own() {
        let page = "2 0 0 2 0 0 cm\nq\n1 0 0 1 5 0 cm\nBT\n/F1 100 Tf\n1 0 0 1 10 20 Tm\n<01> Tj\n\
            60 0 Td <02> Tj\n40 0 Td <03> Tj\nET\nQ\n8 0 0 6 1 1 cm\n/X1 Do\n";
        let points = RefCell::new(Vec::new());
        let (marked, owners) = add(page, &HashMap::default(), |_, point| {
            points.borrow_mut().push(point.map(f32::round));
            Some(7)
        });
        assert_eq!((points.into_inner(), owners), (vec![[154.0, 100.0], [10.0, 8.0]], vec![7, 7]));
        assert!(marked.contains("cm\n/P<</MCID 0>>BDC\nBT\n") && marked.contains("ET\nEMC\nQ\n"), "{marked}");
        assert!(marked.ends_with("/P<</MCID 1>>BDC\n/X1 Do\nEMC\n"), "{marked}");
    }
}
