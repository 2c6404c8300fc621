//! What the console and the view set and remove, they tell the client of, so that its own list is the whole truth.

use corelab_debug::console::as_name;
use corelab_debug::{Breakpoint, BreakpointRequest, FILTERS, Group, LineMap, Machine, Target};
use dapts::{BreakpointEvent, BreakpointEventReason};

use crate::extensions::{NewBreakpoint, NewBreakpoints, NewTarget, Place};
use crate::session::Session;

impl Session {
    /// Their ids.
    pub fn clients_breakpoints(&self) -> Vec<u64> {
        self.breakpoints.iter().filter(|(group, _)| group.is_the_clients()).map(|(_, known)| known.id).collect()
    }

    /// After a change that the client did not ask for. It knew of those in `before`.
    pub fn report_breakpoints(&mut self, before: &[u64]) {
        let left = self.clients_breakpoints();
        for id in before.iter().filter(|id| !left.contains(id)) {
            let breakpoint = dapts::Breakpoint { id: Some(*id), ..Default::default() };
            self.outbox.event("breakpoint", BreakpointEvent { reason: BreakpointEventReason::Removed, breakpoint });
        }
        if let Some(run) = self.run.as_ref().filter(|_| self.client.takes_over_breakpoints) {
            let (machine, mut added) = (run.debugger.machine(), Vec::new());
            let own = self.breakpoints.iter().filter(|(group, _)| !group.is_the_clients());
            let listed = own.filter_map(|(_, own)| Some((own.id, self.as_listed(own, machine)?)));
            for (id, (group, request, target)) in Vec::from_iter(listed) {
                let BreakpointRequest { condition, hit_condition, log_message, .. } = request.clone();
                added.push(NewBreakpoint { id, target, condition, hit_condition, log_message });
                self.breakpoints.hand_over(id, group, request, machine);
            }
            let filters = FILTERS.iter().filter(|filter| self.breakpoints.catches(filter.reason));
            let filters = filters.map(|filter| filter.name).collect();
            self.outbox.event("corelab/breakpoints", NewBreakpoints { added, filters });
        }
        self.send_view();
    }

    /// `None` for one that no client can hold: a function breakpoint has no message, and uses the first thread's names.
    fn as_listed(&self, own: &Breakpoint, machine: &dyn Machine) -> Option<(Group, BreakpointRequest, NewTarget)> {
        let (request, program) = (own.request.clone(), machine.program());
        let written_in = match &request.target {
            Target::Line { text, .. } => Some(text),
            _ if request.log_message.is_none() && request.thread == 0 => None,
            // A label's line does as well.
            _ => Some(
                &program.threads.iter().find(|thread| Some(&thread.path) == own.place.as_ref().map(|at| &at.0))?.text,
            ),
        };
        let Some(written_in) = written_in else {
            let name = as_name(machine, &request.target)?;
            return Some((Group::Names, request, NewTarget::Name { name }));
        };
        let (path, line) = own.place.clone()?;
        let identity = self.host.files.identity(&path);
        let text = self.drafts.text(&identity, &*self.host.files)?;
        let line = LineMap::new(written_in, &text).nearest(line);
        let source = Place { path: path.to_string_lossy().into(), line };
        let target = Target::Line { path, identity: identity.clone(), line, text };
        Some((Group::File(identity), BreakpointRequest { target, thread: 0, ..request }, NewTarget::Line { source }))
    }
}
