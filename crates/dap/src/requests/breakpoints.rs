use std::path::{Path, PathBuf};

use corelab_base::wording::quoted;
use corelab_debug::{Access, Breakpoint, BreakpointRequest, Cells, FILTERS, Group, Launch, Machine, Target};
use dapts::{
    BreakpointLocationsArguments, DataBreakpointAccessType, DataBreakpointInfoArguments, SetBreakpointsArguments,
    SetDataBreakpointsArguments, SetExceptionBreakpointsArguments, SetFunctionBreakpointsArguments,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Answer;
use super::stack::{parse_address, thread_for};
use super::variables::expression_of;
use crate::client::{Client, source};
use crate::session::Session;
use crate::wire::without_nulls;

/// dapts has no room for a negative offset.
#[derive(Deserialize)]
pub struct SetOnAddresses {
    breakpoints: Vec<OnAddress>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OnAddress {
    instruction_reference: String,
    #[serde(default)]
    offset: i64,
    condition: Option<String>,
    hit_condition: Option<String>,
}

impl Session {
    pub fn report_change(&mut self, breakpoint: &Breakpoint) {
        self.outbox.event("breakpoint", json!({"reason": "changed", "breakpoint": to_json(self.client, breakpoint)}));
    }

    /// Reports each breakpoint that the client knows of.
    pub(super) fn report_all(&mut self) {
        let known = self.breakpoints.iter().filter(|(group, _)| group.is_the_clients());
        for breakpoint in known.map(|(_, breakpoint)| breakpoint.clone()).collect::<Vec<_>>() {
            self.report_change(&breakpoint);
        }
    }

    /// Until there is a launch, a file on its own tells where its breakpoints will be.
    fn trial_launch(&self, path: &Path) -> Option<Box<dyn Machine>> {
        let launch = Launch::new(
            json!({"program": path.to_string_lossy(), "sources": self.drafts.as_field(&*self.host.files)}),
            self.host.clone(),
        )
        .ok()
        .filter(|_| self.run.is_none())?;
        Some((self.launcher)(&launch).ok()?.machine)
    }

    fn replace(&mut self, group: Group, requests: impl IntoIterator<Item = BreakpointRequest>) -> Answer {
        let trial = if let Group::File(path) = &group { self.trial_launch(path) } else { None };
        let machine = self.run.as_ref().map(|run| run.debugger.machine()).or(trial.as_deref());
        let set = self.breakpoints.replace(group, requests.into_iter().collect(), machine)?;
        Ok(json!({"breakpoints": set.iter().map(|breakpoint| to_json(self.client, breakpoint)).collect::<Vec<_>>()}))
    }
}

fn to_json(client: Client, breakpoint: &Breakpoint) -> Value {
    // Without a line, Helix moves the marker to the top of the file.
    let place = match (&breakpoint.place, &breakpoint.request.target) {
        (Some((path, line)), _) | (None, Target::Line { path, line, .. }) => Some((path, *line)),
        (None, _) => None,
    };
    let (reason, message) = match (&breakpoint.problem, breakpoint.is_armed()) {
        (Some(problem), _) => (Some("failed"), Some(problem.as_str())),
        (None, false) => (Some("pending"), Some("no program has been launched yet")),
        (None, true) => (None, None),
    };
    without_nulls(json!({
        "id": breakpoint.id,
        "verified": reason.is_none(),
        "reason": reason,
        "message": message,
        "source": place.map(|(path, _)| source(path)),
        "line": place.map(|(_, line)| client.line_out(line)),
    }))
}

fn request(target: Target, condition: Option<String>, hit_condition: Option<String>) -> BreakpointRequest {
    BreakpointRequest {
        condition: unless_blank(condition),
        hit_condition: unless_blank(hit_condition),
        ..BreakpointRequest::new(target)
    }
}

fn unless_blank(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

pub fn set_in_file(session: &mut Session, arguments: SetBreakpointsArguments) -> Answer {
    let (path, client) = (PathBuf::from(arguments.source.path.unwrap_or_default()), session.client);
    let identity = session.host.files.identity(&path);
    let launched =
        || session.run.as_ref()?.debugger.machine().program().threads.iter().find(|thread| thread.identity == identity);
    let text = session
        .drafts
        .text(&identity, &*session.host.files)
        .or_else(|| Some(launched()?.text.clone()))
        .unwrap_or_default();
    let target = |line| Target::Line {
        path: path.clone(),
        identity: identity.clone(),
        text: text.clone(),
        line: client.line_in(line),
    };
    let requests: Vec<_> = match (arguments.breakpoints, arguments.lines) {
        (Some(breakpoints), _) => (breakpoints.into_iter())
            .map(|asked| BreakpointRequest {
                log_message: unless_blank(asked.log_message),
                ..request(target(asked.line), asked.condition, asked.hit_condition)
            })
            .collect(),
        (None, lines) => (lines.into_iter().flatten())
            .map(|line| BreakpointRequest::new(target(line.try_into().unwrap_or(u32::MAX))))
            .collect(),
    };
    session.replace(Group::File(path), requests)
}

pub fn set_on_names(session: &mut Session, arguments: SetFunctionBreakpointsArguments) -> Answer {
    let asked = arguments.breakpoints.into_iter();
    session.replace(Group::Names, asked.map(|one| request(Target::Name(one.name), one.condition, one.hit_condition)))
}

pub fn set_on_addresses(session: &mut Session, arguments: SetOnAddresses) -> Answer {
    let size = session.run.as_ref().and_then(|run| run.debugger.machine().memory_size());
    let requests = arguments.breakpoints.into_iter().map(|asked| {
        let address = parse_address(&asked.instruction_reference).map(|base| base.saturating_add(asked.offset));
        let wrapped = address.ok().map(|address| size.map_or(address, |size| address.rem_euclid(size as i64)));
        let address = wrapped.and_then(|address| address.try_into().ok()).unwrap_or(usize::MAX);
        request(Target::Address(address), asked.condition, asked.hit_condition)
    });
    session.replace(Group::Addresses, requests)
}

/// A `dataId` is the cells, and the thread whose names its condition uses.
pub fn data_info(session: &mut Session, arguments: DataBreakpointInfoArguments) -> Answer {
    let run = session.run()?;
    let machine = run.debugger.machine();
    let named = match arguments.variables_reference.filter(|reference| *reference > 0) {
        Some(reference) => expression_of(run, reference, &arguments.name),
        None => thread_for(run, arguments.frame_id, &arguments.name).map(|thread| (thread, arguments.name)),
    };
    Ok(match named.and_then(|(thread, expression)| Ok((thread, Cells::named(machine, thread, &expression)?))) {
        Ok((thread, cells)) => json!({
            "dataId": format!("{cells}/{thread}"),
            "description": cells.describe(machine),
            "accessTypes": ["read", "write", "readWrite"],
            "canPersist": false,
        }),
        Err(problem) => json!({"dataId": null, "description": problem}),
    })
}

pub fn set_on_data(session: &mut Session, arguments: SetDataBreakpointsArguments) -> Answer {
    let threads = session.run.as_ref().map_or(1, |run| run.debugger.machine().program().threads.len());
    // "Remove All" comes as an empty list: when it was empty already, or straight after that of the names.
    let had_none = !session.breakpoints.iter().any(|(group, _)| *group == Group::Data);
    let removes_all =
        arguments.breakpoints.is_empty() && (had_none || session.previous_command == "setFunctionBreakpoints");
    let requests = arguments.breakpoints.into_iter().map(|asked| {
        let (cells, thread) = asked.data_id.split_once('/').unwrap_or_default();
        let access = match asked.access_type {
            Some(DataBreakpointAccessType::Read) => Access::Read,
            Some(DataBreakpointAccessType::ReadWrite) => Access::ReadWrite,
            _ => Access::Write,
        };
        let target = Target::Watch { cells: Cells::from_id(cells), access };
        let thread = thread.parse().ok().filter(|thread| *thread < threads).unwrap_or(0);
        BreakpointRequest { thread, ..request(target, asked.condition, asked.hit_condition) }
    });
    let requests: Vec<_> = requests.collect();
    let is_asked = |old: &Breakpoint| requests.iter().any(|new| new.target.watched() == old.request.target.watched());
    session.breakpoints.remove(|group, old| *group == Group::View && (removes_all || is_asked(old)));
    let answer = session.replace(Group::Data, requests);
    session.send_view();
    answer
}

pub fn set_filters(session: &mut Session, arguments: SetExceptionBreakpointsArguments) -> Answer {
    for filter in &FILTERS {
        session.breakpoints.set_filter(filter, arguments.filters.iter().any(|name| name == filter.name));
    }
    let verdict = |name: &String| match FILTERS.iter().any(|filter| filter.name == name) {
        true => json!({"verified": true}),
        false => json!({"verified": false, "message": format!("there is no filter {}", quoted(name))}),
    };
    Ok(json!({"breakpoints": arguments.filters.iter().map(verdict).collect::<Vec<_>>()}))
}

pub fn locations(session: &mut Session, arguments: BreakpointLocationsArguments) -> Answer {
    let (client, path) = (session.client, arguments.source.path.unwrap_or_default());
    let range = client.line_in(arguments.line)..=client.line_in(arguments.end_line.unwrap_or(arguments.line));
    let trial = session.trial_launch(Path::new(&path));
    let machine = session.run.as_ref().map(|run| run.debugger.machine()).or(trial.as_deref());
    let identity = session.host.files.identity(Path::new(&path));
    let lines = machine.into_iter().flat_map(|machine| {
        let map = session.drafts.lines_of(&identity, machine.program(), &*session.host.files);
        machine.program().breakable_lines(&identity).into_iter().filter_map(move |line| map.get(line))
    });
    let found = lines.filter(|line| range.contains(line)).map(|line| json!({"line": client.line_out(line)}));
    Ok(json!({"breakpoints": found.collect::<Vec<_>>()}))
}
