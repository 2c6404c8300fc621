use std::path::{Path, PathBuf};

use corelab_base::wording::quoted;
use corelab_debug::console::target_named;
use corelab_debug::{Access, Breakpoint, BreakpointRequest, Cells, FILTERS, Group, Launch, Machine, Target};
use dapts::DataBreakpointAccessType::{Read, ReadWrite, Write};
use dapts::*;
use serde::Deserialize;

use super::stack::parse_address;
use super::variables::expression_of;
use crate::session::Session;
use crate::wire::Answer;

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
    /// Until there is a launch, a file on its own tells where its breakpoints will be.
    fn trial_launch(&self, path: &Path) -> Option<Box<dyn Machine>> {
        let launch = self.run.is_none().then(|| self.drafts.add_to(Launch::default().of(path), &*self.host.files))?;
        Some((self.launcher)(&launch, &self.host, None).ok()?.machine)
    }

    fn replace(
        &mut self,
        group: Group,
        requests: impl IntoIterator<Item = BreakpointRequest>,
    ) -> Answer<SetBreakpointsResponse> {
        let trial = if let Group::File(path) = &group { self.trial_launch(path) } else { None };
        let machine = self.run.as_ref().map(|run| run.debugger.machine()).or(trial.as_deref());
        let set = self.breakpoints.replace(group, requests.into_iter().collect(), machine)?;
        Ok(SetBreakpointsResponse { breakpoints: set.iter().map(|breakpoint| self.describe(breakpoint)).collect() })
    }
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

pub fn set_in_file(session: &mut Session, arguments: SetBreakpointsArguments) -> Answer<SetBreakpointsResponse> {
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
    session.replace(Group::File(identity), requests)
}

pub fn set_on_names(
    session: &mut Session,
    arguments: SetFunctionBreakpointsArguments,
) -> Answer<SetBreakpointsResponse> {
    let machine = session.run.as_ref().map(|run| run.debugger.machine());
    let named = |one: FunctionBreakpoint| request(target_named(machine, &one.name), one.condition, one.hit_condition);
    let requests: Vec<_> = arguments.breakpoints.into_iter().map(named).collect();
    let answer = session.replace(Group::Names, requests);
    session.send_view();
    answer
}

pub fn set_on_addresses(session: &mut Session, arguments: SetOnAddresses) -> Answer<SetBreakpointsResponse> {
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
pub fn data_info(session: &mut Session, arguments: DataBreakpointInfoArguments) -> Answer<DataBreakpointInfoResponse> {
    let run = session.run()?;
    let machine = run.debugger.machine();
    let named = match arguments.variables_reference.filter(|reference| *reference > 0) {
        Some(reference) => expression_of(run, reference, &arguments.name),
        None => run.thread_for(arguments.frame_id, &arguments.name).map(|thread| (thread, arguments.name)),
    };
    Ok(match named.and_then(|(thread, expression)| Ok((thread, Cells::named(machine, thread, &expression)?))) {
        Ok((thread, cells)) => DataBreakpointInfoResponse {
            data_id: Some(format!("{cells}/{thread}")),
            description: cells.describe(machine),
            access_types: Some(vec![Read, Write, ReadWrite]),
            can_persist: Some(false),
        },
        Err(description) => DataBreakpointInfoResponse { description, ..Default::default() },
    })
}

pub fn set_on_data(session: &mut Session, arguments: SetDataBreakpointsArguments) -> Answer<SetBreakpointsResponse> {
    let threads = session.run.as_ref().map_or(1, |run| run.debugger.machine().program().threads.len());
    let requests = arguments.breakpoints.into_iter().map(|asked| {
        let (cells, thread) = asked.data_id.split_once('/').unwrap_or_default();
        let access = match asked.access_type {
            Some(Read) => Access::Read,
            Some(ReadWrite) => Access::ReadWrite,
            _ => Access::Write,
        };
        let target = Target::Watch { cells: Cells::from_id(cells), access };
        let thread = thread.parse().ok().filter(|thread| *thread < threads).unwrap_or(0);
        BreakpointRequest { thread, ..request(target, asked.condition, asked.hit_condition) }
    });
    let requests: Vec<_> = requests.collect();
    let is_asked = |old: &Breakpoint| requests.iter().any(|new| new.target.watched() == old.request.target.watched());
    session.breakpoints.remove(|group, old| *group == Group::View && is_asked(old));
    let answer = session.replace(Group::Data, requests);
    session.send_view();
    answer
}

pub fn set_filters(
    session: &mut Session,
    arguments: SetExceptionBreakpointsArguments,
) -> Answer<SetBreakpointsResponse> {
    for filter in &FILTERS {
        session.breakpoints.set_filter(filter, arguments.filters.iter().any(|name| name == filter.name));
    }
    let verdict = |name: &String| {
        let verified = FILTERS.iter().any(|filter| filter.name == name);
        let message = (!verified).then(|| format!("there is no filter {}", quoted(name)));
        dapts::Breakpoint { verified, message, ..Default::default() }
    };
    Ok(SetBreakpointsResponse { breakpoints: arguments.filters.iter().map(verdict).collect() })
}

pub fn locations(
    session: &mut Session,
    arguments: BreakpointLocationsArguments,
) -> Answer<BreakpointLocationsResponse> {
    let (client, path) = (session.client, arguments.source.path.unwrap_or_default());
    let range = client.line_in(arguments.line)..=client.line_in(arguments.end_line.unwrap_or(arguments.line));
    let trial = session.trial_launch(Path::new(&path));
    let machine = session.run.as_ref().map(|run| run.debugger.machine()).or(trial.as_deref());
    let identity = session.host.files.identity(Path::new(&path));
    let lines = machine.into_iter().flat_map(|machine| {
        let map = session.drafts.lines_of(&identity, machine.program(), &*session.host.files);
        machine.program().breakable_lines(&identity).into_iter().filter_map(move |line| map.get(line))
    });
    let location =
        |line| BreakpointLocation { line: client.line_out(line), column: None, end_column: None, end_line: None };
    Ok(BreakpointLocationsResponse { breakpoints: lines.filter(|line| range.contains(line)).map(location).collect() })
}
