//! Terms, the glossary, lists of what refers to a page, and what a hosted site adds.

use crate::support::{Expect, book};

const MIND: &str = "---\nterms: [Lucidity, Hit points]\n---\n# Mind\n\nYou have two scores. Hit points measure harm. They return.\n\n## Lucidity\n\nHow awake you are.\n\nIt fades.\n";

#[test]
fn only_the_first_plain_mention_on_another_page_is_linked() {
    let play = "# Play\n\n## Lucidity\n\n`lucidity`, [lucidity](mind.md \"lucidity\"), pellucidity, then LUCIDITY and lucidity.\n\n| d2 | Loss |\n|---|---|\n| 1 | Two hit points |\n| 2 | All hit points |\n";
    let site = book(&[("mind.md", MIND), ("play.md", play)]).built();
    site.read("site/mind.html").lacks(r#"class="term""#);
    let page = site.read("site/play.html");
    page.has(r#"then <a class="term" href="mind.html#lucidity" id="term.lucidity">LUCIDITY</a> and"#)
        .has(r#"Two <a class="term" href="mind.html" id="term.hit-points">hit points</a>"#)
        .has(r#"href="glossary.html""#);
    assert_eq!(page.matches(r#"class="term""#).count(), 2);
}

#[test]
fn the_glossary_defines_each_term_and_is_an_index_on_paper() {
    let luck = "---\nterms:\n  Éclat: Style <b>and</b> dash.\n  Luck:\n---\n# Play\n\n**Luck.** Spend it, e.g. on lucidity. Then rest.\n";
    let site = book(&[("mind.md", MIND), ("play.md", luck)]).built();
    let glossary = site.read("site/glossary.html");
    let definitions = glossary.split("<dd>").skip(1).filter_map(|rest| rest.split(['<', '\n']).next());
    assert_eq!(
        definitions.map(|text| text.replace("&#x2F;", "/")).collect::<Vec<_>>(),
        [
            "Style &lt;b&gt;and&lt;/b&gt; dash.",
            "Hit points measure harm.",
            "How awake you are.",
            "Spend it, e.g. on lucidity."
        ]
    );
    site.read("site/print.html")
        .has(r##"<a href="#p1-lucidity"><b>Lucidity</b></a>"##)
        .has(r##"<a href="#p2-term.lucidity">Play</a>"##)
        .has(r#"id="p2-term.lucidity""#);
}

#[test]
fn a_term_that_is_defined_twice_or_never_is_reported_where_it_is_typed() {
    let again = "---\ntitle: Lucidity again\nterms:\n  - lucidity\n  - Grit\n---\nNothing.\n";
    let odd = "---\nterms:\n  Luck: [a, b]\n---\nLuck.\n";
    assert_eq!(
        book(&[("mind.md", MIND), ("play.md", again), ("rest.md", odd)]).faults(),
        ["warning[duplicate-term] play.md:4", "warning[term] play.md:5", "warning[term] rest.md:2"]
    );
}

#[test]
fn a_plain_book_has_no_glossary_sitemap_or_edit_links() {
    let site = book(&[("a.md", "# A\n")]).built();
    assert!(!site.has("site/glossary.html") && !site.has("site/sitemap.xml"));
    site.read("site/a.html").lacks("glossary").lacks("canonical").lacks("Edit this").lacks("referrers");
}

#[test]
fn pages_and_tables_list_what_refers_to_them_up_to_a_limit() {
    let site = book(&[
        ("home.md", "# Home\n\n[Top](home.md)\n\n![[omens]]\n"),
        ("road.md", "# Road\n\n[[omens#2]]\n\n![[events]]\n"),
        ("omens.yaml", "title: Omens\ndice: d2\nrows: [Crows, Comet]\n"),
        ("events.yaml", "title: Events\ndice: d2\nrows:\n  1: Rain\n  2: ${omens}\n"),
    ]);
    (1..=13).for_each(|number| site.write(&format!("p{number}.md"), "[[home]] and [[home]]\n"));
    let page = site.built().read("site/home.html");
    page.has("What links here:</span>\n<a href=\"p1.html\">P1</a>, <a href=\"p2.html\">")
        .has("P10</a> and 3 more")
        .has("Omens</a>:</span>\n<a href=\"road.html\">Road</a>, <a href=\"road.html#table.events\">Events</a></p>");
}

#[test]
fn a_hosted_book_names_its_addresses_and_where_to_edit_it() {
    let site = book(&[
        ("book.toml", "title = \"Tales\"\nurl = \"https://example.org/tales\"\nrepository = \"https://github.com/o/r\"\n"),
        ("content/index.md", "# Start\n"),
        ("content/a b/c&d.md", "# Harm\n\nWounds *bleed*.\n\n![[omens]]\n"),
        ("content/omens.yaml", "title: Omens\ndice: d2\nrows: [Crows, Comet]\n"),
    ])
    .built();
    site.read("site/a b/c&d.html")
        .has(r#"<link rel="canonical" href="https://example.org/tales/a%20b/c%26d.html">"#)
        .has(r#"<meta property="og:description" content="Wounds bleed.">"#)
        .has(r#"href="https://github.com/o/r/edit/main/content/a%20b/c%26d.md">Edit this page"#)
        .has(r#"href="https://github.com/o/r/edit/main/content/omens.yaml">Edit this table"#);
    site.read("site/sitemap.xml")
        .has("<loc>https://example.org/tales/</loc>")
        .has("c%26d.html</loc>")
        .lacks("404");
    site.read("site/print.html").lacks("Edit this");
}

#[test]
fn an_edit_makes_a_new_edition_and_leaves_other_pages_alone() {
    let site = book(&[("a.md", "# A\n\nOne.\n"), ("b.md", "# B\n\nTwo.\n")]).built();
    let (page, worker) = (site.read("site/b.html"), site.read("site/service-worker.js"));
    site.write("a.md", "# A\n\nThree.\n");
    let site = site.built();
    assert_eq!(site.read("site/b.html"), page);
    assert_ne!(site.read("site/service-worker.js"), worker);
}
