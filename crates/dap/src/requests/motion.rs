//! The requests that move through the run. Each only sets off; the session reports the arrival.

use corelab_debug::{Debugger, Goal, Pace, Reason, frames};
use dapts::{ContinueResponse, RestartFrameArguments};

use crate::extensions::{OfThread, PlayAt, Seek, Story, StoryPoint};
use crate::run::Journey;
use crate::session::{Phase, Session};
use crate::wire::Answer;

impl Session {
    fn jump(&mut self, action: impl FnOnce(&mut Debugger)) -> Answer {
        let (run, _) = self.run_mut()?;
        action(&mut run.debugger);
        run.journey = Some(Journey::new(false, None));
        Ok(())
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
    Ok(())
}

pub fn continue_to_end(session: &mut Session) -> Answer<ContinueResponse> {
    resume(session, Goal::End).map(|_| ContinueResponse { all_threads_continued: Some(true) })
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
    Ok(())
}

pub fn restart_frame(session: &mut Session, arguments: RestartFrameArguments) -> Answer {
    let run = session.run()?;
    let (thread, index) = run.frame(Some(arguments.frame_id))?;
    let action = frames(&run.debugger, thread).get(index).and_then(|frame| frame.action);
    let action = action.ok_or("you can only go back to a frame whose name starts with `cause:`")?;
    session.jump(|debugger| debugger.revisit(action))
}

pub fn seek(session: &mut Session, Seek { step }: Seek) -> Answer {
    session.run_mut()?.0.debugger.seek(step);
    session.follow(None);
    Ok(())
}

pub fn play(session: &mut Session, PlayAt { speed }: PlayAt) -> Answer {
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
    Ok(())
}

pub fn why(session: &mut Session, arguments: OfThread) -> Answer<Story> {
    let run = session.run()?;
    let thread = arguments.thread_id.map_or(Ok(run.debugger.thread_in_question()), |id| run.thread(id))?;
    let why = session.run_mut()?.0.debugger.why(thread)?;
    if why.arrival.is_some() {
        session.follow(None);
    }
    let story =
        why.story.iter().filter_map(|point| Some(StoryPoint { text: point.text.clone(), step: point.cause?.step }));
    Ok(Story { text: why.text(), story: story.collect() })
}
