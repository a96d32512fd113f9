//! `import`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;

use super::report::{self, count};
use super::{Done, Failure};
use crate::app::create;
use crate::app::load::{self, MANIFEST, read_text};
use crate::base::diagnostic::Report;
use crate::base::name;
use crate::read::import::{self, Format, Imported, Rolled};
use crate::rules::dice::Dice;

const ADVICE: &str = "move that away, or choose another name with `--name`";

/// Turn a spreadsheet, a list, a Foundry table or a page's tables into YAML
#[derive(Args)]
#[command(after_help = "\
Examples:
  rollbook import loot.csv                 Writes loot.yaml beside it
  rollbook import omens.txt --dice 2d6     A numbered list, and its dice
  rollbook import travel.md --replace      A file for each table, and embeds in the page
  rollbook import fvtt-RollTable-loot.json --name loot

Nothing is overwritten, and each file is read back and compared before it is written.")]
pub struct Import {
    /// A .csv, .tsv, .txt (a list), .json (a Foundry VTT RollTable) or .md file
    file: PathBuf,
    /// The table's dice, or `none` for a reference table [default: what the file says]
    #[arg(long, value_parser = rolled)]
    dice: Option<Rolled>,
    /// The YAML file's name, or for a page what each file's name starts with
    #[arg(long)]
    name: Option<String>,
    /// Put an embed in the page in the place of each table that is imported
    #[arg(long)]
    replace: bool,
}

fn rolled(typed: &str) -> Result<Rolled, &'static str> {
    match Dice::parse(typed) {
        _ if typed == "none" => Ok(Rolled::Never),
        Ok(dice) if dice.has_dice() => Ok(Rolled::With(dice)),
        _ => Err("write dice such as `d20` or `2d6`, or `none`"),
    }
}

impl Import {
    pub(super) fn run(self) -> Done {
        let format = self.format()?;
        let shown = self.file.display().to_string();
        let source = read_text(&self.file, &shown)
            .map_err(|fault| io::Error::new(fault.kind(), format!("cannot read {shown}: {fault}")))??;
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy();
        let mut report = Report::default();
        let tables = import::read(&source, &stem, format, self.dice.as_ref(), &mut report);
        report.sort();
        report::human(report.diagnostics());
        if report.errors() > 0 {
            report::say(&format!("Nothing was written: {}.", report::tally(&report)));
            return Err(Failure::Reported);
        }
        let tables: Vec<(String, Imported)> =
            tables.into_iter().map(|table| (self.name_of(&table, &stem), table)).collect();
        let path = |name: &str| self.file.with_file_name(format!("{name}.yaml"));
        let files: Vec<(PathBuf, &str)> =
            tables.iter().map(|(name, table)| (path(name), table.yaml.as_str())).collect();
        refuse_taken_names(&self.file, &files)?;
        create::all(&files, ADVICE)?;
        for (name, table) in &tables {
            report::say(&format!("Wrote {} ({})", path(name).display(), table.summary));
        }
        if self.replace && !tables.is_empty() {
            rewrite(&self.file, import::with_embeds(&source.text, &tables))
                .map_err(|fault| io::Error::new(fault.kind(), format!("cannot write {shown}: {fault}")))?;
            report::say(&format!("Put {} in {shown}.", count(tables.len(), "embed")));
        } else if format == Format::Markdown {
            report::say(&format!(
                "{shown} is as it was; `--replace` puts embeds in the place of imported tables."
            ));
        }
        Ok(())
    }

    fn format(&self) -> io::Result<Format> {
        let ending = self.file.extension().unwrap_or_default().to_string_lossy();
        let refusal = match Format::of_ending(&ending) {
            None => &format!(
                "rollbook does not import `.{ending}` files\nhelp: save it as CSV; .tsv, .txt, .json and .md are read too"
            ),
            Some(Format::Markdown) if self.dice.is_some() => {
                "`--dice` is for a file that is one table\nhelp: in a page, put `<!-- dice: d6 -->` on the line above the table"
            }
            Some(format) if self.replace && format != Format::Markdown => {
                "`--replace` is for a page of Markdown\nhelp: leave it out"
            }
            Some(format) => return Ok(format),
        };
        Err(io::Error::other(refusal))
    }

    fn name_of(&self, table: &Imported, stem: &str) -> String {
        let given = self
            .name
            .as_deref()
            .map(|name| name::slug(name.trim_end_matches(".yaml")))
            .filter(|name| !name.is_empty());
        match (given, &table.slug) {
            (Some(start), Some(slug)) => format!("{start}-{slug}"),
            (given, slug) => given.or_else(|| slug.clone()).unwrap_or_else(|| stem.to_owned()),
        }
    }
}

/// Two YAML files in one book cannot share a name, whatever their folders.
fn refuse_taken_names(beside: &Path, files: &[(PathBuf, &str)]) -> io::Result<()> {
    let real = fs::canonicalize(beside.with_file_name("."))?;
    // What rollbook has written, such as an export, is no part of the book round it.
    let mut folders = real.ancestors().take_while(|folder| !folder.join(MANIFEST).exists());
    let Some(root) = folders.find(|folder| folder.join("book.toml").is_file()) else {
        return Ok(());
    };
    let id = |path: &Path| name::slug(&path.file_stem().unwrap_or_default().to_string_lossy());
    for other in load::sources(root, &mut Report::default())?.yaml {
        let path = root.join(&other.name);
        let is_rival = |(file, _): &(PathBuf, &str)| {
            id(file) == id(&path) && real.join(file.file_name().unwrap_or_default()) != path
        };
        if files.iter().any(is_rival) {
            return Err(io::Error::other(format!(
                "nothing was written, because {} already has the name `{}`\nhelp: {ADVICE}",
                other.name,
                id(&path)
            )));
        }
    }
    Ok(())
}

/// Replaces a page all at once, keeping its line endings and permissions.
fn rewrite(page: &Path, text: String) -> io::Result<()> {
    let page = fs::canonicalize(page)?;
    let has_returns = fs::read(&page)?.contains(&b'\r');
    let mut staged = tempfile::NamedTempFile::new_in(page.with_file_name("."))?;
    staged.write_all(if has_returns { text.replace('\n', "\r\n") } else { text }.as_bytes())?;
    staged.as_file().set_permissions(fs::metadata(&page)?.permissions())?;
    staged.persist(&page)?;
    Ok(())
}
