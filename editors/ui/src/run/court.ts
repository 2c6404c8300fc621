import type { CourtView, Play } from "../../../core/src/protocol";
import { svg } from "../dom";

const LANE = 100;
const FLOOR_HEIGHT = 230;
const PLAYER_Y = 170;
const REGISTER_WIDTH = 120;

/** Draws a Dunk court. The players and the ball keep their elements, so that they glide to each new place. */
export class CourtPicture {
  readonly root = svg("svg", { class: "court only-court", role: "img" });
  private readonly scenery = svg("g", {});
  private readonly players = new Map<string, SVGElement>();
  private readonly ball = svg(
    "g",
    { class: "ball" },
    svg("circle", { r: 19 }),
    svg("path", { d: "M-19 0h38M0-19v38M-13-14q10 14 0 28M13-14q-10 14 0 28", fill: "none" }),
  );

  constructor() {
    this.root.append(this.scenery, this.ball);
  }

  draw({ positions, ball, last, thief, players, registers }: CourtView): void {
    const width = positions * LANE;
    this.root.setAttribute("viewBox", `-4 -4 ${width + 8} ${FLOOR_HEIGHT + 190}`);
    const places = players.map(({ name, position }) => `${name} at ${position}`).join(", ");
    const facts = [places, `the ball at ${ball}`];
    if (last) facts.push(`a ${last.kind} from ${last.from} to ${last.to}`);
    if (thief) facts.push(`stolen by ${thief}`);
    this.root.setAttribute("aria-label", facts.join(", "));

    const firstRegister = (width - registers.length * REGISTER_WIDTH) / 2;
    this.scenery.replaceChildren(
      ...Array.from({ length: positions }, (_, position) => lane(position)),
      basket(centreOf(positions - 1)),
      ...(last && last.from !== last.to ? [arrow(last)] : []),
      ...players.filter(({ name }) => name === thief).map(({ position }) => thiefMark(centreOf(position))),
      ...registers.map(({ name, value }, index) => register(name, value, firstRegister + index * REGISTER_WIDTH)),
    );
    for (const { name, ours, position } of players) moveTo(this.player(name, ours), centreOf(position), PLAYER_Y);
    moveTo(this.ball, centreOf(ball), PLAYER_Y - 58);
  }

  /** The teams differ in shape as well as in colour. */
  private player(name: string, ours: boolean): SVGElement {
    const known = this.players.get(name);
    if (known) return known;
    const body = ours
      ? svg("circle", { class: "ours", r: 37 })
      : svg("rect", { class: "theirs", x: -34, y: -34, width: 68, height: 68, rx: 6 });
    const player = svg("g", { class: "player" }, body, svg("text", {}, name));
    this.players.set(name, player);
    this.ball.before(player);
    return player;
  }
}

function centreOf(position: number): number {
  return (position + 0.5) * LANE;
}

function moveTo(element: SVGElement, x: number, y: number): void {
  element.style.transform = `translate(${x}px, ${y}px)`;
}

function lane(position: number): SVGElement {
  const floor = svg("rect", { class: "floor", x: position * LANE, width: LANE, height: FLOOR_HEIGHT });
  return svg("g", {}, floor, svg("text", { x: centreOf(position), y: FLOOR_HEIGHT + 24 }, String(position)));
}

function basket(x: number): SVGElement {
  const net = svg("path", { class: "net", d: "M-28 0l10 42L0 0l18 42L28 0M-28 0L0 42 28 0M-18 42h36" });
  return svg("g", { transform: `translate(${x} 28)` }, net, svg("path", { class: "hoop", d: "M-32 0h64" }));
}

/** A run is a straight line along the floor, and a pass a dashed arc through the air. */
function arrow({ kind, from, to }: Play): SVGElement {
  const [start, end] = [centreOf(from), centreOf(to)];
  const [y, rise] = kind === "run" ? [FLOOR_HEIGHT - 12, 0] : [PLAYER_Y - 82, 70];
  const heading = (Math.atan2(rise, (end - start) / 2) * 180) / Math.PI;
  return svg(
    "g",
    { class: `way ${kind}` },
    svg("path", { class: "shaft", d: `M${start} ${y}Q${(start + end) / 2} ${y - rise} ${end} ${y}` }),
    svg("path", { d: "M-16-9L0 0-16 9", transform: `translate(${end} ${y}) rotate(${heading})` }),
  );
}

function thiefMark(x: number): SVGElement {
  const frame = svg("rect", { x: -44, y: PLAYER_Y - 44, width: 88, height: 88, rx: 12 });
  return svg(
    "g",
    { class: "thief", transform: `translate(${x})` },
    frame,
    svg("text", { y: FLOOR_HEIGHT + 54 }, "steal"),
  );
}

function register(name: string, value: number, left: number): SVGElement {
  return svg(
    "g",
    { transform: `translate(${left + REGISTER_WIDTH / 2} ${FLOOR_HEIGHT + 110})` },
    svg("rect", { class: "floor", x: -45, y: -32, width: 90, height: 64, rx: 8 }),
    svg("text", { class: "value" }, String(value)),
    svg("text", { y: 54 }, name),
  );
}
