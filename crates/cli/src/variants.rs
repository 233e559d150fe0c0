//! `boardhouse variants`.

use std::io::{self, Write, stdout};

use boardhouse::Variant;

#[derive(clap::Args)]
pub struct Args {
    /// Show this variant alone, with its options
    variant: Option<String>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let Some(name) = &args.variant else {
        let variants = boardhouse::variants();
        let width = variants.iter().map(|variant| variant.id().len()).max().unwrap_or(0);
        for variant in variants {
            writeln!(stdout(), "{:width$}  {}", variant.id(), variant.summary())?;
        }
        return Ok(());
    };
    Ok(describe(&boardhouse::variant(name)?, &mut stdout())?)
}

fn describe(variant: &Variant, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}: {}", variant.id(), variant.summary())?;
    if !variant.aliases().is_empty() {
        writeln!(out, "Also called {}", variant.aliases().join(", "))?;
    }
    writeln!(out, "\nOptions:")?;
    for option in variant.options() {
        let default = option.default.map_or("unset".into(), |value| value.to_string());
        writeln!(out, "  {}: {} (default {default})", option.name, option.kind)?;
        writeln!(out, "      {}", option.description)?;
    }
    Ok(())
}
