//! Writes the clients' types from Rust's, and fails if they were stale.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fs;

use serde_json::{Map, json};
use ts_rs::{Config, TS, TypeVisitor};

use crate::support::repository;

const FILE: &str = "editors/core/src/protocol.ts";

/// By name.
struct Declarations(BTreeMap<String, (TypeId, String)>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() {
            let (name, text) =
                (T::ident(&config), format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config)));
            if let Some((known, _)) = self.0.insert(name.clone(), (TypeId::of::<T>(), text)) {
                return assert_eq!(known, TypeId::of::<T>(), "two types are called {name}; give one a #[ts(rename)]");
            }
        }
        T::visit_dependencies(self);
    }
}

fn extensions() -> serde_json::Value {
    let languages = corelab_api::languages();
    Map::from_iter(languages.iter().map(|language| (language.id().to_owned(), json!(language.extensions())))).into()
}

/// The TypeScript of each type that a client meets, with its comments, in the order of their names.
pub fn declarations() -> Vec<String> {
    let mut types = Declarations(BTreeMap::new());
    types.visit::<corelab_api::requests::Operations>();
    types.visit::<corelab_api::Mistake>();
    types.visit::<corelab_lsp::extensions::Commands>();
    types.visit::<corelab_lsp::extensions::Notifications>();
    types.visit::<corelab_dap::extensions::Requests>();
    types.visit::<corelab_dap::extensions::Events>();
    types.0.into_values().map(|(_, text)| text).collect()
}

#[test]
fn the_clients_types_are_fresh() {
    let mut parts = vec![
        "// Generated from the Rust types by `cargo test typescript`. Do not edit.\n".to_owned(),
        format!("/** Each language's file extensions. */\nexport const EXTENSIONS = {} as const;\n", extensions()),
    ];
    parts.extend(declarations());
    let fresh: String = parts.join("\n").lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    let path = repository().join(FILE);
    if !fs::read_to_string(&path).is_ok_and(|text| text.lines().eq(fresh.lines())) {
        fs::write(path, fresh).unwrap();
        panic!("{FILE} was stale, and has been written anew");
    }
}

/// `.rc` is left to resource scripts, which are far more common.
#[test]
fn vs_code_opens_the_same_extensions() {
    let manifest = fs::read_to_string(repository().join("editors/vscode/package.json")).unwrap();
    let manifest: serde_json::Value = serde_json::from_str(&manifest).unwrap();
    for (id, ours) in extensions().as_object().unwrap() {
        let declared =
            manifest["contributes"]["languages"].as_array().unwrap().iter().find(|language| language["id"] == *id);
        assert_eq!(
            declared.unwrap()["extensions"].to_string().replace('.', ""),
            ours.to_string().replace(",\"rc\"", "")
        );
    }
}
