use super::{numbered, read, table};
use crate::rules::table::Layout;

/// A grid whose entries spell their place, as in `at 3/5`.
fn grid(corner: &str, down: &[&str], across: &[&str]) -> String {
    let line = |side| across.iter().map(|top| format!("|at {side}/{top}")).collect::<String>();
    let lines: String = down.iter().map(|side| format!("\n{side}{}", line(side))).collect();
    table(&format!("{corner}|{}{lines}", across.join("|")))
}

const SIX: [&str; 6] = ["1", "2", "3", "4", "5", "6"];

#[test]
fn a_list_keeps_its_columns_and_its_row_that_is_never_rolled() {
    let page = read(&table("d4|Boat|Crew\n—|Raft|none\n**1–3**|Punt|one<br>or <i>two</i>\n4|Barge|six"));
    assert_eq!(page.entry(0, 2), "Punt · one\nor two");
    assert_eq!(page.grid(), (1, "a . . / k0 e0 e0 / k1 e1 e1 / k2 e2 e2".into()));
    assert_eq!(page.table().columns[1].heading, "Crew");
}

#[test]
fn empty_rows_and_columns_go_and_the_real_header_is_promoted() {
    let page = read(&table(" | | \n**d2**|**Tide**| \n1|Ebb| \n | | \n2|Flood| "));
    assert_eq!(page.grid(), (1, "a . / k0 e0 / k1 e1".into()));
    assert_eq!((page.dice(), page.table().span.line()), (vec!["d2 header".into()], 1));
}

#[test]
fn a_table_may_have_no_header_or_a_row_in_its_place() {
    for lines in [" | \n1|Ebb\n2|Flood", "1|Ebb\n2|Flood"] {
        assert_eq!(read(&format!("# Tide (d2)\n{}", table(lines))).grid(), (0, "k0 e0 / k1 e1".into()));
    }
}

#[test]
fn subheadings_and_repeated_headers_are_not_rows() {
    let page = read(&table("d2|Find\n*Ashore*| \n1|Net\nd2|Find\n2|Oar"));
    assert_eq!(page.grid().1, "a . / . . / k0 e0 / . . / k1 e1");
    assert!(page.faults().is_empty());
}

#[test]
fn keys_may_follow_their_entries() {
    assert_eq!(read(&table("Bird|d4\nTern|1-3\nSkua|4")).entry(0, 4), "Skua");
}

#[test]
fn a_fold_runs_down_or_across_and_may_end_short() {
    let down = read(&table("d3|Hat| | \n1|Cap|3|Hood\n2|Fez| | "));
    assert_eq!(down.grid().1, "a . a . / k0 e0 k2 e2 / k1 e1 . .");
    assert_eq!(down.table().layout, Layout::Folded);
    let across = read(&table("d3|Hat|d3|Hat\n1|Cap|2|Fez\n3|Hood"));
    assert_eq!(across.grid().1, "a . a . / k0 e0 k1 e1 / k2 e2 . .");
    assert!(across.faults().is_empty());
}

#[test]
fn a_column_of_prices_is_no_fold() {
    let page = read(&table("d2|Hat|Cost|Note\n1|Cap|3|wool\n2|Fez|4|felt"));
    assert_eq!(page.entry(0, 2), "Fez · 4 · felt");
}

#[test]
fn separate_lists_may_share_a_frame() {
    let page = read(&table("d2|Hat|d3|Coat\n1|Cap|1|Cape\n2|Fez|2|Robe\n | |3|Smock"));
    assert_eq!(page.dice(), ["d2 header, d3 header"]);
    assert_eq!(
        [page.entry(0, 2), page.entry(1, 2), page.table().rolls[1].name.clone()],
        ["Fez", "Robe", "Coat"]
    );
}

#[test]
fn rolls_may_run_across_the_top() {
    for lines in ["2-6|7|8-12\nFog|Rain|Sun", " | | \n2-6|7|8-12\nFog|Rain|Sun"] {
        let page = read(&format!("Roll 2d6.\n\n{}", table(lines)));
        assert_eq!((page.entry(0, 7), page.grid()), ("Rain".into(), (1, "k0 k1 k2 / e0 e1 e2".into())));
    }
    assert_eq!(read(&table("d4|1|2-4\nSky|Fog|Sun")).grid().1, "a k0 k1 / . e0 e1");
}

