// Generated from the Rust types by `cargo test typescript`. Do not edit.

/** Each language's file extensions. */
export const EXTENSIONS = {"redcode":["red","redcode","rc"],"dunk":["dunk"],"disco":["disco"],"progame":["progame"]} as const;

export type AdapterEvents = { "corelab/view": View, "corelab/breakpoints": NewBreakpoints, };

/**
 * Each request's arguments and response, from which the clients' types are made.
 */
export type AdapterRequests = { "corelab/view": [ViewOf, View], "corelab/seek": [Seek, null], "corelab/play": [PlayAt, null], "corelab/history": [HistoryOf, History], "corelab/cell": [CellAt, Cell], "corelab/watch": [WatchOn, null], "corelab/why": [OfThread, Story], "corelab/reload": [Reload, Reloaded], "corelab/uses": [OfFile, Use], "corelab/launch": [NoArguments, Launch], "corelab/moment": [NoArguments, Launch], "corelab/inlineValues": [OfFile, InlineValues], };

/**
 * What the searches have found for a warrior, as it bears on the present text.
 */
export type Advice = { uri: string, search: SearchSoFar | null,
/**
 * Why the last search gave nothing.
 */
failure: string | null, edits: FoundEdits | null, worth: WorthOfLines | null, };

/**
 * What it does alone in a later round, where that differs from what it does after a shorter streak of the same ending.
 */
export type After = { ending: Ending,
/**
 * How many rounds in a row had it.
 */
streak: number, alive: boolean, cycles: number, death: Death | null,
/**
 * The line that ran most, and the nearest label at or above it.
 */
busiest_line: number | null, part: string | null,
/**
 * Those that run now, and did not in the first round.
 */
new_lines: Array<number>, };

export type AssertChange = { problem: string, title: string,
/**
 * The lines of the asserts, as they would become.
 */
lines: Array<string>,
/**
 * To make in place of the other edits, which they include.
 */
edits: Array<LineEdit>, };

export type Assignment = {
/**
 * It is made after so many steps.
 */
step: number,
/**
 * Its names are those that the two expressions use. Users count threads from 1.
 */
thread: number, target: string, value: string, };

export type Attack = { cell: number,
/**
 * In cycles after the test.
 */
delay: number, };

export type BattleReport = {
/**
 * Fewer than were asked for if it was interrupted.
 */
rounds: number, seed: number, hill: string, interrupted: boolean, warriors: Array<Fighter>, };

export type Bench = { file: string, name: string, hill: string,
/**
 * Of a match against each opponent. With a precision, the fewest.
 */
rounds: number,
/**
 * What was asked for.
 */
precision: number | null, every_placement: boolean,
/**
 * In the rounds, or in the replays of the losses.
 */
interrupted: boolean, score: Rounded, interval: [Rounded, Rounded],
/**
 * What a score is out of, and what counts as good, in words.
 */
scale: string, percentages: Percentages, strategies: Array<Strategy>, findings: Array<Finding>,
/**
 * When and why, if it dies with no opponent.
 */
dies_alone: string | null,
/**
 * Its `;expect` claims that fail. Those about a score are judged only along with the causes.
 */
failed_claims: Array<FailedClaim>, missed_scans: Array<MissedScan>, opponents: Array<OpponentScore>, by_strategy: Array<StrategyScore>, by_distance: Array<DistanceBand>, left_out: Array<LeftOut>, compare: Compared | null, lost_round: Loss | null,
/**
 * Each opponent's part follows its wins.
 */
losses_replayed: number,
/**
 * The most often hit first.
 */
hit_lines: Array<HitLine>,
/**
 * The costliest first.
 */
causes: Array<Cause>,
/**
 * The costliest first.
 */
first_hits: Array<FirstHit>,
/**
 * When it died, in order.
 */
deaths: Array<Period>, };

/**
 * Squares are `[row, column]`, from 0 at the top left.
 */
export type BoardView = { rows: number, columns: number,
/**
 * The number that the game gives to its first row and column.
 */
origin: number, walls: Array<[number, number]>, targets: Array<[number, number]>, pieces: Array<[number, number]>, warps: Array<Warp>, };

