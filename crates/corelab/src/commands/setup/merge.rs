//! Adds corelab to a user's `languages.toml`. Whatever the user has set or written there stays.

use std::path::Path;

use corelab_base::{Span, line_ending};
use toml_edit::{DocumentMut, Item, Table, TableLike, TomlError, Value};

use super::assets::LANGUAGES_TOML;
use super::compiler::find_program;

const CORELAB: &str = "corelab";

pub struct Merged {
    pub text: String,
    /// The languages for which the user has a `[[grammar]]` entry.
    pub own_grammars: Vec<String>,
}

#[derive(Debug)]
pub struct Unmergeable {
    pub reason: String,
    pub span: Option<Span>,
}

/// `command` is how Helix is to start corelab.
pub fn merge(users_text: &str, command: &str) -> Result<Merged, Unmergeable> {
    let mut users: DocumentMut = users_text.parse().map_err(|error: TomlError| Unmergeable {
        reason: error.message().to_owned(),
        span: error.span().map(Span::from),
    })?;
    let unchanged = users.to_string();

    // What cannot go into one of the user's entries stays in `ours`, and is added below their text.
    let ours = LANGUAGES_TOML.replace(r#"command = "corelab""#, &format!("command = {}", Value::from(command)));
    let mut ours: DocumentMut = ours.parse().expect("the bundled configuration is TOML");
    if let Some(servers) = users.get_mut("language-server") {
        merge_server(servers, &mut ours)?;
    }
    if let Some(languages) = users.get_mut("language") {
        merge_languages(languages, &mut ours)?;
    }

    let with_users_line_ends = |text: &str| text.replace("\r\n", "\n").replace('\n', line_ending(users_text));
    let edited = users.to_string();
    let mut text = if edited == unchanged { users_text.to_owned() } else { with_users_line_ends(&edited) };
    let rest = ours.to_string();
    if !rest.trim().is_empty() {
        let gap = match text.chars().last() {
            None => "",
            Some('\n') => "\n",
            Some(_) => "\n\n",
        };
        text += &with_users_line_ends(&format!("{gap}{}", rest.trim_start()));
    }

    let grammars = users.get_mut("grammar").and_then(entries).unwrap_or_default();
    let own_grammars = grammars.into_iter().filter_map(|grammar| name_of(grammar).map(str::to_owned)).collect();
    Ok(Merged { text, own_grammars })
}

fn merge_server(servers: &mut Item, ours: &mut DocumentMut) -> Result<(), Unmergeable> {
    let is_closed_to_headers = servers.is_inline_table();
    let servers = servers.as_table_like_mut().ok_or_else(|| wrong_type("language-server", "a table"))?;
    if !is_closed_to_headers && !servers.contains_key(CORELAB) {
        return Ok(());
    }
    let server = servers.entry(CORELAB).or_insert(Item::Value(Value::InlineTable(Default::default())));
    let server = server.as_table_like_mut().ok_or_else(|| wrong_type("language-server.corelab", "a table"))?;
    if let Some(our_server) = ours["language-server"][CORELAB].as_table() {
        add_missing_keys(server, our_server);
        mend_command(server, our_server);
    }
    ours.remove("language-server");
    Ok(())
}

fn merge_languages(languages: &mut Item, ours: &mut DocumentMut) -> Result<(), Unmergeable> {
    let our_languages = ours["language"].as_array_of_tables_mut().expect("the bundled configuration has languages");
    for language in entries(languages).ok_or_else(|| wrong_type("language", "a list of tables"))? {
        let found = our_languages.iter().position(|ours| name_of(ours) == name_of(language));
        if let Some(index) = found {
            merge_language(language, &our_languages.remove(index));
        }
    }
    if let Some(inline) = languages.as_array_mut() {
        inline.extend(std::mem::take(our_languages).into_array());
    }
    Ok(())
}

fn merge_language(users: &mut dyn TableLike, ours: &Table) {
    upgrade_comment_token(users, ours);
    add_missing_keys(users, ours);
    if !uses_corelab(users)
        && let Some(servers) = users.get_mut("language-servers").and_then(Item::as_array_mut)
    {
        servers.push(CORELAB);
    }
    for tool in ["formatter", "debugger"] {
        if let (Some(users), Some(ours)) =
            (users.get_mut(tool).and_then(Item::as_table_like_mut), ours[tool].as_table_like())
        {
            mend_command(users, ours);
        }
    }
    add_missing_templates(users, ours);
}

/// Only to a debugger that is ours.
fn add_missing_templates(users: &mut dyn TableLike, ours: &Table) -> Option<()> {
    let (debugger, ours) = (users.get_mut("debugger")?.as_table_like_mut()?, ours["debugger"].as_table_like()?);
    let is_ours = name_of(debugger) == name_of(ours);
    let templates = debugger.get_mut("templates").filter(|_| is_ours)?;
    let known: Vec<_> =
        entries(templates)?.into_iter().filter_map(|template| name_of(template).map(str::to_owned)).collect();
    let mut missing = ours.get("templates")?.clone();
    missing.as_array_of_tables_mut()?.retain(|template| !known.iter().any(|name| name_of(template) == Some(name)));
    forget_positions(&mut missing);
    match (templates, missing.into_array_of_tables().ok()?) {
        (Item::ArrayOfTables(templates), missing) => templates.extend(missing),
        (inline, missing) => inline.as_array_mut()?.extend(missing.into_array()),
    }
    Some(())
}

fn uses_corelab(language: &dyn TableLike) -> bool {
    let names_corelab = |server: &Value| match server {
        Value::InlineTable(table) => name_of(table) == Some(CORELAB),
        name => name.as_str() == Some(CORELAB),
    };
    language.get("language-servers").and_then(Item::as_array).is_some_and(|servers| servers.iter().any(names_corelab))
}

/// Version 0.1.0 wrote `;`, which makes Helix continue `;name` on the next line. It wrote neither of the newer keys,
/// so a `;` beside both is the user's choice.
fn upgrade_comment_token(users: &mut dyn TableLike, ours: &Table) {
    let is_upgraded = ["auto-pairs", "auto-format"].into_iter().all(|key| users.contains_key(key));
    if uses_corelab(users) && !is_upgraded {
        replace_text(users, ours, "comment-token", |token| token == ";");
    }
}

fn add_missing_keys(users: &mut dyn TableLike, ours: &Table) {
    for (key, item) in ours {
        // Helix takes these two for one key, and refuses it twice.
        let has_synonym = key == "comment-token" && users.contains_key("comment-tokens");
        if !users.contains_key(key) && !has_synonym {
            let mut item = item.clone();
            forget_positions(&mut item);
            users.insert(key, item);
        }
    }
}

/// Replaces the path of a corelab that is no longer there.
fn mend_command(users: &mut dyn TableLike, ours: &dyn TableLike) {
    let is_lost = |command: &str| {
        Path::new(command).file_stem().is_some_and(|stem| stem == CORELAB) && find_program(command).is_none()
    };
    replace_text(users, ours, "command", is_lost);
}

/// Keeps the comments round the value.
fn replace_text(users: &mut dyn TableLike, ours: &dyn TableLike, key: &str, is_stale: impl Fn(&str) -> bool) {
    if let Some(value) = users.get_mut(key).and_then(Item::as_value_mut)
        && value.as_str().is_some_and(is_stale)
        && let Some(fresh) = ours.get(key).and_then(Item::as_str)
    {
        let decor = value.decor().clone();
        *value = fresh.into();
        *value.decor_mut() = decor;
    }
}

/// A table without a position is written right after its parent.
fn forget_positions(item: &mut Item) {
    let tables = match item {
        Item::Table(table) => vec![table],
        Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
        _ => Vec::new(),
    };
    for table in tables {
        table.set_position(None);
        table.iter_mut().for_each(|(_, child)| forget_positions(child));
    }
}

/// The tables of a list, in either of TOML's two ways of writing one.
fn entries(list: &mut Item) -> Option<Vec<&mut dyn TableLike>> {
    match list {
        Item::ArrayOfTables(tables) => Some(tables.iter_mut().map(|table| table as &mut dyn TableLike).collect()),
        Item::Value(Value::Array(values)) => {
            values.iter_mut().map(|value| Some(value.as_inline_table_mut()? as &mut dyn TableLike)).collect()
        }
        _ => None,
    }
}

fn name_of(entry: &dyn TableLike) -> Option<&str> {
    entry.get("name")?.as_str()
}

fn wrong_type(key: &str, expected: &str) -> Unmergeable {
    Unmergeable { reason: format!("`{key}` must be {expected}"), span: None }
}