#[test]
fn grids_are_known_by_their_label_or_their_shape() {
    let labelled = read(&grid("D66", &SIX, &SIX));
    assert_eq!((labelled.dice(), labelled.entry(0, 35)), (vec!["d66 header".into()], "at 3/5".into()));
    assert_eq!(labelled.table().layout, Layout::Grid);
    let ranged = read(&grid(" ", &["1-3", "4-6"], &["1-2", "3-6"]));
    assert_eq!((ranged.dice(), ranged.entry(0, 52)), (vec!["d66 shape".into()], "at 4-6/1-2".into()));
    assert_eq!(ranged.grid(), (1, "a a a / a e0 e1 / a e2 e3".into()));
    let tall = read(&grid(" ", &["11-26", "31-66"], &SIX));
    assert_eq!((tall.dice(), tall.entry(0, 214)), (vec!["d666 shape".into()], "at 11-26/4".into()));
}

#[test]
fn a_grid_may_be_a_d100_or_cross_two_different_dice() {
    let tens: Vec<_> = (0..10).map(|ten| format!("{ten}0")).collect();
    let tens: Vec<_> = tens.iter().map(String::as_str).collect();
    let page = read(&grid("d100", &tens, &["0", "1-9"]));
    assert_eq!([page.entry(0, 47), page.entry(0, 100)], ["at 40/1-9", "at 00/0"]);
    let page = read(&grid("d2 / d4", &["1", "2"], &["1-3", "4"]));
    assert_eq!(page.table().rolls[0].second.as_ref().unwrap().0.to_string(), "d4");
    assert!(page.table().is_rollable());
}

#[test]
fn an_empty_square_of_a_grid_is_a_gap() {
    let page = read(&grid("d66", &SIX, &SIX).replace("at 3/4", " "));
    assert_eq!(page.faults(), ["5 error table-gap"]);
}

#[test]
fn two_columns_of_keys_make_a_d66() {
    let lines: String = (0..36).map(|at| format!("\n{}|{}|job {at}", at / 6 + 1, at % 6 + 1)).collect();
    let page = read(&table(&format!("Luck|Coin|Job{lines}")));
    assert_eq!((page.dice(), page.entry(0, 21)), (vec!["d66 shape".into()], "job 6".into()));
}

#[test]
fn a_second_die_chooses_under_the_first() {
    let page = read(&table("d2|d4|Sight\n1|-|Nothing\n2|1-3|Smoke\n |4|Fire"));
    let second_keys = page.table().rows.iter().map(|row| row.second_key.as_ref().map(ToString::to_string));
    assert_eq!(second_keys.collect::<Vec<_>>(), [None, Some("1-3".into()), Some("4".into())]);
    assert!(page.table().rows[2].keys[0].holds(2) && page.table().is_rollable());
    assert_eq!(
        read(&table("d2|d4|Sight\n1|-|Nothing\n2|1-2|Smoke\n |4|Fire")).faults(),
        ["5 error table-gap"]
    );
}

#[test]
fn each_column_of_keys_is_a_way_of_rolling() {
    let page = read(&table("d4 (day)|d6 (night)|Caller\n1-4|1|Pedlar\n—|2-6|Ghost"));
    assert_eq!(page.dice(), ["d4 header, d6 header"]);
    assert_eq!([page.entry(0, 3), page.entry(1, 3)], ["Pedlar", "Ghost"]);
    let page = read(&table("d4|d6|Caller\n—|1|Owl\n—|2|Bat\n1-4|3-6|Pedlar"));
    assert_eq!(page.dice(), ["d4 header, d6 header"]);
}

#[test]
fn each_line_of_a_matrix_is_a_way_of_rolling() {
    let page = read(&table("Odds|No|Yes\nGood|1 - 25|26 - 100\nPoor|1 - 75|76 - 100"));
    assert_eq!([page.entry(0, 50), page.entry(1, 50)], ["Yes", "No"]);
    assert_eq!(page.grid(), (1, ". e0 e1 / a k0 k1 / a k0 k1".into()));
    let page = read(&table(" |List| \nDepth|1|2\n1|1—20|—\n2|1—9|10—20\n3|1|2—20"));
    assert_eq!((page.entry(1, 10), page.grid().0), ("2".into(), 2));
}

#[test]
fn a_single_column_is_counted_off() {
    assert_eq!(read(&table("d3 smells\nTar\nSalt\nFish")).entry(0, 2), "Salt");
}

#[test]
fn a_reference_table_has_a_row_for_each_line() {
    let page = read(&table("Ware|Cost\nRope|2\nTar|1"));
    assert_eq!((page.dice(), page.grid()), (vec![String::new()], (1, ". . / e0 e0 / e1 e1".into())));
    assert_eq!(read(&table(" | \nWare|Cost\nRope|2\nTar|1")).grid().0, 1);
    assert_eq!(read(&table(" | \nRope|2\nTar|1\nOar|4")).grid().0, 0);
}

#[test]
fn a_long_table_is_read_whole() {
    let page = read(&table(&format!("d10000|Word{}", numbered(1..=10_000))));
    assert_eq!(page.entry(0, 9876), "entry 9876");
}
