//! The repository's own book, against the rules of Roamers of the Dream.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::support::{Expect, Folder, book, repository};

/// A copy that a test is free to spoil.
fn roamers() -> Folder {
    let copy = book(&[]);
    let content =
        WalkDir::new(repository().join("content")).into_iter().map(|entry| entry.unwrap().into_path());
    for path in content.filter(|path| path.is_file()).chain([repository().join("book.toml")]) {
        copy.write(path.strip_prefix(repository()).unwrap().to_str().unwrap(), fs::read(&path).unwrap());
    }
    copy
}

fn edited(file: &str, from: &str, to: &str) -> Folder {
    let copy = roamers();
    copy.write(file, copy.read(file).has(from).replace(from, to));
    copy
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

#[test]
fn the_book_has_no_faults() {
    roamers().run("check --deny-warnings").exits(0);
}

#[test]
fn eight_tables_can_be_rolled() {
    let listed = roamers().run("tables --format json").json();
    let rollable: BTreeMap<_, _> = list(&listed["tables"])
        .iter()
        .filter_map(|table| Some((table["id"].as_str()?, table["dice"].as_str()?)))
        .collect();
    let d66 = ["accidents", "ancestries", "mutations", "occupations", "temperaments", "traits"];
    let expected = d66.map(|id| (id, "d66")).into_iter().chain([("injuries", "2d6"), ("names", "d666")]);
    assert_eq!(rollable, expected.collect());
}

#[test]
fn every_table_and_procedure_is_on_a_page() {
    let files =
        |folder: &str| fs::read_dir(repository().join(folder)).unwrap().map(|file| file.unwrap().path());
    let pages = files("content").filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let text: String = pages.map(|path| fs::read_to_string(path).unwrap()).collect();
    for path in files("content/tables").chain(files("content/procedures")) {
        text.has(&format!("![[{}]]", path.file_stem().unwrap().display()));
    }
}

#[test]
fn classy_is_in_traits_twice_on_purpose() {
    let odds = roamers().run("odds traits --format json").json();
    let classy = list(&odds["outcomes"]).iter().find(|outcome| outcome["text"] == "Classy").unwrap();
    assert_eq!(classy["chance"], "1/18");
    edited("content/tables/traits.yaml", "repeats: true", "")
        .run("check --deny-warnings")
        .exits(1)
        .says("Classy");
}

#[test]
fn a_failed_spell_kills_through_injury_or_through_ageing() {
    let odds = roamers().run("odds accidents --format json").json();
    let is_death = |outcome: &&Value| outcome["text"] == "The backlash strikes you dead.";
    let death = list(&odds["outcomes"]).iter().find(is_death).unwrap();
    assert_eq!(death["chance"], "37/3888");
    let routes = json!([
        { "through": ["Mutation", "Ageing"], "chance": "1/3888" },
        { "through": ["Injury"], "chance": "1/108" },
    ]);
    assert_eq!(death["routes"], routes);
}

#[test]
fn checks_have_the_chances_that_their_dice_give() {
    let copy = roamers();
    // 8 or more on 2d6; an even match; 10 or more; and a Veteran fails a Routine spell only on a double one.
    for (id, chance) in
        [("check", "5/12"), ("opposed-check", "1/2"), ("death-check", "1/6"), ("cast", "35/36")]
    {
        assert_eq!(copy.run(&format!("odds {id} --format json")).json()["success"], chance, "{id}");
    }
}

#[test]
fn every_roamer_is_within_the_rules() {
    let rolled = roamers().run("roll roamer --seed 1 -n 1000 --format json").exits(0).json();
    let mut seen = BTreeSet::new();
    for roamer in list(&rolled["results"]).iter().map(|result| &result["values"]) {
        let stat = |name: &str| number(&roamer["stat"][name]);
        for name in ["might", "agility", "shape", "mind", "knowledge", "personality"] {
            assert!((2..=12).contains(&stat(name)), "{roamer}");
            assert_eq!(roamer["modifier"][name], stat(name) / 3 - 2);
            let level = ["Abysmal", "Poor", "Mediocre", "Good", "Great"][stat(name) as usize / 3];
            assert_eq!(roamer["level"][name], level);
        }
        assert_eq!(roamer["hit_points"], stat("shape") * 2);
        assert!((21..=46).contains(&number(&roamer["age"])), "{roamer}");

        let limit = stat("mind") + stat("knowledge");
        let scores: Vec<_> =
            roamer["skill"].as_object().unwrap().values().map(number).filter(|n| *n > 0).collect();
        assert_eq!(roamer["skill_budget"], limit);
        assert_eq!((scores.len(), scores.iter().sum()), (3, limit.min(6)), "{roamer}");
        assert!(scores.iter().all(|score| *score <= 3) && roamer["skill"]["magic"] == 0, "{roamer}");

        for name in ["name", "occupation", "trait", "ancestry", "vice", "virtue", "first_item", "second_item"]
        {
            assert!(!roamer[name].as_str().unwrap().is_empty(), "{name}");
        }
        seen.insert((number(&roamer["lucidity"]), roamer["lucidity_level"].as_str().unwrap()));
    }
    assert_eq!(seen, BTreeSet::from([(3, "Veteran"), (4, "Master")]));
}

#[test]
fn a_difficulty_that_is_not_on_the_scale_is_caught() {
    let copy = edited("content/tables/spell-difficulties.yaml", "Nearly Hopeless", "Hopeless");
    assert_eq!(copy.faults(), ["error[unknown-row] content/tables/spell-difficulties.yaml:6"]);
    copy.run("check").exits(1).says("`Nearly Hopeless`");
}

#[test]
fn a_level_without_a_spell_difficulty_is_caught() {
    let copy = edited("content/tables/spell-difficulties.yaml", "  Veteran: Routine\n", "");
    copy.run("check").exits(1).says("`spell-difficulties` has no row for `Veteran`");
}

#[test]
fn the_site_credits_the_original() {
    let site = roamers().built();
    site.read("site/combat.html").has("Roberto Bisceglie").has("creativecommons.org/licenses/by-sa/4.0");
    site.read("site/credits.html")
        .has("zeruhur.itch.io/roamers-of-the-dream")
        .has("trademark")
        .has("unofficial");
}
