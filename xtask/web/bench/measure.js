// Measures the built site: its size, the time to its first chart, and its speed against native.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { split } from "shlex";
import { gzipped, gzippedScripts, launch, nativeProgram, serve, siteFiles } from "../test/site.js";

const RUNS = 3;

/** Each takes long enough for its start not to count. */
const WORK = [
  "dice dist 100d100kh50",
  "dice simulate 4d6kh3 --trials 3e6 --seed 1",
  "ruin odds --start 1000 --goal 3000 --within 1e5 --payouts pass-345x",
  "ruin simulate --start 50 --goal 100 --trials 1e5 --seed 1",
  "pi-darts throw --darts 1e8 --seed 1",
  "nim-game solve --rules grundy 20000",
  "luhn file cards.txt --summary",
  "fibonacci term 1e7",
  "lychrel trace 196 --max-iterations 3000",
  "lychrel count --below 1e9",
];

/** The file that each program finds in its folder. */
const CARDS = { name: "cards.txt", line: "4111111111111111\n", lines: 5e6 };
const folder = mkdtempSync(join(tmpdir(), "heptad-"));
writeFileSync(join(folder, CARDS.name), CARDS.line.repeat(CARDS.lines));

const [site, browser] = await Promise.all([serve(), launch()]);
try {
  console.log(`Scripts, gzipped: ${kB(gzippedScripts())}`);
  console.log(`dice.wasm, gzipped: ${kB(gzipped(siteFiles(/dice-.*\.wasm$/)[0]))}`);
  console.log(`First dice chart, with an empty cache: ${await least(firstChart)} ms`);

  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(site.url);
  await page.evaluate(({ name, line, lines }) => {
    window.files = { [name]: new Blob([line.repeat(lines)]) };
  }, CARDS);
  const inspector = await browser.newBrowserCDPSession();
  const rows = {};
  for (const command of process.argv.length > 2 ? process.argv.slice(2) : WORK) {
    const args = [...split(command), "--json"];
    const native = await least(() => natively(args));
    const wasm = await least(() => inWorker(page, inspector, args));
    rows[command] = {
      "native, CPU ms": native,
      "wasm, CPU ms": wasm,
      ratio: +(wasm / native).toFixed(2),
    };
  }
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true });
  await Promise.all([browser.close(), site.close()]);
}

function kB(bytes) {
  return `${Math.round(bytes / 1000)} kB`;
}

async function least(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return Math.round(Math.min(...times));
}

async function firstChart() {
  const page = await browser.newPage({ serviceWorkers: "block" });
  await page.goto(`${site.url}#/dice`, { waitUntil: "commit" });
  const time = await page.waitForFunction(
    () => document.querySelector(".chart [role=img]") && performance.now(),
  );
  const milliseconds = await time.jsonValue();
  await page.close();
  return milliseconds;
}

/** The CPU time on one thread, which is all that WebAssembly has. */
function natively([name, ...args]) {
  const script = 'TIMEFORMAT="%3U %3S"; { time "$@" >/dev/null 2>&1; } 2>&1';
  const command = ["-c", script, "bash", nativeProgram(name), ...args, "--threads=1"];
  const times = execFileSync("bash", command, { encoding: "utf8", cwd: folder });
  const [user, system] = times.split(" ");
  return 1000 * (Number(user) + Number(system));
}

/** The CPU time of all the browser's processes, while the page's own worker does the job. */
async function inWorker(page, inspector, args) {
  const spent = async () => {
    const { processInfo } = await inspector.send("SystemInfo.getProcessInfo");
    return new Map(processInfo.map(({ id, cpuTime }) => [id, 1000 * cpuTime]));
  };
  const [script] = siteFiles(/assets.worker-.*\.js$/);
  const [file] = siteFiles(new RegExp(`${args[0]}-.*\\.wasm$`));
  const run = async ({ script, file, args }) => {
    window.runner ??= new Worker(script, { type: "module" });
    const { runner } = window;
    window[file] ??= await WebAssembly.compile(await (await fetch(file)).arrayBuffer());
    const files = args.some((word) => word in window.files) ? window.files : {};
    runner.postMessage({ program: window[file], job: { args, files } });
    const { data } = await new Promise((resolve) => runner.addEventListener("message", resolve));
    if (data.end !== 0) throw new Error(data.stderr);
  };
  const before = await spent();
  await page.evaluate(run, { script, file, args });
  return [...(await spent())].reduce((sum, [id, time]) => sum + time - (before.get(id) ?? 0), 0);
}
