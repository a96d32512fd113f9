//! Where a book's files can be edited in the browser.

/// What comes before a file's path. A plain repository's address is taken to mean its `main` branch.
pub fn edit_prefix(address: &str) -> String {
    let address = address.trim_end_matches('/');
    let (host, path) =
        address.split_once("://").and_then(|(_, rest)| rest.split_once('/')).unwrap_or_default();
    let is_plain = path.split('/').count() == 2;
    let (browse, edit, is_plain) = match host.trim_start_matches("www.") {
        "github.com" => ("tree", "edit", is_plain),
        "codeberg.org" => ("src/branch", "_edit", is_plain),
        "gitlab.com" => ("-/tree", "-/edit", !path.contains("/-/")),
        _ => return format!("{address}/"),
    };
    if is_plain {
        return format!("{}/{edit}/main/", address.trim_end_matches(".git"));
    }
    // The first two parts are the owner and the repository, whatever they are called.
    let named = path.match_indices('/').nth(1).map_or(path.len(), |(at, _)| at);
    let (repository, rest) = address.split_at(address.len() - path.len() + named);
    let rest = match rest.split_once(&format!("/{browse}/")) {
        Some((before, after)) if before.is_empty() || browse.starts_with('-') => {
            format!("{before}/{edit}/{after}")
        }
        _ => rest.to_owned(),
    };
    format!("{repository}{rest}/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_as_a_browser_shows_it_becomes_one_for_editing() {
        for (typed, prefix) in [
            ("github.com/o/r.git", "github.com/o/r/edit/main/"),
            ("github.com/o/tree/tree/next/book/", "github.com/o/tree/edit/next/book/"),
            ("github.com/o/r/edit/next/tree/x", "github.com/o/r/edit/next/tree/x/"),
            ("gitlab.com/group/team/r", "gitlab.com/group/team/r/-/edit/main/"),
            ("gitlab.com/group/team/r/-/tree/next", "gitlab.com/group/team/r/-/edit/next/"),
            ("codeberg.org/o/r/", "codeberg.org/o/r/_edit/main/"),
            ("codeberg.org/o/r/src/branch/next", "codeberg.org/o/r/_edit/next/"),
            ("example.org/o/r", "example.org/o/r/"),
        ] {
            assert_eq!(edit_prefix(&format!("https://{typed}")), format!("https://{prefix}"));
        }
    }
}
