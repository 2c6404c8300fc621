//! The requests that move through the run. Each only sets off; the session reports the arrival.

use corelab_debug::{Debugger, Goal, Pace, Reason, frames};
use dapts::RestartFrameArguments;
use serde::Deserialize;
use serde_json::json;

use super::stack::frame_of;
use super::{Answer, NO_BODY};
use crate::session::{Journey, Phase, Session};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OfThread {
    thread_id: Option<u64>,
}

#[derive(Deserialize)]
pub struct Seek {
    step: u64,
}

#[derive(Deserialize)]
pub struct Play {
    speed: f64,
}

impl Session {
    /// Follows a move that no standard request asked for. Without `continued`, VS Code would go on
    /// showing the old stop's exception, and Helix would not move its cursor.
    pub(super) fn follow(&mut self, pace: Option<Pace>) {
        if let Some(run) = &mut self.run {
            run.journey = Some(Journey::new(false, pace));
            self.announce_motion();
        }
    }

    pub(super) fn announce_motion(&mut self) {
        self.outbox.event("continued", json!({"threadId": 1, "allThreadsContinued": true}));
    }

    fn jump(&mut self, action: impl FnOnce(&mut Debugger)) -> Answer {
        let (run, _) = self.run_mut()?;
        action(&mut run.debugger);
        run.journey = Some(Journey::new(false, None));
        NO_BODY
    }

    fn thread(&self, arguments: OfThread) -> Result<usize, String> {
        self.run()?.thread(arguments.thread_id.unwrap_or(1))
    }
}

pub fn resume(session: &mut Session, goal: Goal) -> Answer {
    let is_configured = session.phase == Phase::Configured;
    let (run, breakpoints) = session.run_mut()?;
    if !is_configured {
        return Err("the run begins after `configurationDone`".to_owned());
    }
    let is_over = run.debugger.present().turn().is_none() && !run.debugger.goes_on_to_next_round(breakpoints);
    run.debugger.resume(goal);
    run.journey = Some(Journey::new(goal == Goal::End && (is_over || !breakpoints.catches(Reason::End)), None));
    NO_BODY
}

pub fn continue_to_end(session: &mut Session) -> Answer {
    resume(session, Goal::End).map(|_| json!({"allThreadsContinued": true}))
}

pub fn step(session: &mut Session, arguments: OfThread, goal: fn(usize) -> Goal) -> Answer {
    resume(session, goal(session.thread(arguments)?))
}

pub fn step_back(session: &mut Session, arguments: OfThread) -> Answer {
    let thread = session.thread(arguments)?;
    session.jump(|debugger| debugger.step_back(thread, 1))
}

pub fn pause(session: &mut Session) -> Answer {
    session.run_mut()?.0.debugger.pause();
    NO_BODY
}

pub fn restart_frame(session: &mut Session, arguments: RestartFrameArguments) -> Answer {
    let run = session.run()?;
    let (thread, index) = frame_of(run, Some(arguments.frame_id))?;
    let action = frames(&run.debugger, thread).get(index).and_then(|frame| frame.action);
    let action = action.ok_or("only a frame that shows a cause can be gone back to")?;
    session.jump(|debugger| debugger.revisit(action))
}

pub fn seek(session: &mut Session, Seek { step }: Seek) -> Answer {
    session.run_mut()?.0.debugger.seek(step);
    session.follow(None);
    NO_BODY
}

pub fn play(session: &mut Session, Play { speed }: Play) -> Answer {
    if speed <= 0.0 {
        return Err(format!("`speed` is in steps a second and must be above 0, not {speed}"));
    }
    let (run, _) = session.run_mut()?;
    if run.debugger.present().turn().is_none() {
        run.debugger.seek(0);
    }
    run.debugger.resume(Goal::End);
    session.follow(Some(Pace::new(speed.min(1e9), session.host.clock.now())));
    session.send_view();
    NO_BODY
}

pub fn why(session: &mut Session, arguments: OfThread) -> Answer {
    let run = session.run()?;
    let thread = arguments.thread_id.map_or(Ok(run.debugger.thread_in_question()), |id| run.thread(id))?;
    let why = session.run_mut()?.0.debugger.why(thread)?;
    if why.arrival.is_some() {
        session.follow(None);
    }
    let story: Vec<_> =
        why.story.iter().filter_map(|point| Some(json!({"text": point.text, "step": point.cause?.step}))).collect();
    Ok(json!({"text": why.text(), "story": story}))
}
