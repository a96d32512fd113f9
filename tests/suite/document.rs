//! What is syntax and what is text, and what becomes of a page's odd corners.

use crate::pages::{page, text};
use crate::support::{Expect, book};

fn html(markdown: &str) -> String {
    text(&page(markdown))
}

#[test]
fn what_only_looks_like_another_generators_syntax_is_text() {
    let prose = [
        "It covers 3 * h ^12",
        "Fall for 2 ^level",
        "Note it as {:north, south} here.",
        "Type {: .wide} there.",
    ];
    for line in prose {
        html(line).has(&format!("<p>{line}</p>"));
    }
    html("## Cell {#2 of 9}\n").has(">Cell {#2 of 9}</h2>");
    html("## Cell \\{#two}\n").has(">Cell {#two}</h2>");
    html("Look\n    :::tip up\n").has("Look\n:::tip up").lacks("callout");
    html("[[Not]](a link)\n").has("(a link)");
}

#[test]
fn that_syntax_is_consumed_where_it_means_something() {
    let folder = book(&[
        (
            "index.md",
            "Cove {#bay .x}\n---\n\n[Map](b.md){:target=\"_blank\"} of it\n{: .wide}\n\n- Gull ^bird\n\n> :::tip\n> Row.\n",
        ),
        ("b.md", "[[index#^bird]]\n"),
    ]);
    let html = text(&folder);
    html.has(r#"<h2 id="bay">Cove</h2>"#).has("Map</a> of it</p>").has("<li>Gull</li>").has("callout-tip");
}

#[test]
fn code_is_whatever_the_parser_takes_for_code() {
    let code =
        ":::tip Wait\n> [!NOTE] Low\n{: .wide}\n^tide\n{% raw %} 1d6*4 [[2]](a.md) ]({{ site.baseurl }}/a)\n";
    let shown = code.replace('>', "&gt;");
    let indented = |margin: &str| code.lines().map(|line| format!("{margin}{line}\n")).collect::<String>();
    for markdown in
        [format!("~~~\n{code}~~~\n"), indented("    "), format!("- ```\n{}  ```\n", indented("  "))]
    {
        let book = page(&format!("{markdown}\n:::tip\nAfter.\n:::\n"));
        assert_eq!(book.faults(), [""; 0]);
        assert_eq!(text(&book).has(&format!("<code>{shown}</code>")).matches("callout-tip").count(), 1);
    }
    html("`2d6*10 ]({{ site.baseurl }}/a)`").has("<code>2d6*10 ]({{ site.baseurl }}/a)</code>");
    html("[Hoard](https://example.org/2*3 \"d6*10\")").has(r#"href="https://example.org/2*3" title="d6*10""#);
}

#[test]
fn a_callout_has_inlines_in_its_title_and_ends_with_its_container() {
    let folder = book(&[
        ("index.md", "> [!TIP] Read *[this](b.md)*\n> Soon.\n\n- :::aside[Why **so**]\n  In.\n\nOut.\n"),
        ("b.md", "B"),
    ]);
    let html = text(&folder);
    html.has(r#"Read <em><a href="b.html">this</a></em></p>"#).has("Why <strong>so</strong></p>");
    html.has("In.</div>\n</li>").lacks("blockquote");
}

#[test]
fn bare_addresses_are_links_in_pages_and_in_cells() {
    let folder = book(&[
        (
            "index.md",
            "(See https://example.org/3d8/x_y_z), www.example.org or gm@example.org, not map.png or `http://a.b`.\n\n![[t]]\n",
        ),
        ("t.yaml", "rows:\n  Shop: At https://example.org/shop.\n"),
    ]);
    let html = text(&folder);
    let links: Vec<_> = html.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(
        links,
        [
            "https://example.org/3d8/x_y_z",
            "http://www.example.org",
            "mailto:gm@example.org",
            "https://example.org/shop"
        ]
    );
    html.lacks("data-dice");
}

#[test]
fn a_link_may_have_brackets_round_its_words() {
    html("Said before [[2]](https://example.org/2).").has(r#"<a href="https://example.org/2">[2]</a>"#);
}

#[test]
fn a_task_has_a_box() {
    let html = html("- [x] Oar\n- [ ] Sail\n");
    html.has(r#"<li><input type="checkbox" disabled checked aria-label="Done"> Oar"#);
    html.has(r#"<li><input type="checkbox" disabled aria-label="Done"> Sail"#);
}

#[test]
fn a_frame_leaves_a_link_unless_that_could_run_code() {
    let book = page(
        "<iframe title=\"Tide clock\" src=\"https://example.org/tide\"></iframe>\n\n<video src=\"gone.mp4\"></video>\n\n<embed src=\"javascript:run()\">\n",
    );
    book.run("check").exits(0).says("a link to its address stands in its place");
    let html = text(&book);
    html.has(r#"<a href="https://example.org/tide">Tide clock</a>"#)
        .has("<a>gone.mp4</a>")
        .lacks("href=\"javascript");
}

#[test]
fn sanitised_html_has_nothing_that_ammonia_would_take_out() {
    let tags = "a applet area base button details div embed form frame iframe img input link marquee math meta \
                noscript object plaintext script select span style svg template textarea title video xmp";
    let attributes =
        "onclick='run()' style='top:0' srcdoc='x' formaction='x' srcset='x' ping='x' target='x' class='c'";
    let markdown: String =
        tags.split_whitespace().map(|tag| format!("<{tag} {attributes}>In {tag}</{tag}>\n\n")).collect();
    let html = html(&markdown);
    let cleaned = |policy: &mut ammonia::Builder| {
        policy.link_rel(None).add_generic_attributes(["class"]).clean(&html).to_string()
    };
    let (mut lax, kept) = (ammonia::Builder::default(), cleaned(&mut ammonia::Builder::default()));
    lax.rm_clean_content_tags(["script", "style"]).add_tags(tags.split_whitespace());
    lax.add_generic_attributes(attributes.split(' ').map(|pair| pair.split('=').next().unwrap()));
    assert_eq!(kept, cleaned(&mut lax));
    kept.has(r#"<span class="c">In span</span>"#);
}

#[test]
fn html_that_is_left_open_or_closed_twice_stays_inside_its_page() {
    html(&"<a id=\"x\"/>\n\n".repeat(80)).has(r#"<a id="x-79"></a>"#);
    html("<div class=\"box\">\n\nIn</div>\n\nOut</div></div>\n").has("<p>In</p>\n</div><p>Out</p>");
    html("| a |\n|-|\n| <td>b</table> |\n").has("><br>b</td>");
}

#[test]
fn surplus_cells_are_shown_and_reported() {
    let book = page("| Ware | Cost |\n|-|-|\n| Tar | 1 | *thin* | ${wet} |\n| Oar | 4 |\n");
    assert_eq!(book.faults(), ["warning[table-cells] index.md:3"]);
    text(&book).has("<td><em>thin</em> | ${wet}</td></tr>").has(">4</td><td></td></tr>");
}

#[test]
fn a_roll_gives_all_the_words_of_its_row() {
    let book = page(
        "## Find\n\n| d4 | Find |\n|-|-|\n| 1 | 10<sup>3</sup> of H<sub>2</sub>O |\n| 2<sup>1</sup> | Dear <your name> |\n| 3 | `dice: 2d4` crabs |\n| 4 | <p>a</p><p>b</p> |\n",
    );
    for (face, words) in (1..).zip(["10³ of H₂O", "Dear <your name>", "2d4 crabs", "a\\nb"]) {
        book.run(&format!("roll find --dice {face} --format json")).exits(0).says(&format!("\"{words}\""));
    }
}

#[test]
fn an_embed_keeps_the_authors_layout_and_leaves_the_ids_at_home() {
    let table = "| d2 | d2 | Catch |\n|-|-|-:|\n| 1 | 1 | Eel[^a] |\n| | 2 | <b id=\"ray\">Ray</b> |\n| 2 | 1-2 | Cod |\n";
    let folder = book(&[
        ("index.md", "![[catch]]\n\n![[winds]]\n"),
        (
            "sea.md",
            &format!("## Catch\n\n{table}\n## Winds (d2)\n\n1. ![[winds]]\n2. Calm\n\n[^a]: Smoked.\n"),
        ),
    ]);
    let html = text(&folder);
    html.has(r#"<td class="key">1-2</td><td class="end">Cod</td>"#).has("<ol data-rolls=\"sea/winds\">");
    html.has(r#"<a class="cite" href="sea.html#note.1">"#).has("<b>Ray</b>");
    folder.read("site/sea.html").has(r#"id="cite.1""#).has(r#"<b id="ray">"#);
    folder.run("export markdown --out out --allow-errors").exits(0);
    assert_eq!(folder.read("out/book.md").matches("| 2 | 1-2 | Cod |").count(), 2);
}

#[test]
fn an_author_cannot_take_one_of_rollbooks_anchors() {
    let folder = book(&[
        ("index.md", "## A {#table.t.1}\n\n![[t]]\n\n<p id=\"site.text\">B</p>\n"),
        ("t.yaml", "dice: d2\nrows: [X, Y]\n"),
    ]);
    assert_eq!(
        folder.faults(),
        ["warning[reserved-anchor] index.md:1", "warning[reserved-anchor] index.md:5"]
    );
    text(&folder).has(r#"<h2 id="table-t-1">"#).has(r#"<tr id="table.t.1""#).has(r#"<p id="site-text">"#);
    html("## A {#table.free}\n").has(r#"id="table.free""#);
}

#[test]
fn released_names_stay_and_githubs_anchors_lead_to_them() {
    let book = page(
        "[a](#toll--sp) [b](#toll--sp-1) [c](#user-content-gift--m2)\n\n## Toll (¼ sp)\n\n## Toll (¾ sp)\n\n## Gift <rare> m<sup>2</sup>\n\n| d2 | A |\n|-|-|\n| 1-2 | b |\n",
    );
    assert_eq!(book.faults(), [""; 0]);
    let html = text(&book);
    html.has("#toll-%C2%BC-sp\">a")
        .has("#toll-%C2%BE-sp\">b")
        .has("#gift--m2\">c")
        .has("data-table=\"index/gift-m2\"");
}

#[test]
fn only_a_heading_of_the_page_itself_starts_a_printed_chapter() {
    let html = page("# Sea\n\nA.\n\n> # Sign\n> B.\n\n<div>\n\n# Box\n\n</div>\n\n# Land\n\nC.\n")
        .built()
        .read("site/print.html");
    assert_eq!(html.matches("<article").count(), 2);
    html.has("<blockquote><h2 id=\"p1-sign\">");
}

#[test]
fn a_page_with_no_text_lists_the_pages_under_it() {
    let folder = book(&[
        ("fish/index.md", "# Fish\n<!-- later -->\n"),
        ("fish/cod.md", "# Cod"),
        ("birds/index.md", "Few."),
        ("birds/gull.md", "# Gull"),
    ])
    .built();
    folder
        .read("site/fish/index.html")
        .has(r#"<div class="contents"><ul><li><a href="../fish/cod.html">Cod</a>"#);
    folder.read("site/birds/index.html").lacks(r#"class="contents""#);
}
