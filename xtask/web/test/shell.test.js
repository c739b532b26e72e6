// What holds in every view: the address, the worker, the keyboard and failures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzippedScripts } from "./site.js";
import { agrees, download, field, go, press, says, settled, shows, visit, warns } from "./visit.js";

const ENDLESS = "1e14";

test("the scripts stay under 300 kB gzipped", () => {
  assert.ok(gzippedScripts() > 0 && gzippedScripts() < 300e3, `${gzippedScripts()} bytes`);
});

visit("Back and a link restore whole questions", "#/fibonacci?index=10", async (page) => {
  await says(page, /\b55\b/);
  await field(page, "Index").selectText();
  await page.keyboard.type("2");
  await says(page, "F(2)");
  // However long one thinks, what is typed into one box is one step.
  await page.waitForTimeout(1500);
  await page.keyboard.type("0");
  await says(page, /6,?765/);
  await field(page, "Modulus").fill("1000");
  await page.reload();
  await says(page, /\b765\b/);
  await page.goBack();
  await says(page, /6,?765/);
  await page.goBack();
  await says(page, /\b55\b/);
  assert.equal(await field(page, "Index").inputValue(), "10");
});

visit("a box is not corrected, and a blank one is asked for", "#/fibonacci", async (page) => {
  assert.equal(await field(page, "Index").getAttribute("autocorrect"), "off");
  await field(page, "Index").fill("");
  await warns(page, "Fill in “Index”.");
});

visit(
  "the focus does not fall when its button goes",
  "#/fibonacci?ask=first&digits=3",
  async (page) => {
    await settled(page);
    await page.getByRole("button", { name: "See its digits" }).press("Enter");
    await says(page, /\b144\b/);
    assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Answer");
  },
);

visit(
  "the keyboard reaches every control of a view, and shows where it is",
  "#/ruin",
  async (page) => {
    await settled(page);
    await page.getByRole("radio", { checked: true }).focus();
    await page.keyboard.press("ArrowRight");
    await says(page, "A bankroll of");
    const reached = [];
    while (reached.at(-1) !== "A season at half Kelly" && reached.length < 60) {
      await page.keyboard.press("Tab");
      const [name, outline] = await page.evaluate(() => {
        const focused = document.activeElement;
        return [
          (focused.labels?.[0] ?? focused).textContent,
          getComputedStyle(focused).outlineStyle,
        ];
      });
      assert.notEqual(outline, "none", name);
      reached.push(name);
    }
    for (const name of [
      "Game",
      "What a bet pays",
      "Risk that you accept",
      "Staking",
      "SVG",
      "CSV",
    ]) {
      assert.ok(reached.includes(name), `${name} is not among ${reached}`);
    }
    await page.keyboard.press("Enter");
    await says(page, "500 bets");
  },
);

visit("a double click makes one download", "#/fibonacci?ask=list&count=8", async (page) => {
  await settled(page);
  const names = [];
  page.on("download", (file) => names.push(file.suggestedFilename()));
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "CSV" }).dblclick();
  await saved;
  assert.match(await download(page, "CSV"), /\b13$/m);
  assert.deepEqual(names, ["fibonacci-list.csv", "fibonacci-list.csv"]);
});

visit("a link that makes no sense still shows a page", "#/nowhere?%", async (page) => {
  await shows(page, "Seven classic problems", "h1");
  await go(page, "#/fibonacci?ask=constructor&index=10&later=1");
  await says(page, /\b55\b/);
});

visit("long work can be stopped, or overtaken", `#/pi?darts=${ENDLESS}`, async (page) => {
  await press(page, "Stop");
  await warns(page, "Stopped");
  await press(page, "Try again");
  await page.getByText("Working…").waitFor();
  await field(page, "Darts").fill("500");
  await says(page, "500 random darts");
});

visit("a huge answer keeps its words", "#/fibonacci?ask=list&count=20000", async (page) => {
  await shows(page, "too large for the page");
  await says(page, "20,000");
  await agrees(page, "fibonacci list --count 20000");
});

const fetched = [];
visit(
  "a view loads only its own program",
  "",
  async (page) => {
    await page.getByRole("link", { name: "Lychrel" }).click();
    await says(page, "24 steps");
    assert.deepEqual(fetched, ["lychrel"]);
  },
  {
    before: (page) =>
      page.on("request", (request) =>
        fetched.push(...(request.url().match(/(?<=assets\/)[a-z]+(?=.*\.wasm)/) ?? [])),
      ),
  },
);

visit(
  "a program that fails to load can be tried again",
  "#/lychrel",
  async (page) => {
    await warns(page, "could not be loaded");
    await press(page, "Try again");
    await says(page, "24 steps");
  },
  { before: (page) => page.route("**/*.wasm", (route) => route.abort(), { times: 1 }) },
);

/** `(module (memory (export "memory") 1) (func (export "_start") unreachable))` */
const TRAP = Buffer.from(
  "0061736d0100000001040160000003020100050301000107130206" +
    "6d656d6f72790200065f737461727400000a05010300000b",
  "hex",
);

visit(
  "a trap gives a message, and the page carries on",
  "#/lychrel",
  async (page) => {
    await warns(page, "stopped unexpectedly");
    await go(page, "#/fibonacci?index=10");
    await says(page, /\b55\b/);
  },
  { before: (page) => page.route("**/lychrel-*.wasm", (route) => route.fulfill({ body: TRAP })) },
);