export type Boot = {
/**
 * The last that ran the code where it was loaded, before every process had moved on.
 */
cycle: number,
/**
 * The first copy of a line that ran, and its cell.
 */
line: number, cell: number, };

export type Cause = { manner: Manner, description: string,
/**
 * The one that most often took the decisive blow; in a stun, the first hit; and in a loss that is its own doing,
 * the one that threw the bomb or ran last.
 */
line: number | null,
/**
 * How many were replayed.
 */
rounds: number,
/**
 * Of all the losses, or in a row of all those of that row.
 */
percent: Rounded,
/**
 * What winning them would add to the score.
 */
points: Rounded,
/**
 * A round lost to the opponent that has most of them.
 */
example: LostRound | null, };

export type Cell = { address: number, instruction: string, label: string | null, source: Place | null, writer: LastWrite | null, text: string | null, };

export type CellAt = { address: number, };

export type ChangeStanding = "open" | "taken" | "blocked";

/**
 * The commands whose first argument is a document's URI, each with its second argument and its result.
 */
export type Commands = { "corelab.hint": [null, string], "corelab.report": [ReportOptions, Report], "corelab.setBaseline": [OfVersion, null], "corelab.history": [null, Array<ListedVersion>], "corelab.restoreVersion": [OfVersion, string], "corelab.baselineText": [null, string | null], "corelab.improve": [Improve, null], "corelab.measureLines": [MeasureLines, null], "corelab.stopSearch": [null, null], "corelab.takeChanges": [OfChange, null], "corelab.advice": [null, Advice], };

/**
 * The old version, and the new score less its own.
 */
export type Compared = { file: string, score: Rounded, difference: Rounded, interval: [Rounded, Rounded], significant: boolean, };

/**
 * What a finding is about, so that it can be matched with an edit that helps.
 */
export type Concern = "own_doing" | "others" | Strategy;

export type CorePicture = { size: number,
/**
 * A byte for each, in Base64.
 */
cells: string, markers: Array<Array<number>>, };

export type CourtView = {
/**
 * How many positions there are. The basket is at the last.
 */
positions: number, players: Array<Player>, ball: number,
/**
 * What the last instruction did on the court, or tried to.
 */
last: Play | null,
/**
 * The player who has just taken the ball.
 */
thief: string | null,
/**
 * Those that are not positions on the court.
 */
registers: Array<Register>, };

export type Death = { cause: string, address: number, line: number | null, written_by_line: number | null, written_at_cycle: number | null, };

/**
 * A file's text, in whatever encoding it was saved.
 */
export type Decode = { name: string, bytes: Array<number>, };

/**
 * The rounds in which the opponent was loaded within these addresses.
 */
export type DistanceBand = { distances: [number, number], percentages: Percentages, score: Rounded, example: LostRound | null, wins: number, losses: number, ties: number, };

/**
 * The core in a goal's run, written as far as the lesson has taught the notation.
 */
export type DrawLesson = { launch: Launch,
/**
 * With none, it is the one at which the launch opens.
 */
cycle?: number, };

/**
 * How a duel ended for a warrior. Its number is what the warrior then reads in cell 0 of its P-space.
 */
export type Ending = "loss" | "win" | "tie";

/**
 * A claim that does not hold, as reports give it.
 */
export type FailedClaim = { line: number, message: string,
/**
 * Then it has no run to debug.
 */
is_about_a_score: boolean, };

export type Fighter = { file: string,
/**
 * As the assembler gives it.
 */
name: string, wins: number, losses: number, ties: number, score: number,
/**
 * The rounds that it survived as one of 1, 2 and so on.
 */
survived: Array<number>, };

/**
 * Of some files, those that do not simply belong on one of the usual hills.
 */
export type FindStrangers = { opponents: Array<string>, hill: string, };

export type Finding = { text: string,
/**
 * What winning those rounds would add to the score.
 */
points: Rounded, example: LostRound | null, concern: Concern, };

export type FirstHit = { line: number,
/**
 * How many were replayed.
 */
rounds: number,
/**
 * Of all the losses, or in a row of all those of that row.
 */
percent: Rounded,
/**
 * What winning them would add to the score.
 */
points: Rounded,
/**
 * A round lost to the opponent that has most of them.
 */
example: LostRound | null, };

