use super::read;

const HEAD: &str = "| d2 | Sky |\n|---|---|\n";

fn faults(rows: &str) -> Vec<String> {
    read(&format!("{HEAD}{rows}")).faults()
}

#[test]
fn a_surplus_cell_is_an_error_in_a_dice_table_and_a_warning_elsewhere() {
    let page = read(&format!("{HEAD}| 1 | Fog | mist |\n| 2 | Sun |\n"));
    assert_eq!(page.faults(), ["3 error table-cells"]);
    assert_eq!(page.report.diagnostics()[0].span.text(), "mist |");
    assert!(page.table().is_faulty);
    assert_eq!(read("> | Ware | Cost |\n> |-|-|\n> | Tar | 1 | 2 |\n").faults(), ["3 warning table-cells"]);
}

#[test]
fn what_loses_nothing_is_not_reported() {
    assert!(faults("| 1 | Fog \\| mist | | |\n2 | Sun\n").is_empty());
    assert!(faults("| 1 | Fog |\n| --- | --- |\n| 2 | Sun |\n").is_empty());
    assert!(
        read("Either | or.\n\n```\n| a | b |\n| c | d |\n```\n\n<!--\n| a |\n|-|\n-->\n").faults().is_empty()
    );
}

#[test]
fn a_missing_cell_is_a_warning() {
    let page = read("| d2 | Sky | Sea |\n|-|-|-|\n| 1 | Fog Flat |\n| 2 | Sun | Choppy |\n");
    assert_eq!(page.faults(), ["3 warning table-cells"]);
    assert!(page.table().is_rollable());
}

#[test]
fn a_blank_line_cuts_rows_off() {
    assert_eq!(faults("| 1 | Fog |\n\n| 2 | Sun |\n"), ["3 error table-gap", "5 error table-blank-line"]);
    assert_eq!(faults("\n| 1 | Fog |\n| 2 | Sun |\n"), ["4 error table-blank-line"]);
    assert_eq!(
        read("| Ware | Cost |\n|-|-|\n| Tar | 1 |\n\n| Oar | 4 |\n").faults(),
        ["5 warning table-blank-line"]
    );
}

#[test]
fn a_line_break_splits_a_row() {
    assert_eq!(faults("| 1 | Fog, and\nthen rain |\n| 2 | Sun |\n"), ["4 error table-line-break"]);
    assert_eq!(faults("| 1 | Fog,\nrain and\nhail |\n| 2 | Sun |\n"), ["4 error table-line-break"]);
}

#[test]
fn a_table_that_markdown_does_not_see_is_explained() {
    let cases = [
        ("| d2 | Sky |\n|: -:|---|\n| 1-2 | Fog |\n", "2 warning table-rule"),
        ("| d2 | Sky |\n|---||\n| 1-2 | Fog |\n", "2 error table-rule"),
        ("| Ware | Cost |\n|—|—|\n| Tar | 1 |\n", "2 warning table-rule"),
        ("| d2 | Sky |\n---\n| 1 | Fog |\n", "2 error table-rule"),
        ("| d2 | Sky |\n| 1 | Fog |\n", "1 error table-rule"),
        ("|---|---|\n| Tar | 1 |\n", "1 warning table-rule"),
        ("| d2 | Sky |\n|---|---|---|\n| 1 | Fog |\n", "1 error table-header"),
        ("<center>\n| d2 | Sky |\n|---|---|\n| 1 | Fog |\n", "2 error table-swallowed"),
        ("- Look up.\nWare | Cost\n---|---\nTar | 1\n", "2 warning table-swallowed"),
    ];
    for (markdown, fault) in cases {
        assert_eq!(read(markdown).faults(), [fault], "{markdown}");
    }
}

#[test]
fn swallowed_prose_and_tables_are_reported_and_not_rolled() {
    let page = read(&format!("{HEAD}| 1 | Fog |\n| 2 | Sun |\nThen sail.\nOr row.\n{HEAD}| 1 | Hail |\n"));
    assert_eq!(page.faults(), ["5 warning table-swallowed", "7 error table-swallowed"]);
    assert_eq!(page.table().rows.len(), 2);
}
