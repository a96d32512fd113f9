//! `book.toml`, credits, and a book's own theme files.

use crate::support::{Expect, Folder, book};

fn with(settings: &str) -> Folder {
    book(&[("book.toml", settings), ("content/index.md", "# Start\n"), ("content/lore/sea.md", "# Sea\n")])
}

#[test]
fn every_page_credits_the_book_and_what_it_adapts() {
    let book = with(
        "\
title = \"Salt & <Tar>\"
authors = [\"The crew\", \"The cook\"]
license = \"CC-BY-SA-4.0\"

[original]
title = \"Brine\"
authors = \"The shipwrights\"
url = \"https://example.org/brine\"
license = \"CC BY 3.0\"
",
    )
    .built();
    for page in ["index", "lore/sea", "tables", "credits", "404", "print"] {
        let html = book.read(&format!("site/{page}.html"));
        html.has("<cite>Salt &amp; &lt;Tar&gt;</cite> by The crew and The cook.").lacks("<Tar>");
        html.has(r#"<a rel="license" href="https://creativecommons.org/licenses/by-sa/4.0/""#);
        html.has("Adapted from")
            .has("https://example.org/brine")
            .has("by The shipwrights")
            .has("Changes were made.");
    }
}

#[test]
fn a_table_or_page_with_its_own_credit_reaches_the_credits() {
    let book = with("");
    book.write(
        "content/loot.yaml",
        "credit: The quartermaster\nlicense: CC0\ndice: d2\nrows: [Rope, Lamp]\n",
    );
    book.write("content/songs.md", "---\ncredit: The night watch\n---\n# Songs\n");
    let book = book.built();
    for page in ["site/credits.html", "site/print.html"] {
        book.read(page).has("The quartermaster").has("publicdomain/zero/1.0").has("The night watch");
    }
}

#[test]
fn every_wrong_setting_is_reported_at_its_line() {
    let book = with(
        "titel = \"Salt\"\naccent = \"reddish\"\nlanguage = \"English\"\nurl = \"example.org\"\nformat = 2\n[words]\nnexxt = \"On\"\n",
    );
    let faults = [
        ("unknown-key", 1),
        ("config", 2),
        ("config", 3),
        ("config", 4),
        ("newer-format", 5),
        ("unknown-key", 7),
    ];
    assert_eq!(book.faults(), faults.map(|(code, line)| format!("error[{code}] book.toml:{line}")));
    book.run("check").says("did you mean `title`?").says("did you mean `next`?");
    with("title = “Salt”\n").run("check").exits(1).says("book.toml:1").says("straight quotes");
    with("content = \"../elsewhere\"\n").run("check").exits(1).says("no folder `../elsewhere`");
}

#[test]
fn the_themes_words_can_be_translated() {
    let book = with("language = \"it\"\n[words]\nnext = \"Avanti\"\n").built();
    book.read("site/index.html").has("lang=\"it\"").has("Avanti").lacks(">Next<");
}

#[test]
fn a_books_own_files_replace_the_themes_one_by_one() {
    let book = with("title = \"Salt\"\n");
    book.write("templates/page.html", "{% extends \"base.html\" %}{% block main %}<p>{{ page.title }} of {{ book.title }}</p>{% endblock main %}");
    book.write("static/book.css", "body { color: teal }");
    let book = book.built();
    book.read("site/lore/sea.html").has("<p>Sea of Salt</p>").has("../static/site.css");
    assert_eq!(book.read("site/static/book.css"), "body { color: teal }");
}

#[test]
fn every_script_and_style_sheet_of_the_first_release_can_be_replaced() {
    let names = "book.css checksum.js excerpt.js fold.js form.css forms.js frame.js glance.css glance.js map.css \
        map.js odds.js offline.js print.css print.js prose.js query.js roller-options.js roller.css rollers.js \
        rules.css rules.js runner.js screen-tools.js screen.css screen.js search.css search.js shards.js site.css \
        start.js words.js worker.js";
    let (plain, themed) = (with("").built(), with(""));
    names.split(' ').for_each(|name| themed.write(&format!("static/{name}"), format!("/* my {name} */")));
    themed.run("build").exits(0).says("0 warnings");
    for name in names.split(' ') {
        assert!(plain.has(&format!("site/static/{name}")), "{name} is not published");
        assert_eq!(themed.read(&format!("site/static/{name}")), format!("/* my {name} */"));
    }
}

#[test]
fn a_script_named_like_a_former_part_is_the_authors_own() {
    let book = with("");
    book.write("static/log.js", "console.log(1);\n");
    assert_eq!(book.faults(), ["warning[replaces-nothing] static/log.js:1"]);
    book.run("build").exits(0).says("`static/runner.js`");
    assert_eq!(book.read("site/static/log.js"), "console.log(1);\n");
    assert_eq!(book.read("site/static/runner.js"), with("").built().read("site/static/runner.js"));
}

#[test]
fn a_copy_of_an_earlier_script_gives_way_to_the_built_in_one() {
    let book = with("");
    book.write("static/map.js", "(() => {\n  const { make } = Page;\n})();\n");
    assert_eq!(book.faults(), ["warning[outdated-copy] static/map.js:2"]);
    assert_eq!(book.built().read("site/static/map.js"), with("").built().read("site/static/map.js"));
}

#[test]
fn a_fault_in_a_template_has_its_line() {
    for template in ["<p>\n{% if %}", "<p>\n{{ page.no_such_thing }}"] {
        let book = with("");
        book.write("templates/page.html", template);
        assert_eq!(book.faults(), ["error[template] templates/page.html:2"]);
    }
}

/// The code blocks of one language in a page of the manual.
fn examples(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(crate::support::repository().join("docs").join(page)).unwrap();
    text.split(&format!("```{language}\n"))
        .skip(1)
        .map(|block| block.split("```").next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_manuals_settings_and_tables_make_a_sound_book() {
    let book = with(&examples("book-and-themes.md", "toml")[0]);
    for table in examples("tables.md", "yaml") {
        book.write(&format!("content/{}", &table.lines().next().unwrap()["# ".len()..]), &table);
    }
    book.run("check --deny-warnings").exits(0).says("4 rollable tables");
}

#[test]
fn a_page_or_table_saved_beside_the_content_folder_is_noticed() {
    let book = with("");
    for (name, text) in [
        ("loot.yaml", "dice: d2\nrows: [A, B]\n"),
        ("lore.md", ""),
        ("README.md", ""),
        ("tool.yml", "on: push\n"),
    ] {
        book.write(name, text);
    }
    assert_eq!(book.faults(), ["warning[outside-content] loot.yaml:1", "warning[outside-content] lore.md:1"]);
    book.run("roll loot").exits(1).says("move it into `content/`");
}