export type FoundEdits = { heading: string,
/**
 * These two are sentences: what it found, and where the figures come from.
 */
verdict: string, basis: string,
/**
 * The code, the hill or the opponents have changed in other ways since.
 */
isOld: boolean, changes: Array<OfferedChange>, canTakeAll: boolean, };

export type Glossary = { terms: Array<ListedTerm>, };

export type GoalOutcome = { state: GoalState,
/**
 * What happened instead, or the figure that was reached. It may be empty.
 */
message: string,
/**
 * The run that shows it.
 */
launch: Launch,
/**
 * The launch opens where the run goes wrong.
 */
hasMoment: boolean, };

export type GoalState = "met" | "missed" | "waiting";

export type HillChange = {
/**
 * None if the line says so already.
 */
edits: Array<LineEdit>,
/**
 * An assert that fails on that hill would keep the warrior on another.
 */
assert: AssertChange | null, };

export type Hills = {
/**
 * The user's own too.
 */
hills: Array<ListedHill>,
/**
 * The one that the warrior is read for.
 */
current: string, };

export type History = { length: number,
/**
 * The same length in the unit of the view's `time`.
 */
duration: number, steps: Array<number>, processes: Array<Array<number>>, future: number, };

export type HistoryOf = { points?: number, };

export type HitLine = {
/**
 * From 1.
 */
line: number,
/**
 * In how many of the replayed rounds the opponent changed it, or a copy of it, and the warrior then ran it.
 */
rounds: number, };

/**
 * Lines that take the place of others. Neither text has a line end after its last line, and an empty one has no lines.
 */
export type Hunk = {
/**
 * From 1, in the old text: the first that is replaced, or else the one above which the new lines go.
 */
line: number, old: string, new: string, };

export type Improve = {
/**
 * Files and folders, to count as if the warrior's corelab.toml named them.
 */
opponents?: Array<string>,
/**
 * That of the finding that it should try hardest to mend.
 */
concern?: Concern,
/**
 * The id of the one part to add, and the line, from 0, on which it was offered.
 */
part?: [string, number],
/**
 * How long it may take. The default is that of the command.
 */
seconds?: number, };

export type InlineValue = { line: number, text: string, };

export type InlineValues = { values: Array<InlineValue>, };

/**
 * Checks the goals, and keeps the progress.
 */
export type JudgeLesson = Record<symbol, never>;

/**
 * Who caused the losses. One that is the warrior's own doing counts as `own` if it wrote the fatal cell.
 */
export type Killers = { own: number, opponent: number, nobody: number, };

export type LastWrite = { threadId: number, name: string, step: number, cycle: number, source: Place | null, };

/**
 * What to debug, and where to start. Each language reads its own fields.
 */
