use corelab_mars::{Activity, ActivityCounter, DeathCause, Instruction, Observer, Settings, Write, run_alone};

use crate::{IDLE, cycles, game, instruction, warrior};

#[derive(Default, PartialEq)]
pub struct Log(Vec<(usize, u32, Event)>);

#[derive(PartialEq)]
enum Event {
    Run(Instruction),
    Read,
    Write(Write, [Instruction; 2]),
    Pspace(Option<u32>),
    Spawn,
    Death(DeathCause, usize),
}

impl Log {
    fn text(&self) -> String {
        let words = self.0.iter().map(|(_, address, event)| match event {
            Event::Run(_) => format!("run {address}"),
            Event::Read => format!("read {address}"),
            Event::Write(how, _) => format!("write {address} {how:?}"),
            Event::Pspace(_) => format!("pspace {address}"),
            Event::Spawn => format!("spawn {address}"),
            Event::Death(cause, left) => format!("death {address} {cause:?} {left}"),
        });
        words.collect::<Vec<_>>().join(", ")
    }
}

impl Observer for Log {
    fn execute(&mut self, warrior: usize, address: u32, instruction: Instruction) {
        self.0.push((warrior, address, Event::Run(instruction)));
    }

    fn read(&mut self, warrior: usize, address: u32) {
        self.0.push((warrior, address, Event::Read));
    }

    fn write(&mut self, warrior: usize, address: u32, how: Write, before: Instruction, after: Instruction) {
        self.0.push((warrior, address, Event::Write(how, [before, after])));
    }

    fn read_pspace(&mut self, warrior: usize, index: u32) {
        self.0.push((warrior, index, Event::Pspace(None)));
    }

    fn write_pspace(&mut self, warrior: usize, index: u32, value: u32) {
        self.0.push((warrior, index, Event::Pspace(Some(value))));
    }

    fn spawn(&mut self, warrior: usize, address: u32) {
        self.0.push((warrior, address, Event::Spawn));
    }

    fn death(&mut self, warrior: usize, address: u32, cause: DeathCause, left: usize) {
        self.0.push((warrior, address, Event::Death(cause, left)));
    }
}

#[test]
fn an_observer_hears_each_effect_in_order() {
    let mut log = Log::default();
    game(cycles(9), &["mov.i $9, >5; spl.b $2, $0; div.ab #0, #1"]).round(1).finish(&mut log);
    let expected = "run 0, read 9, read 5, write 5 Pointer(B), write 5 Copy { from: 9 }, run 1, spawn 3, \
                    run 2, death 2 DivisionByZero 1, run 3, death 3 Dat 0";
    assert_eq!(log.text(), expected);
}

#[test]
fn a_clone_is_a_checkpoint_that_edits_do_not_reach() {
    let mut round = game(cycles(9), &[IDLE, IDLE]).round(1);
    let mut checkpoint = round.clone();
    round.set_cell(4000, instruction("dat.f $0, $0", 8000));
    assert_eq!((round.finish(&mut ()).survivors(), round.steps()), (1, 2));
    assert_eq!((checkpoint.finish(&mut ()).survivors(), checkpoint.steps()), (2, 18));
}

#[test]
fn a_solo_run_names_who_wrote_the_fatal_cell() {
    let self_bomber = warrior("add.ab #10, #0; mov.i $2, @-1; jmp.b $-2, $0; dat.f #33, #33", 8000);
    let run = run_alone(Settings::STANDARD, &self_bomber).unwrap();
    let death = run.death.unwrap();
    let writer = death.last_write.unwrap();
    assert_eq!((run.round.cycles(0), death.address, writer.address, writer.cycle), (2401, 0, 1, 2399));
    assert!(run_alone(cycles(2400), &self_bomber).unwrap().death.is_none());
}

#[test]
fn activity_counts_a_cell_once_a_round() {
    let duel = game(cycles(10), &["mov.i $5, $6; jmp.b $-1, $0", "spl.b $0, $0; jmp.b $0, $0"]);
    let (mut rounds, mut counter) = (duel.rounds(), ActivityCounter::new(&duel));
    for _ in 0..2 {
        rounds.observe(&mut counter);
        counter.next_round();
    }
    let figures = |of: &Activity| [of.processes_spawned, of.cells_touched, of.cells_written, of.cycles_survived];
    assert_eq!(counter.totals().iter().map(figures).collect::<Vec<_>>(), [[0, 8, 2, 20], [8, 4, 0, 20]]);
}
