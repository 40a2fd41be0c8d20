// A folder that was chosen or dropped, as one zip. The zip points at the files and holds no copy.

import { Problem } from "../shared/api.js";
import { h } from "../shared/dom.js";

const MOST_BYTES = 2 * 1024 ** 3;
const READ_AT_ONCE = 16;
const HIDDEN = /\/\./;
const UTF8_NAMES = 0x800;
const FIRST_DAY = 0x21;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

function crc32(bytes) {
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = CRC_TABLE[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

const short = (value) => [value & 255, (value >>> 8) & 255];
const long = (value) => [...short(value), ...short(value >>> 16)];
const zeros = (count) => Array(count).fill(0);

async function checksum({ path, file }) {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Problem(0, `${path} cannot be opened. Choose the folder again.`);
  });
  return crc32(new Uint8Array(bytes));
}

/** `found` lists `{path, file}`. `progress` is told how many of how many files are packed. */
export async function zipOf(found, progress) {
  const files = found.filter(({ path }) => !HIDDEN.test(path));
  if (!files.length) throw new Problem(0, "The folder has no files.");
  if (files.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES)
    throw new Problem(413, "The folder has more than 2 GB. Upload a part, then add the rest.");
  const [contents, directory, sums] = [[], [], []];
  for (let at = 0; at < files.length; at += READ_AT_ONCE) {
    progress?.(at, files.length);
    sums.push(...(await Promise.all(files.slice(at, at + READ_AT_ONCE).map(checksum))));
  }
  let offset = 0;
  files.forEach(({ path, file }, number) => {
    const name = new TextEncoder().encode(path);
    // From the version that is needed to the extra field's length, both records are alike.
    const fields = [
      ...[20, UTF8_NAMES, 0, 0, FIRST_DAY].flatMap(short),
      ...[sums[number], file.size, file.size].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const header = Uint8Array.of(...long(0x04034b50), ...fields, ...name);
    const entry = [...long(0x02014b50), ...short(20), ...fields, ...zeros(10), ...long(offset)];
    contents.push(header, file);
    directory.push(Uint8Array.of(...entry, ...name));
    offset += header.length + file.size;
  });
  const [listing, count] = [new Blob(directory), short(Math.min(files.length, 0xffff))];
  const end = [long(0x06054b50), zeros(4), count, count, long(listing.size), long(offset), 0, 0];
  const roots = new Set(files.map(({ path }) => path.split("/")[0]));
  const name = roots.size === 1 ? [...roots][0] : "images";
  return new File([...contents, listing, Uint8Array.from(end.flat())], name);
}

/** Every file in or under some dropped entries. */
export async function filesUnder(entries) {
  const nested = entries.map(async (entry) => {
    if (entry.isFile)
      return [{ path: entry.fullPath.slice(1), file: await new Promise(entry.file.bind(entry)) }];
    const [reader, inside] = [entry.createReader(), []];
    // A browser lists a hundred at a time.
    for (let more; (more = await new Promise(reader.readEntries.bind(reader))).length; )
      inside.push(...more);
    return filesUnder(inside.filter(({ name }) => !name.startsWith(".")));
  });
  return (await Promise.all(nested)).flat();
}

/** A button that gives `use` the files of the folder that is chosen. */
export function folderButton(text, use) {
  const chooser = h("input", { type: "file", webkitdirectory: true, onchange });
  function onchange() {
    use([...chooser.files].map((file) => ({ path: file.webkitRelativePath, file })));
    chooser.value = "";
  }
  return h("button.small", { type: "button", onclick: () => chooser.click() }, text);
}
