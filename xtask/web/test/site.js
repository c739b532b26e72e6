// The built site, served on this machine, and a browser to visit it.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { split } from "shlex";
import { serve as serveFolder } from "./host.js";

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));

export const ROOT = fromHere("../../..");
export const SITE = join(ROOT, "target/web");
export const nativeProgram = (name) =>
  join(process.env.HEPTAD_BIN ?? join(ROOT, "target/release"), name);

/** The report of a native program, for a command line that a test writes out by itself. */
export function native(command, options = {}) {
  const [name, ...args] = split(command);
  const run = spawnSync(nativeProgram(name), ["--json", ...args], {
    encoding: "utf8",
    maxBuffer: Infinity,
    ...options,
  });
  if (![0, 1].includes(run.status)) throw new Error(`${command}: ${run.error ?? run.stderr}`);
  return JSON.parse(run.stdout);
}

/** The site's files whose names match, as paths from its top. */
export const siteFiles = (pattern) =>
  readdirSync(SITE, { recursive: true }).filter((name) => pattern.test(name));
export const gzipped = (name) => gzipSync(readFileSync(join(SITE, name))).length;
export const gzippedScripts = () =>
  siteFiles(/\.js$/).reduce((sum, name) => sum + gzipped(name), 0);

const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const serve = () => serveFolder(SITE);

/** The first of these programs that is installed. */
export function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export function launch() {
  const executablePath = process.env.HEPTAD_BROWSER ?? onPath(...BROWSERS);
  if (!executablePath) throw new Error("install Chromium, or set HEPTAD_BROWSER to its path");
  return chromium.launch({ executablePath, args: FLAGS, timeout: 0 });
}
