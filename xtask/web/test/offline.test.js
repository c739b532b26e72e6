// The copy for use offline: when the host is gone, hangs or fails, and from one build to the next.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { serve } from "./host.js";
import { ROOT, SITE } from "./site.js";
import { browser, PATIENCE_MS, says, shows } from "./visit.js";

/** A new visitor of a host of their own, once the copy is saved. */
async function visitor(context) {
  const [host, profile] = await Promise.all([serve(SITE), browser.newContext()]);
  context.after(() => Promise.all([profile.close(), host.close()]));
  profile.setDefaultTimeout(PATIENCE_MS);
  const open = async (address = "") => {
    const page = await profile.newPage();
    await page.goto(host.url + address);
    return page;
  };
  const first = await open();
  await shows(first, "Ready to work offline", "footer");
  return { host, first, open };
}

const FAILURES = {
  "is gone": (request) => request.socket.destroy(),
  hangs: () => true,
  "hangs after its headers": (_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).write("<!doctype html>") || true,
  "answers 503": (_, response) => response.writeHead(503).end("Come back later"),
};

test("after one visit, every tool works without the host", async (context) => {
  const { host, open } = await visitor(context);
  for (const [how, intercept] of Object.entries(FAILURES)) {
    await context.test(`the host ${how}`, async () => {
      host.intercept = intercept;
      const page = await open("#/fibonacci?index=10");
      await says(page, /\b55\b/);
      await shows(page, "Ready to work offline", "footer");
      await page.close();
    });
  }
  host.intercept = FAILURES["is gone"];
  const page = await open();
  for (const link of await page.locator("nav a").all()) {
    await link.click();
    await shows(page, /\w/, ".verdict");
  }
});

function temporaryFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "heptad-"));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The site with other words on its home page, and other names for all its files. */
async function nextBuild(context) {
  const outDir = temporaryFolder(context);
  const reword = {
    name: "reword",
    enforce: "pre",
    transform: (code, path) =>
      path.endsWith("home.tsx") ? code.replace("Seven classic", "Seven newer") : undefined,
  };
  const output = { assetFileNames: "assets/[name]-[hash]-next[extname]" };
  await build({
    root: join(ROOT, "xtask/web"),
    logLevel: "silent",
    plugins: [reword],
    build: { outDir, rolldownOptions: { output } },
  });
  return outDir;
}

/** Looks for an update, and gives the state in which the new service worker ends. */
const update = (page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    }
    return worker.state;
  });

test("a new build takes the place of the old one", async (context) => {
  const [{ host, first, open }, next] = [await visitor(context), await nextBuild(context)];

  await context.test("but not while the host mixes the two", async () => {
    host.folder = temporaryFolder(context);
    cpSync(next, host.folder, { recursive: true });
    writeFileSync(join(host.folder, "index.html"), readFileSync(join(SITE, "index.html")));
    assert.equal(await update(first), "redundant");
    host.intercept = FAILURES["is gone"];
    await shows(await open(), "Seven classic", "h1");
  });

  await context.test("at once, and then also offline", async () => {
    Object.assign(host, { folder: next, intercept: undefined });
    const page = await open();
    await shows(page, "Seven newer", "h1");
    assert.equal(await update(page), "activated");
    host.intercept = FAILURES["is gone"];
    await shows(await open(), "Seven newer", "h1");
    await says(await open("#/fibonacci?index=10"), /\b55\b/);
  });

  await context.test("while a tab of the old one still finds its programs", async () => {
    await shows(first, "Seven classic", "h1");
    await first.getByRole("link", { name: "Lychrel" }).click();
    await says(first, "8813200023188");
  });
});