export type Launch = {
/**
 * The file to debug, which every launch needs. Its extension picks the language.
 */
program?: string,
/**
 * `redcode`, `dunk`, `disco` or `progame`, to override the extension.
 */
language?: string,
/**
 * The folder that relative paths start from. The default is the adapter's own.
 */
cwd?: string,
/**
 * Unsaved texts, by path, to use in place of those files: `{"imp.red": "mov 0, 1"}`.
 */
sources?: { [key in string]: string },
/**
 * Stop before the first instruction. The default is false.
 */
stopOnEntry?: boolean,
/**
 * Run to the end without stopping. The default is false.
 */
noDebug?: boolean,
/**
 * Redcode: the paths of up to 35 more warriors. With none, the warrior runs alone.
 */
opponents?: Array<string>,
/**
 * Redcode and ProGame: as `--seed`. The default is that of `corelab battle`, and 1 for ProGame.
 */
seed?: number,
/**
 * Redcode: which round of the battle, from 1, which is the default. It starts with the P-space that the earlier
 * rounds left. `"lost"` scores the warrior, and opens a round that it lost as `stopAtCause` does.
 */
round?: RoundChoice,
/**
 * Redcode, with no opponent: each earlier round counts as a `"win"`, a `"tie"` or a `"loss"`.
 */
after?: string,
/**
 * Redcode: the value of `ROUNDS`, for a warrior that uses it. The default is 100.
 */
rounds?: number,
/**
 * Redcode: the battle is that of `--every-placement`, in place of `rounds`. The default is false.
 */
everyPlacement?: boolean,
/**
 * Redcode: as `--hill`. The default is the program's own hill.
 */
hill?: string,
/**
 * Redcode: the text of a `corelab.toml`. Its hills are used in place of those in the program's own `corelab.toml`.
 */
config?: string,
/**
 * Redcode: allow only the instructions of ICWS'88. This and the next eight default to the hill's settings.
 */
icws88?: boolean,
/**
 * Redcode: the number of cells in the core.
 */
coreSize?: number,
/**
 * Redcode: the number of cycles after which a round is a tie.
 */
cycles?: number,
/**
 * Redcode: the most processes that a warrior may have.
 */
processes?: number,
/**
 * Redcode: the most instructions that a warrior may have.
 */
length?: number,
/**
 * Redcode: the least distance between warriors.
 */
distance?: number,
/**
 * Redcode: the number of cells of P-space.
 */
pspace?: number,
/**
 * Redcode: as `--read-limit`.
 */
readLimit?: number,
/**
 * Redcode: as `--write-limit`.
 */
writeLimit?: number,
/**
 * Redcode: other values for EQUs, as with `-D`: `{"step": 3044}`.
 */
defines?: { [key in string]: string },
/**
 * Redcode: up to 1,000 assignments, in order, as the console's `set` makes them. A reload forgets them. An example
 * is `[{"step": 40, "thread": 1, "target": "core[5].a", "value": "7"}]`.
 */
set?: Array<Assignment>,
/**
 * Redcode: start stopped, once the program has run so many cycles. The flag is `--stop-at`.
 */
stopAt?: number,
/**
 * Redcode: start stopped, once all the warriors together have run so many instructions. The flag is
 * `--stop-at-step`.
 */
stopAtStep?: number,
/**
 * Redcode: start stopped just before the write that decided the round, or at the end if none did. The default is
 * false, and the flag is `--stop-at-cause`.
 */
stopAtCause?: boolean,
/**
 * Redcode, with no opponent: put a target in this cell, and stop just before the warrior scans it.
 */
scan?: number,
/**
 * Redcode, with no opponent: apply the `given` of the claim on this line, and stop where the claim fails.
 */
test?: number,
/**
 * Dunk: which task, from 1, which is the default. `"failing"` takes the first that fails, or else the first.
 */
task?: TaskChoice, };

/**
 * A file that cannot take part.
 */
export type LeftOut = { file: string, reason: string, };

export type LessonBlock = { "paragraph": Array<Array<ProsePiece>> } | { "code": string };

export type LessonFile = { file: string, text: string,
/**
 * The lines of that text which make a file the lesson's.
 */
header: string, };

export type LessonPage = { name: string, number: number, title: string, idea: Array<LessonBlock>, task: Array<LessonBlock>, goals: Array<string>, par: string,
/**
 * Those that have been revealed.
 */
hints: Array<Array<LessonBlock>>, hintsLeft: number,
/**
 * Once the lesson has been solved, or no hint is left.
 */
solution: string | null,
/**
 * To show while all goals are met.
 */
afterwards: Array<LessonBlock>,
/**
 * The debugger has been taught.
 */
hasDebugger: boolean,
/**
 * The name of the next lesson.
 */
next: string | null, };

export type LessonVerdict = {
/**
 * The first error in the warrior. Then no goal is checked.
 */
error: Mistake | null,
/**
 * Each goal's, and then that of the par.
 */
outcomes: Array<GoalOutcome>, isSolved: boolean,
/**
 * Why the progress could not be saved.
 */
unsaved: string | null,
/**
 * Once it is solved on a real hill: the text as an ordinary warrior.
 */
warrior: string | null, };

export type Level = { level: string, name: string, description: string, par: number | null, max_lines: number, tasks: Array<string>,
/**
 * The text of a file in which to play it.
 */
starter: string, };

export type Levels = { levels: Array<Level>, };

/**
 * At the start of a line, `new` replaces `old`. So it is the same however a client counts columns.
 */
export type LineEdit = {
/**
 * From 1.
 */
line: number, old: string, new: string, };

