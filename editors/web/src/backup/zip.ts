// Texts in and out of a zip file.

import { gzipSync, strFromU8, strToU8, unzipSync, zipSync } from "fflate";

/** In bytes, packed or not. That is more than a browser stores for a site. */
const LARGEST = 16 * 2 ** 20;
const MOST_ENTRIES = 5000;
const TOO_LARGE = "it is too large for a backup, which holds at most 16 MiB and 5,000 files";
/** The first bytes of the record at a zip's end. */
const END_SIGNATURE = [0x50, 0x4b, 5, 6];

export function zip(texts: [name: string, text: string][]): Uint8Array<ArrayBuffer> {
  return zipSync(Object.fromEntries(texts.map(([name, text]) => [name, strToU8(text)]))).slice();
}

/** The entries whose names are wanted. It throws unless all of those are whole. */
export async function unzip(file: File, wanted: RegExp): Promise<[name: string, text: string][]> {
  if (file.size > LARGEST) throw new Error(TOO_LARGE);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let [size, count] = [0, 0];
  const isSmall = (): boolean => size <= LARGEST && count <= MOST_ENTRIES;
  let entries: [string, Uint8Array][];
  try {
    const sums = checksums(bytes);
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (!wanted.test(name)) return false;
      [size, count] = [size + originalSize, count + 1];
      return isSmall();
    };
    entries = Object.entries(unzipSync(bytes, { filter }));
    if (!entries.every(([, content]) => sums.has(checksum(content)))) throw new Error("wrong checksum");
  } catch (cause) {
    throw new Error("it is damaged, or is not a zip file", { cause });
  }
  if (!isSmall()) throw new Error(TOO_LARGE);
  return entries.map(([name, content]) => [name, strFromU8(content)]);
}

/** Those in the zip's directory. fflate does not check them, and would pass damaged text as good. */
function checksums(bytes: Uint8Array): Set<number> {
  const view = new DataView(bytes.buffer);
  const end = bytes.findLastIndex((_, at) => END_SIGNATURE.every((byte, index) => bytes[at + index] === byte));
  if (end < 0) throw new Error("no directory");
  const sums = new Set<number>();
  let entry = view.getUint32(end + 16, true);
  for (let left = view.getUint16(end + 10, true); left > 0; left--) {
    sums.add(view.getUint32(entry + 16, true));
    // Its name, its extra field and its comment follow it.
    entry += [28, 30, 32].reduce((length, field) => length + view.getUint16(entry + field, true), 46);
  }
  return sums;
}

/** gzip ends with the same CRC-32, and then a length. */
function checksum(content: Uint8Array): number {
  return new DataView(gzipSync(content, { level: 0 }).slice(-8).buffer).getUint32(0, true);
}
