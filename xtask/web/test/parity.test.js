// The programs answer as WebAssembly, through the page's own runner, as they do natively.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { split } from "shlex";
import { runnerImport } from "vite";
import { readSnapshot } from "../plugins/imports.js";
import { nativeProgram, ROOT } from "./site.js";

const SNAPSHOTS = join(ROOT, "tests/snapshots");
const FILES = join(ROOT, "crates/luhn/tests/data/files");
const PROGRAMS = join(ROOT, "xtask/web/programs");

const { run } = (await runnerImport(join(ROOT, "xtask/web/src/run/wasi.ts"))).module;
const programs = new Map(
  readdirSync(PROGRAMS).map((file) => [
    file.replace(".wasm", ""),
    new WebAssembly.Module(readFileSync(join(PROGRAMS, file))),
  ]),
);

/** Runs a command both ways, perhaps on one of luhn's test files, and returns the output that they share. */
async function sameOutput(command, format = "json", file = undefined) {
  const [name, ...rest] = split(command);
  const args = ["--format", format, ...rest];
  const options = { encoding: "utf8", maxBuffer: Infinity, cwd: FILES };
  const native = spawnSync(nativeProgram(name), args, options);
  assert.ifError(native.error);
  assert.ok([0, 1].includes(native.status), native.stderr);

  const files = file && { [file]: new Blob([readFileSync(join(FILES, file))]) };
  const { end, stdout, stderr } = await run(programs.get(name), { args: [name, ...args], files });
  assert.equal(end, native.status, stderr);
  assert.equal(await stdout.text(), native.stdout);
  return native.stdout;
}

const questions = readdirSync(SNAPSHOTS)
  .filter((file) => file.endsWith("-questions.snap"))
  .flatMap((file) => Object.keys(readSnapshot(readFileSync(join(SNAPSHOTS, file), "utf8"))));
const classics = [...programs.keys()].map((name) => `${name} classic`);

test("every program has questions", () => {
  const asked = new Set(questions.map((command) => split(command)[0]));
  assert.deepEqual(asked, new Set(programs.keys()));
  assert.equal(asked.size, 7);
});

for (const command of classics) test(command, () => sameOutput(command));

for (const command of questions) {
  test(command, async () => {
    await sameOutput(command);
    await sameOutput(command, "csv");
  });
}

/** Each has a step or a binary exponent that does not fit in 32 bits, and a closed form. */
const FAR = [
  // Any one win reaches the goal: 1 − 0.99^100.
  [
    "ruin odds --start 100 --goal 4294967396 --payouts '+4294967296:1%,-1:99%'",
    "win",
    /^0\.63396765872/,
  ],
  // (2/3)^(10^12)
  ["ruin odds --start 1e12 --p 0.6", "ruin", /^2\.08332928\d*e-176091259056$/],
  // (9^100 − 1) / (9^(10^9) − 1)
  ["ruin odds --start 100 --goal 1e9 --p 0.1", "win", /^9\.65886440\d*e-954242415$/],
  // Survival is close to 10·√(2/πn), by reflection.
  ["ruin odds --start 10 --within 3e9 --p 0.5", "ruin", /^0\.99985432/],
];

for (const [command, field, expected] of FAR) {
  test(command, async () => {
    const { scientific, decimal } = JSON.parse(await sameOutput(command))[field];
    assert.match(scientific ?? String(decimal), expected);
  });
}

/** Each has a number just past 2^32, which a cast to `usize` would make a small one. */
const WIDE = [
  "dice dist '3d{0,4294967296,8589934593}kh2'",
  "dice dist 4d6kh4294967298",
  "dice dist 'draw(2, deck{0:4294967296,1:3})'",
  "dice roll d4294967298 --times 5 --seed 1",
  "dice simulate 'd{0:4294967296,1:4294967296}' --trials 200 --seed 4294967297",
  "fibonacci term 4294967306 --leading 10 --trailing 10 --count-digits",
  "fibonacci term 4294967306 --signature 1,1,1 --initial 0,0,1 --mod 4294967311",
  "lychrel trace 4294967306",
  "nim-game solve 4294967297 5 --rules kayles",
  "nim-game solve 20 --rules subtract:1,4294967298",
  "pi-darts estimate --hits 3373259426 --darts 4294967297",
  "ruin odds --start 4294967306 --payouts '+1:99%,-4294967296:1%'",
  "ruin odds --start 10 --goal 4294967316 --payouts '+5:50%,-3:50%'",
  "ruin session --within 10 --payouts '+4294967298:1%,+1:9%,-7:90%'",
];

/** The snapshots' questions are too small for these fast paths. */
const LARGE = ["dice dist 300d6 --approximate", "dice dist 60d20 --exact", "fibonacci term 3e6"];

for (const command of [...WIDE, ...LARGE]) test(command, () => sameOutput(command));

/** An error's JSON is the same too, with its flag, span and hints. */
const REFUSED = [
  "ruin odds --streak 4294967298 --within 100 --p 0.4",
  "ruin odds --start 100 --goal 40",
  "nim-game solve 100,162 --rules wythoff",
  "dice dist '2 × 4d6r1'",
];

for (const command of REFUSED) {
  test(command, async () => {
    const [name, ...args] = split(`${command} --error-format json`);
    const native = spawnSync(nativeProgram(name), args, { encoding: "utf8" });
    const { end, stderr } = await run(programs.get(name), { args: [name, ...args] });
    assert.deepEqual([end, native.status], [2, 2]);
    assert.deepEqual(JSON.parse(stderr), JSON.parse(native.stderr));
  });
}

for (const file of ["cards.ods", "cards.xls", "cards.xlsb", "cover.xlsx", "half_bad.csv"]) {
  test(`luhn file ${file}`, () => sameOutput(`luhn file ${file}`, "json", file));
}