export type Lineup = {
/**
 * The path of the warrior's corelab.toml.
 */
config: string | null,
/**
 * The files and folders that it names.
 */
configured: Array<string>, isBundled: boolean, opponents: Array<Opponent>, leftOut: Array<LeftOut>, };

export type Link = { link: string,
/**
 * What the sender must know before passing it on.
 */
advice: string | null, };

/**
 * Those that suit a hill, which may be one of the warrior's corelab.toml.
 */
export type ListBundled = { hill: string, };

export type ListHills = Record<symbol, never>;

export type ListLessons = Record<symbol, never>;

/**
 * Dunk's bundled levels, in order.
 */
export type ListLevels = Record<symbol, never>;

/**
 * A warrior with errors has them too, since only its hill decides who they are.
 */
export type ListOpponents = Record<symbol, never>;

export type ListTerms = Record<symbol, never>;

export type ListedHill = { name: string,
/**
 * Its rules in figures.
 */
summary: string,
/**
 * What it is and who it is for, in a sentence.
 */
purpose: string, };

export type ListedLesson = { name: string, title: string, part: string, solved: boolean,
/**
 * Its par has been met too.
 */
star: boolean, };

export type ListedTerm = { name: string,
/**
 * Its other forms, such as plurals.
 */
also: Array<string>, entry: Array<ProsePiece>, };

export type ListedVersion = { number: number,
/**
 * As in `Version 3: scored 81.6, 5 minutes ago`.
 */
title: string,
/**
 * What is new in its code, in a few words. It may be empty.
 */
news: string,
/**
 * What that score was measured against.
 */
basis: string, text: string,
/**
 * The document has this text now.
 */
isPresent: boolean, isBaseline: boolean, canBeBaseline: boolean, };

export type Loss = { opponent: string, seed: number, round: number, rounds: number,
/**
 * Spelt as the launch field, like the others.
 */
everyPlacement: boolean, };

export type LostRound = { opponent: string, round: number, launch: Launch, };

export type MakeLink = { launch: Launch,
/**
 * The playground's address, if not the usual one.
 */
site?: string, };

/**
 * The first two are the warrior's own doing. Another loss has the first of the others that fits its decisive blow.
 */
export type Manner = "own_bomb" | "astray" | "before_boot" | "stunned" | "bombed" | "overwritten" | "altered" | "obstructed";

export type MeasureLines = { opponents?: Array<string>, seconds?: number, };

/**
 * A warning of this kind, as reports give it.
 */
export type MissedScan = { line: number,
/**
 * The first that it misses.
 */
cell: number, message: string, };

/**
 * The first error in a file.
 */
export type Mistake = {
/**
 * With its help.
 */
message: string,
/**
 * From 1.
 */
line: number, };

export type Move = { from: string, to: string, };

export type NewBreakpoint = { id: number, condition: string | null, hitCondition: string | null, logMessage: string | null, } & ({ source: Place, } | { name: string, });

/**
 * What the console or the view has set, for the client to add to its own lists.
 */
export type NewBreakpoints = { added: Array<NewBreakpoint>,
/**
 * The exception filters that are on.
 */
filters: Array<string>, };

export type NewConfig = { path: string, text: string, };

export type NoArguments = Record<symbol, never>;

export type Notifications = { "corelab/status": Status, "corelab/scoreSoFar": ScoreSoFar, "corelab/reportIsOld": ReportIsOld, "corelab/advice": Advice, };

export type OfChange = {
/**
 * Its place in the list. Without one, it is all that are open.
 */
change?: number, };

export type OfFile = { path: string, };

export type OfThread = { threadId?: number, };

export type OfVersion = {
/**
 * Its number.
 */
version?: number, };

export type OfferedChange = { title: string, gain: number,
/**
 * Sentences on what it does, and on taking it alone.
 */
effect: string,
/**
 * Their lines are those of the present text.
 */
hunks: Array<Hunk>, standing: ChangeStanding, canBeTaken: boolean, mends: Array<Concern>, };

export type OpenLink = {
/**
 * An address, or its fragment with the `#`.
 */
link: string, };

export type OpenedLink = {
/**
 * Their names are safe and distinct. A corelab.toml may be among them.
 */
files: Array<SharedFile>,
/**
 * Its paths are those names.
 */
launch: Launch, };

