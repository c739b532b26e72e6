// What the browser tests share.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import axe from "axe-core";
import { launch, native, serve } from "./site.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Every wait is for a condition, so this bounds only a failure, however busy the machine. */
export const PATIENCE_MS = Number(process.env.HEPTAD_PATIENCE_MS ?? 180_000);

export const [site, browser] = await Promise.all([serve(), launch()]);
after(() => Promise.all([browser.close(), site.close()]));

/** A profile is slow to make, so the tests with the same options share one. */
const profiles = new Map();

async function newPage(options) {
  const key = JSON.stringify(options);
  if (!profiles.has(key)) {
    const defaults = { serviceWorkers: "block", reducedMotion: "reduce" };
    profiles.set(key, await browser.newContext({ ...defaults, ...options }));
  }
  return profiles.get(key).newPage();
}

/** A test that opens `address`. It fails if the page throws, or asks another site for anything. */
export function visit(name, address, body, { before, ...options } = {}) {
  test(name, async (context) => {
    const page = await newPage(options);
    context.after(() => page.close());
    page.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      if (message.text().includes("Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!request.url().startsWith(site.url)) faults.push(request.url());
    });
    await before?.(page);
    await go(page, address);
    await body(page);
    assert.deepEqual(faults, []);
  });
}

/** Opens an address, and waits for the frame that follows its change. */
export async function go(page, address) {
  await page.goto(site.url + address);
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** Until every answer has come, the page still holds the last one, and a test could act on that. */
const SETTLED = "body:not(:has([aria-busy=true]))";

export const settled = (page) => page.locator(SETTLED).waitFor();

/** Waits until the page has settled, and shows some text. */
export async function shows(page, text, where = "main") {
  try {
    await page.locator(SETTLED).locator(where).filter({ hasText: text }).first().waitFor();
  } catch {
    assert.fail(`no ${where} with ${text} in:\n${await page.locator("main").innerText()}`);
  }
}

export const says = (page, text) => shows(page, text, ".verdict");
export const warns = (page, text) => shows(page, text, "[role=alert]");
export const press = (page, name) => page.getByRole("button", { name }).first().click();
export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
export const field = (page, label) => page.getByLabel(label, { exact: true });

export const tab = (page, name) => page.locator(".tabs").getByRole("radio", { name }).check();

/** The value of the figure with this name. */
export async function figure(page, name) {
  await settled(page);
  const term = page.locator("dt").getByText(name, { exact: true });
  return page.locator(".figures > div", { has: term }).locator("dd").first().innerText();
}

/** Holds the answer's words to those of a native command line. Returns that command's report. */
export async function agrees(page, command, options) {
  const report = native(command, options);
  await settled(page);
  // The page puts a field's label in place of a flag, and gives each note a capital and a stop.
  const plain = (text) =>
    text
      .toLowerCase()
      .replace(/“.*?”|--[a-z-]+/g, "…")
      .replace(/[\s.]+$/, "")
      .replace(/\s+/g, " ");
  const [card] = await page.locator(".card.answer").all();
  const texts = (selector) => card.locator(`:scope > .stack > ${selector}`).allTextContents();
  assert.deepEqual(await page.getByRole("alert").allInnerTexts(), [], command);
  assert.equal(
    plain((await texts(":is(.verdict, .said)")).join(" ")),
    plain(report.summary),
    command,
  );
  assert.deepEqual((await texts(".notes > li")).map(plain), report.notes.map(plain), command);
  return report;
}

/** All that asks the question: the address, and each control with its value. */
export const question = (page) =>
  page.evaluate(() => [
    location.hash,
    ...[...document.querySelectorAll(".question :is(input[type=text], textarea, select)")].map(
      (control) => `${control.labels[0].textContent}: ${control.value}`,
    ),
  ]);

/** Opens every other tab, and holds this tab's question to what it was after each. */
export async function tourTabs(page, onEach = () => {}) {
  const radios = await page.locator(".tabs input").all();
  const states = await Promise.all(radios.map((radio) => radio.isChecked()));
  const home = radios[states.indexOf(true)];
  const before = await question(page);
  for (const radio of radios.filter((radio) => radio !== home)) {
    // An event, where a click would first wait for the page to hold still.
    await radio.dispatchEvent("click");
    const name = await radio.evaluate(({ labels }) => labels[0].textContent);
    await onEach(name);
    await home.dispatchEvent("click");
    assert.deepEqual(await question(page), before, `after “${name}”`);
  }
}

/** Drops files on the page, each given as its name and its text. */
export const drop = (page, ...files) =>
  page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, files);

/** The text of the file that a button saves. */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await file.path(), "utf8");
}

/** Holds the page as it stands to axe's rules in both themes, and to the width of the screen. */
export async function audit(page) {
  await settled(page);
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  for (const [colorScheme, options] of [
    ["dark", { runOnly: "color-contrast" }],
    ["light", {}],
  ]) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(async (options) => {
      await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
      return (await axe.run({ ...options, resultTypes: ["violations"], preload: false }))
        .violations;
    }, options);
    const found = violations.map(
      ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
    );
    assert.deepEqual(found, []);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `the page is ${width} pixels wide`);
}
