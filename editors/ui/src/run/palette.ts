import { contextOf, html } from "../dom";

export type Rgb = readonly [number, number, number];

/** What last happened to a cell, in the order of the low two bits of its byte. */
export const TOUCHES = ["loaded", "read", "written", "executed"] as const;
export type Touch = (typeof TOUCHES)[number];

const NAMED_WARRIORS = 6;
const GOLDEN_ANGLE = 137.5;

export function css([red, green, blue]: Rgb): string {
  return `rgb(${red} ${green} ${blue})`;
}

/** In CSS, for an element that has the colours of common.css. */
export function warriorColour(id: number): string {
  return id <= NAMED_WARRIORS ? `var(--warrior-${id})` : `oklch(0.68 0.14 ${id * GOLDEN_ANGLE})`;
}

/** The present theme's colours. The hue tells whose a cell is, and the strength what they did to it. */
export class Palette {
  private readonly probe = contextOf(html("canvas", ""), { willReadFrequently: true });
  private readonly warriors = new Map<number, Rgb>();
  readonly ink: Rgb;
  readonly paper: Rgb;
  readonly empty: Rgb;
  /** A canvas pixel for each value of a cell's byte. */
  readonly pixels: Uint32Array;

  constructor(private readonly root: HTMLElement) {
    this.ink = this.resolve("var(--ink)");
    this.paper = this.resolve("var(--paper)");
    this.empty = mix(this.paper, this.ink, 0.07);
    const cells = Array.from({ length: 256 }, (_, byte) => this.cell(byte >> 2, TOUCHES[byte & 3] ?? "loaded"));
    this.pixels = new Uint32Array(Uint8Array.from(cells.flatMap((colour) => [...colour, 255])).buffer);
  }

  warrior(id: number): Rgb {
    const colour = this.warriors.get(id) ?? this.resolve(warriorColour(id));
    this.warriors.set(id, colour);
    return colour;
  }

  cell(owner: number, touch: Touch): Rgb {
    if (owner === 0) return this.empty;
    const colour = this.warrior(owner);
    switch (touch) {
      case "read":
        return mix(this.empty, colour, 0.22);
      case "written":
        return mix(this.empty, colour, 0.55);
      case "executed":
        return colour;
      case "loaded":
        return mix(mix(this.paper, this.ink, 0.6), colour, 0.3);
    }
  }

  private resolve(colour: string): Rgb {
    // A canvas knows no variables, so an element of the view works the colour out.
    const sample = this.root.appendChild(html("span", ""));
    sample.style.color = colour;
    this.probe.fillStyle = getComputedStyle(sample).color;
    sample.remove();
    this.probe.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0] = this.probe.getImageData(0, 0, 1, 1).data;
    return [red, green, blue];
  }
}

function mix(from: Rgb, to: Rgb, share: number): Rgb {
  const channel = (index: 0 | 1 | 2): number => Math.round(from[index] + (to[index] - from[index]) * share);
  return [channel(0), channel(1), channel(2)];
}