/**
 * Each request's parameters and reply, from which the clients' types are made.
 */
export type Operations = { "corelab/glossary": [ListTerms, Glossary], "corelab/course": [ListLessons, Syllabus], "corelab/startLesson": [StartLesson, LessonFile], "corelab/lesson": [ShowLesson, LessonPage | null], "corelab/judgeLesson": [JudgeLesson, LessonVerdict], "corelab/lessonPicture": [DrawLesson, ReadableCore], "corelab/hills": [ListHills, Hills], "corelab/setHill": [SetHill, HillChange], "corelab/opponents": [ListOpponents, Lineup], "corelab/bundledOpponents": [ListBundled, Array<Opponent>], "corelab/strangers": [FindStrangers, Array<Stranger>], "corelab/configWithOpponents": [WriteOpponents, NewConfig], "corelab/tests": [Tests, Suite], "corelab/link": [MakeLink, Link], "corelab/openLink": [OpenLink, OpenedLink], "corelab/battle": [PlayBattle, BattleReport], "corelab/tryLaunch": [TryLaunch, Launch], "corelab/levels": [ListLevels, Levels], "corelab/decode": [Decode, string], };

export type Opponent = { name: string, path: string, };

export type OpponentScore = { file: string, name: string,
/**
 * How many those rounds are of. Only P-space makes it more than one.
 */
matches: number, score: Rounded, interval: [Rounded, Rounded], old_score: Rounded | null, strategies: Array<Strategy>,
/**
 * Over the lost rounds that were replayed.
 */
killed_by: Killers,
/**
 * The costliest of those.
 */
cause: Cause | null,
/**
 * The first that it won.
 */
example: LostRound | null, wins: number, losses: number, ties: number, };

/**
 * The percentages of the rounds, with each opponent counting alike.
 */
export type Percentages = { wins: Rounded, losses: Rounded, ties: Rounded, };

export type Period = {
/**
 * The first and the last cycle.
 */
cycles: [number, number],
/**
 * How many were replayed.
 */
rounds: number,
/**
 * Of all the losses, or in a row of all those of that row.
 */
percent: Rounded,
/**
 * What winning them would add to the score.
 */
points: Rounded,
/**
 * A round lost to the opponent that has most of them.
 */
example: LostRound | null, };

/**
 * A warrior is given by its index.
 */
export type PicturedCell = { address: number, text: string, label: string | null, isEmpty: boolean,
/**
 * It was loaded here, or wrote here last.
 */
owner: number | null, runsNext: number | null,
/**
 * It has another process here.
 */
waiting: number | null,
/**
 * In the cycle that has just ended.
 */
hasChanged: boolean, };

export type PicturedWarrior = { name: string, processes: number,
/**
 * What its next instruction will do.
 */
next: string | null, };

export type Place = { path: string, line: number, };

export type Play = { "kind": "run", from: number, to: number, } | { "kind": "pass", from: number, to: number, };

export type PlayAt = { speed: number, };

/**
 * The whole match of which a launch names one round.
 */
export type PlayBattle = { launch: Launch, };

export type Player = { name: string,
/**
 * On the team that the program controls.
 */
ours: boolean, position: number, };

export type Profile = { hill: string, alive: boolean, cycles: number,
/**
 * At the end.
 */
processes: number, death: Death | null, boot: Boot | null, strategies: Array<Strategy>,
/**
 * Those that make an instruction, in order.
 */
lines: Array<ProfiledLine>, scans: Array<Scan>, steps: Array<ProfiledStep>,
/**
 * Empty unless it reads P-space.
 */
after: Array<After>, };

/**
 * It stands for every cell that holds it, loaded or copied.
 */
export type ProfiledLine = { line: number, executed: number, first_cycle: number | null,
/**
 * How many copies of it ran, besides the loaded one.
 */
copies: number,
/**
 * Of processes, on it or straight after it.
 */
deaths: number,
/**
 * How many of those it sent into empty core.
 */
strays: number, self_hit: SelfHit | null, };

/**
 * Lines whose targets move on by the same distance at each turn of a loop.
 */
