//! `pdf`, judged by reading real PDFs with poppler's tools.

use std::net::TcpListener;
use std::process::Command;

use crate::support::{Expect, Folder, Ran, book, d66, repository};

pub fn poppler(folder: &Folder, tool: &str, line: &str) -> String {
    Ran::of(Command::new(tool).args(line.split(' ')).current_dir(folder.path(""))).exits(0).stdout
}

/// Each page's text, with single spaces. `area` is pdftotext's options for a part of the page.
pub fn pages(folder: &Folder, file: &str, area: &str) -> Vec<String> {
    let text = poppler(folder, "pdftotext", &format!("-raw {area}{file} -"));
    // A word that was hyphenated is whole again.
    let text = text.replace("-\n", "");
    text.split_terminator('\u{c}').map(|page| page.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// The number of the one page that has these words.
#[track_caller]
pub fn page_of(pages: &[String], words: &str) -> usize {
    let found: Vec<usize> =
        pages.iter().zip(1..).flat_map(|(page, number)| page.matches(words).map(move |_| number)).collect();
    assert_eq!(found.len(), 1, "`{words}` is on pages {found:?} of {pages:#?}");
    found[0]
}

pub fn rulebook(more: &str) -> Folder {
    let filler = "Travellers cross the moor by night and sleep by day in the barrows.\n\n".repeat(40);
    let long: String = (1..=100)
        .map(|n| format!("| {n} | Long{n}x is an entry that runs on for most of a line |\n"))
        .collect();
    let narrow: String = (1..=40).map(|n| format!("  - Narrow{n}x\n")).collect();
    let wide = |cell: &dyn Fn(u32) -> String| (1..=12).map(cell).collect::<String>() + "|\n";
    let wide = [wide(&|n| format!("| Head{n} ")), wide(&|_| "|-".into()), wide(&|n| format!("| Broad{n}x "))];
    book(&[
        (
            "book.toml",
            "title = \"Moor\"\nlanguage = \"en-GB\"\nlicense = \"CC BY-SA 4.0\"\n[print]\nsheet = [\"finds\", \"omens\"]\n",
        ),
        (
            "1-start.md",
            &format!(
                "# Start\n\nSee [[travel#Café]], [[finds#40|the last]] and [[#Near]].\n\n## Near\n\n{more}\n"
            ),
        ),
        (
            "2-travel.md",
            &format!(
                "# Travel\n\nOpening words.\n\n{filler}## Café\n\nTea is served.\n\n![[omens]]\n\n![[finds]]\n"
            ),
        ),
        ("3-perils.md", &format!("# Perils\n\n| d100 | Peril met |\n|-|-|\n{long}\n{}", wide.concat())),
        ("omens.yaml", &format!("dice: d66\nlayout: grid\nrows:\n{}", d66(|n| format!("  {n}: Grid{n}x\n")))),
        ("finds.yaml", &format!("dice: d41\nrows:\n{narrow}  - See [[omens]]\n")),
    ])
}

#[test]
fn the_book_has_every_entry_once_and_true_page_numbers() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let picture = format!("![A map](http://{}/map.png)", server.local_addr().unwrap());
    let folder = rulebook(&format!(
        "{picture}\n\n<details><summary>More</summary>Folded words</details>\n\n[Home](https://example.org/moor)"
    ));
    folder.run("pdf").exits(0).says("moor.pdf").says("map.png` is not printed");
    assert!(server.accept().is_err(), "the browser asked for the picture");

    let text = pages(&folder, "moor.pdf", "");
    let on = |words: &str| page_of(&text, words);
    let long: Vec<usize> = (1..=100).map(|n| on(&format!("Long{n}x"))).collect();
    assert!(long[0] < long[99]);
    long.iter().for_each(|page| _ = text[page - 1].has("Peril met"));
    let grid = d66(|n| format!("Grid{n}x "));
    assert!(grid.split_whitespace().all(|entry| on(entry) == on("Grid11x")));
    (1..=40).for_each(|n| _ = on(&format!("Narrow{n}x")));
    (1..=12).for_each(|n| _ = on(&format!("Broad{n}x")));
    let laid_out = poppler(&folder, "pdftotext", "-layout moor.pdf -");
    assert!(
        laid_out.lines().any(|line| line.matches("Narrow").count() > 1),
        "the narrow table is not folded"
    );

    let start = &text[on("Folded words") - 1];
    start.has(&format!("Café (p. {})", on("Tea is served"))).has("and Near.").has("https://example.org/moor");
    start.has(&format!("the last (p. {})", on("Narrow40x")));
    for (entry, words) in [("Travel", "Opening words"), ("Café", "Tea is served"), ("Perils", "Long1x")] {
        text[2].has(&format!("{entry} {} ", on(words)));
    }
    text.last().unwrap().has(&format!("Omens d66 {}", on("Grid11x")));
    text[1].has("creativecommons.org");

    let heads = pages(&folder, "moor.pdf", "-x 0 -y 0 -W 420 -H 48 ");
    for page in long[0]..=long[99] {
        let head = if page == long[0] {
            ""
        } else if page % 2 == 0 {
            "MOOR"
        } else {
            "PERILS"
        };
        assert_eq!(heads[page - 1].replace(' ', ""), head, "page {page}");
    }
    poppler(&folder, "pdfinfo", "moor.pdf").has("Moor").has("(A5)");
    let structure = poppler(&folder, "pdftohtml", "-xml -stdout -i moor.pdf");
    structure.has(&format!("<item page=\"{}\">Café</item>", on("Tea is served")));
    structure.has("href=\"https://example.org/moor\"");
}

#[test]
fn no_title_of_the_repositorys_book_is_left_alone_and_its_index_has_true_page_numbers() {
    let folder = book(&[]);
    Ran::of(folder.command("pdf --out book.pdf").arg(repository())).exits(0);
    let text = pages(&folder, "book.pdf", "");
    // The covers, the inside of the front one and the plate have no words.
    assert_eq!(text.iter().filter(|page| page.split(' ').count() <= 8).collect::<Vec<_>>(), [""; 4]);
    let (chapters, index) = text.split_at(page_of(&text[5..], "Index of tables") + 5);
    chapters[page_of(chapters, "SEVERELY WOUNDED BANDAGED") - 1].has("The Roamer sheet").has("USUAL WEAPON");
    let defined = page_of(chapters, "is a score for one of your natural gifts");
    index.join(" ").has(&format!("Stat {defined} "));
}

#[test]
fn a_booklet_of_one_long_file_folds_into_order() {
    let chapters: String = (1..=7).map(|n| format!("# Chapter {n}\n\nMark{n}x\n\n")).collect();
    let folder = book(&[("rules.md", &format!("# Rules\n\nMark0x\n\n{chapters}"))]);
    folder
        .run("pdf rules.md --booklet --paper half-letter")
        .exits(0)
        .says("3 sheets of Letter")
        .says("short edge");
    let left = pages(&folder, "rules-booklet.pdf", "-x 0 -y 0 -W 396 -H 612 ");
    let right = pages(&folder, "rules-booklet.pdf", "-x 396 -y 0 -W 396 -H 612 ");
    // Reading a folded stack: in through the sheets to the staple, then out again.
    let inward = (0..6).map(|side| if side % 2 == 0 { &right[side] } else { &left[side] });
    let outward = (0..6).rev().map(|side| if side % 2 == 0 { &left[side] } else { &right[side] });
    let read: Vec<String> = inward.chain(outward).cloned().collect();
    assert_eq!((left.len(), read[11].as_str()), (6, ""));
    for n in 0..=7 {
        assert_eq!(page_of(&read, &format!("Mark{n}x")), n + 4);
    }
    read[2].has("Chapter 7 11");
}

#[test]
fn the_referees_sheet_has_its_tables_alone_and_replaces_only_rollbooks_own_file() {
    let folder = rulebook("");
    folder.write("notes.pdf", "%PDF-1.4 mine");
    folder.run("pdf --sheet --out notes.pdf").exits(2).says("not a PDF that rollbook made");
    assert_eq!(folder.read("notes.pdf"), "%PDF-1.4 mine");
    folder.run("pdf --sheet omen").exits(1).says("did you mean `omens`");

    folder.run("pdf --sheet").exits(0);
    let text = pages(&folder, "moor-sheet.pdf", "");
    assert_eq!(text.len(), 1);
    text[0].has("Grid66x").has("Narrow40x").has("CC BY-SA").lacks("(p.").lacks("Long1x").lacks("Travellers");
    folder.run("pdf --sheet finds").exits(0);
    pages(&folder, "moor-sheet.pdf", "")[0].has("Narrow40x").lacks("Grid66x");
}

#[test]
fn without_a_browser_it_says_what_to_do() {
    let folder = book(&[("a.md", "# A\n")]);
    Ran::of(folder.command("pdf").env("ROLLBOOK_BROWSER", "./nothing"))
        .exits(2)
        .says("install")
        .says("print.html");
}

#[cfg(target_os = "linux")]
#[test]
fn a_time_out_or_an_interruption_leaves_nothing_behind() {
    use std::os::unix::fs::PermissionsExt;
    use std::{fs, process::Stdio, thread, time::Duration};

    let wait_until = |what: &str, is_so: &dyn Fn() -> bool| {
        assert!(
            (0..1000).any(|_| is_so() || (thread::sleep(Duration::from_millis(20)), false).1),
            "never {what}"
        );
    };
    for is_interrupted in [false, true] {
        let folder =
            book(&[("a.md", "# A\n"), ("hang", "#!/bin/sh\nsleep 60 &\necho $! > new\nmv new pid\nwait\n")]);
        fs::set_permissions(folder.path("hang"), fs::Permissions::from_mode(0o755)).unwrap();
        fs::create_dir(folder.path("tmp")).unwrap();
        let limit = if is_interrupted { 60 } else { 2 };
        let mut command = folder.command(&format!("pdf --browser ./hang --out a.pdf --timeout {limit}"));
        let child = command.env("TMPDIR", folder.path("tmp")).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("started", &|| folder.has("pid"));
        if is_interrupted {
            let pid = rustix::process::Pid::from_child(&child);
            rustix::process::kill_process(pid, rustix::process::Signal::INT).unwrap();
        }
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8_lossy(&output.stderr).has(if is_interrupted { "interrupted" } else { "--timeout" });
        let state = format!("/proc/{}/stat", folder.read("pid").trim());
        wait_until("ended", &|| fs::read_to_string(&state).map_or(true, |state| state.contains(") Z")));
        assert_eq!(fs::read_dir(folder.path("tmp")).unwrap().count(), 0);
        assert!(!folder.has("a.pdf"));
    }
}
