//! x
fn main() -> anyhow::Result<()> {
    let args: Vec<String> = std::env::args().collect();
    let value = |flag: &str| args[args.iter().position(|a| a == flag).expect(flag) + 1].clone();
    let programs = std::fs::canonicalize(value("--programs"))?;
    for stale in xtask::docs::stale(format!("docs/{}.md", value("--only")).as_ref(), &programs)? {
        stale.update()?;
        println!("updated {}", stale.path.display());
    }
    Ok(())
}