export type ProfiledStep = { kind: StepKind, lines: Array<number>, step: number,
/**
 * Each line's targets come to be every so many cells.
 */
modulus: number,
/**
 * The first so many targets of all the lines together
 */
early_targets: number,
/**
 * leave at most this many cells in a row untouched,
 */
widest_gap: number,
/**
 * where targets spread evenly would leave this many.
 */
even_gap: number, reaches_own_code: Return | null, };

/**
 * A stretch of plain text, with code in backticks, or else one use of a term.
 */
export type ProsePiece = { text: string,
/**
 * The term's name.
 */
term: string | null, };

export type ReadableCore = {
/**
 * Each living warrior has run so many instructions.
 */
cycle: number,
/**
 * The one at which the round ends.
 */
lastCycle: number, warriors: Array<PicturedWarrior>, cells: Array<PicturedCell>,
/**
 * If some cells are left out: the owner of every cell, as a digit from 1, or else 0.
 */
overview: string | null,
/**
 * How the round ended, once it has.
 */
ending: string | null, };

export type Register = { name: string, value: number, };

export type Reload = { keepFocus?: boolean,
/**
 * Files and folders that have other paths now.
 */
moved?: Array<Move>, };

export type Reloaded = { text: string, };

export type Report = {
/**
 * The warrior's `;name`, or else its file's.
 */
title: string, source: string,
/**
 * Of the warrior with no opponent.
 */
profile: Profile | null, bench: Bench, glossary: Glossary,
/**
 * The sentences of `bench`, each cut into pieces at its terms.
 */
sentences: Array<Array<ProsePiece>>, };

/**
 * Something has changed that a warrior's latest report rests on.
 */
export type ReportIsOld = { uri: string, id: number | null, };

export type ReportOptions = {
/**
 * The notifications about this report repeat it.
 */
id?: number,
/**
 * Files and folders, to count as if the warrior's corelab.toml named them.
 */
opponents?: Array<string>, };

/**
 * A target that is a cell of the warrior that runs, or is still to run.
 */
export type Return = { cycle: number, line: number, };

export type RoundChoice = "lost" | number;

/**
 * A number that is written with two decimals, where it would otherwise carry fifteen digits of noise.
 */
export type Rounded = number;

/**
 * A cell that is tested early on, and what happens when a target stands there.
 */
export type Scan = { line: number, cell: number, cycle: number, attacked: boolean,
/**
 * The first write near the cell. After a miss, it is the first that the target brought about anywhere.
 */
attack: Attack | null,
/**
 * It is missed, but not with a target on the few cells on each side too.
 */
attacked_if_wide: boolean, };

/**
 * The score of a report that is still being made.
 */
export type ScoreSoFar = { uri: string, id: number | null,
/**
 * As in `131 ± 9`.
 */
score: string,
/**
 * A sentence, to show in place of the report.
 */
detail: string, };

export type SearchSoFar = {
/**
 * Its result is to be looked at. A part goes straight into the text.
 */
hasView: boolean, percentage: number,
/**
 * As in `Improving: tried 1,200 edits, kept 2`.
 */
detail: string, };

export type Seek = { step: number, };

/**
 * The warrior changes more than the numbers of a cell that holds a line, and afterwards runs that cell.
 */
export type SelfHit = { cycle: number,
/**
 * `None` if the instruction that wrote is a copy of no line.
 */
by_line: number | null, cell: number,
/**
 * When that cell next ran.
 */
run_cycle: number,
/**
 * The process died there.
 */
fatal: boolean,
/**
 * An author would want it pointed out.
 */
telling: boolean, };

/**
 * Writes a hill into the `;redcode` line, where the command line and the real hills read it too.
 */
export type SetHill = { hill: string, };

export type SharedFile = { name: string, text: string, };

/**
 * Gives null for a file that names no lesson.
 */
export type ShowLesson = {
/**
 * Reveal one more.
 */
hint?: boolean, };

export type Side = "top" | "bottom" | "left" | "right";

/**
 * Gives the file with which a lesson starts. The client writes it, unless it is there.
 */
export type StartLesson = {
/**
 * With none, it is the first that is not solved, or else the last.
 */
name?: string, };

