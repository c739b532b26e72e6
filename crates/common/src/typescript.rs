//! The page's types, generated from the reports.
//!
//! Each crate keeps them in its `reports.d.ts`, and has a unit test that holds the file to the code:
//!
//! ```no_run
//! # use heptad_common::{Diagnostic as Report, typescript::Module};
//! Module::default().with::<Report>().check(env!("CARGO_MANIFEST_DIR"));
//! ```

use std::any::TypeId;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str =
    "// Generated from the Rust reports. `INSTA_UPDATE=always cargo test --lib` rewrites it.\n";

/// Declarations of some types, and of every type in them.
#[derive(Debug, Default)]
pub struct Module {
    seen: HashSet<TypeId>,
    declarations: BTreeMap<String, String>,
}

impl Module {
    /// Adds a report.
    pub fn with<T: TS + 'static>(mut self) -> Self {
        self.visit::<T>();
        self
    }

    /// Adds a report that closes a list of `Row`s, which JSON holds under `key`.
    pub fn with_rows<T: TS + 'static, Row: TS + 'static>(mut self, key: &str) -> Self {
        self = self.with::<T>().with::<Row>();
        let rows = format!(" & {{ {key}: Array<{}> }};\n", Row::name(&config()));
        let declaration = self.declarations.entry(T::ident(&config())).or_default();
        *declaration = declaration.trim_end_matches([';', '\n']).to_owned() + &rows;
        self
    }

    /// Compares the module with `reports.d.ts` in `folder`, or rewrites that file under
    /// `INSTA_UPDATE=always`.
    ///
    /// # Panics
    /// If the two differ.
    pub fn check(self, folder: &str) {
        let path = Path::new(folder).join("reports.d.ts");
        let text = HEADER.to_owned() + &self.declarations.into_values().collect::<String>();
        if env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
            fs::write(&path, &text).expect("the crate's folder can be written");
        }
        assert!(
            fs::read_to_string(&path).is_ok_and(|stored| stored == text),
            "{} is out of date; run this test with INSTA_UPDATE=always",
            path.display()
        );
    }
}

impl TypeVisitor for Module {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a derived type has a path; `Vec` and `u64` need no declaration.
        if T::output_path().is_none() || !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        let config = config();
        let docs = T::docs().unwrap_or_default();
        let lines = format!("\n{docs}export {}", T::decl(&config));
        let text: String = (lines.lines().map(|line| line.trim_end().to_owned() + "\n")).collect();
        let name = T::ident(&config);
        let earlier = self.declarations.insert(name.clone(), text.clone());
        assert!(
            earlier.is_none_or(|earlier| earlier == text),
            "two types are named {name}; tell them apart with ts(rename)"
        );
        T::visit_dependencies(self);
    }
}

/// An integer that can pass 2^53 is written as a string, so the others are plain numbers.
fn config() -> Config {
    Config::new().with_large_int("number")
}

#[cfg(test)]
#[test]
fn the_page_knows_the_shape_of_an_error() {
    (Module::default().with::<crate::Diagnostic>()).check(env!("CARGO_MANIFEST_DIR"));
}
