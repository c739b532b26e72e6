//! The `completions` and `man` commands.

use std::io::Write;

use anyhow::Result;
use clap::{Command, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::Out;

const EXIT_STATUS: &str = "0: done. 1: the answer is no. \
    2: bad input, a limit passed, or an I/O error. 130: stopped by Ctrl-C.";

#[derive(Debug, Subcommand)]
pub(super) enum Manual {
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: Shell,
    },
    /// Print the manual page, for `man -l -`
    Man,
}

impl Manual {
    pub(super) fn write(self, mut root: Command, out: &mut Out) -> Result<()> {
        // Both generators write to memory first: clap_complete panics on a closed pipe.
        let mut page = Vec::new();
        match self {
            Self::Completions { shell } => {
                let name = root.get_name().to_owned();
                clap_complete::generate(shell, &mut root, name, &mut page);
            }
            Self::Man => write_page(&root, &mut page)?,
        }
        Ok(out.write_all(&page)?)
    }
}

/// One page holds every command, since `man` would not find a page for each after `cargo install`.
fn write_page(root: &Command, page: &mut Vec<u8>) -> Result<()> {
    let man = Man::new(root.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_options_section(page)?;

    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    for command in root
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
    {
        let name = format!("{} {}", root.get_name(), command.get_name());
        let help = command
            .clone()
            .bin_name(&name)
            .term_width(70)
            .render_long_help();
        roff.control("SS", [name.as_str()]);
        verbatim(&mut roff, &help.to_string());
    }
    roff.control("SH", ["USAGE"]);
    verbatim(
        &mut roff,
        &root
            .get_after_help()
            .map(ToString::to_string)
            .unwrap_or_default(),
    );
    roff.control("SH", ["EXIT STATUS"])
        .text([roman(EXIT_STATUS)]);
    Ok(roff.to_writer(page)?)
}

fn verbatim(roff: &mut Roff, text: &str) {
    roff.control("nf", []);
    for line in text.lines() {
        let is_heading = line.ends_with(':') && !line.starts_with(' ');
        roff.text([if is_heading { bold(line) } else { roman(line) }]);
    }
    roff.control("fi", []);
}