export type Status = { uri: string,
/**
 * The hill or level.
 */
target: string | null, score: string | null,
/**
 * The score in full, or why there is none.
 */
scoreDetail: string | null,
/**
 * As in `7 of 21`.
 */
rank: string | null,
/**
 * The rank in full, or why there is none.
 */
rankDetail: string | null, isScoring: boolean, isRanking: boolean,
/**
 * The score is that of other code than the baseline's.
 */
hasChanged: boolean, };

export type StepKind = "bombs" | "scans";

export type Story = { text: string, story: Array<StoryPoint>, };

export type StoryPoint = { text: string, step: number, };

export type Stranger = { path: string,
/**
 * The other hill that its tag or its asserts ask for.
 */
writtenFor: string | null,
/**
 * Why it cannot play here. With none, it plays by this hill's rules.
 */
refusal: string | null, };

/**
 * In the order in which one outweighs another: a paper that also bombs is mainly a paper.
 */
export type Strategy = "paper" | "vampire" | "scanner" | "stone" | "clear" | "imp" | "quickscan";

/**
 * The opponents with one main strategy, or with none.
 */
export type StrategyScore = { strategy: Strategy | null, opponents: number, percentages: Percentages, score: Rounded, interval: [Rounded, Rounded], old_score: Rounded | null,
/**
 * The costliest of its losses to them.
 */
cause: Cause | null,
/**
 * The first tie with the one that it ties most.
 */
tied_round: LostRound | null, wins: number, losses: number, ties: number, };

/**
 * Numbers and lines count from 1.
 */
export type Suite = {
/**
 * Results hold for as long as this stays the same.
 */
revision: string,
/**
 * The other files that they rest on.
 */
inputs: Array<string>, tests: Array<Test>,
/**
 * The first of the errors that keep them from running.
 */
error: Mistake | null, };

export type Syllabus = { lessons: Array<ListedLesson>, };

export type TaskChoice = "failing" | number;

export type Test = { number: number, name: string, description: string, line: number, task: number | null,
/**
 * What debugs it, if it is one run.
 */
launch: Launch | null, result: TestResult | null, };

export type TestResult = { passed: boolean, summary: string, details: string,
/**
 * The line at fault.
 */
line: number | null,
/**
 * Each line of code, with how often it ran.
 */
coverage: Array<[number, number]>, };

export type TestSelection = boolean | Array<number>;

/**
 * Lists them, and runs those that are chosen.
 */
export type Tests = { run?: TestSelection, };

export type Thread = { id: number, name: string, path: string, cycle: number, processes: number, address: number, };

/**
 * A moment as people read it. A `step` is only for seeking.
 */
export type Time = {
/**
 * `cycle` in Core War, and `step` in the other games.
 */
unit: string,
/**
 * As in `cycle 5,999`.
 */
text: string,
/**
 * As in `Imp's turn`. Null unless several warriors share the cycle.
 */
turn: string | null, };

/**
 * Gives the fields that a launch would settle. So a host learns which files it reads.
 */
export type TryLaunch = { launch: Launch, };

export type Use = { isUsed: boolean, };

export type View = { title: string,
/**
 * Null unless it is a round of a battle.
 */
round: number | null,
/**
 * What the launch left open and has settled. As a later launch's `settled`, it gives this round again.
 */
settled: Launch, step: number, time: Time, running: boolean, turn: number | null, message: string | null, future: number, threads: Array<Thread>, watched: Array<number>, } & ({ "kind": "core", core: CorePicture, } | { "kind": "court", court: CourtView, } | { "kind": "board", board: BoardView, });

export type ViewOf = { step?: number, };

export type Warp = { square: [number, number], side: Side, };

export type WatchAccess = "read" | "write" | "readWrite" | "none";

export type WatchOn = { address: number, access: WatchAccess, };

export type WorthOfLine = { line: number, code: string,
/**
 * As in `worth 12 points`.
 */
phrase: string, };

export type WorthOfLines = { basis: string, isOld: boolean, lines: Array<WorthOfLine>, };

/**
 * Gives the warrior's corelab.toml with other opponents. The client writes it, so that its user can undo that.
 */
export type WriteOpponents = {
/**
 * None stands for the bundled ones.
 */
opponents: Array<string>,
/**
 * Where to start a corelab.toml, if the warrior has none.
 */
folder: string, };
