// The home page, and the views of fibonacci, lychrel and pi.

import assert from "node:assert/strict";
import {
  agrees,
  audit,
  field,
  figure,
  go,
  PHONE,
  press,
  says,
  settled,
  shows,
  tab,
  tourTabs,
  visit,
} from "./visit.js";

visit(
  "home shows the seven classics, and each leads to its problem",
  "",
  async (page) => {
    for (const answer of ["57.31%", "F(4782)", "249"]) await shows(page, answer, ".solution");
    assert.equal(await page.locator(".classics li").count(), 7);
    await audit(page);
    await page.locator(".classics li", { hasText: "A forum says" }).getByRole("link").click();
    await agrees(page, "ruin classic");
  },
  PHONE,
);

/** Holds each example of a view to its command line, and then goes to every tab and back. */
async function tryExamples(page, program, examples) {
  assert.deepEqual(await page.locator(".examples button").allTextContents(), Object.keys(examples));
  for (const [name, command] of Object.entries(examples)) {
    await press(page, name);
    await agrees(page, `${program} ${command}`);
    await tourTabs(page, async (other) => {
      await settled(page);
      assert.deepEqual(await page.getByRole("alert").allInnerTexts(), [], `${name}, ${other}`);
    });
  }
}

/** Holds each tab to its command line, as it is first opened. */
async function tryTabs(page, program, [first, tabs]) {
  await agrees(page, `${program} ${first}`);
  await tourTabs(page, (name) => agrees(page, `${program} ${tabs[name]}`));
}

visit("fibonacci's tabs and examples", "#/fibonacci", async (page) => {
  await tryTabs(page, "fibonacci", [
    "term 1000",
    {
      "A list of terms": "list --count 20",
      "Guess the rule": "guess 0 1 1 4 9 25 64 169 441",
      "First with n digits": "first --digits 1000",
      "Is it a term?": "index 100",
      Period: "pisano 10",
    },
  ]);
  await tryExamples(page, "fibonacci", {
    "The millionth": "term 1e6",
    "The googolth": "term 1e100 --leading 40 --trailing 40 --count-digits",
    "A contest’s remainder": "term 1e18 --mod 1000000007",
    Tribonacci: "list --count 20 --signature 1,1,1 --initial 0,0,1",
    "Last digits repeat": "list --count 120 --mod 10",
    "Tilings of a 3 × 2n floor": "guess 1 3 11 41 153 571 2131",
  });
});

visit(
  "fibonacci gives known terms, and continues a guess",
  "#/fibonacci?index=100",
  async (page) => {
    await shows(page, /354,?224,?848,?179,?261,?915,?075/);
    await press(page, "The googolth");
    await shows(page, /^62449911.*60546875$/, "pre");
    // The Pell numbers.
    await go(page, "#/fibonacci?ask=guess&terms=0,1,2,5,12,29,70");
    await press(page, "Continue the sequence");
    await shows(page, /^7\s*169$/, "tr");
    await audit(page);
    await go(page, "#/fibonacci?ask=guess&terms=0,1,1,2,3,5,1,6,0,6&mod=7");
    await says(page, /mod(ulo)? 7/i);
    await go(page, "#/fibonacci?ask=list&from=1,000&count=2&mod=1000");
    await shows(page, /^1,001\s*501$/, "tr");
    await go(page, "#/fibonacci?ask=index&value=100");
    // 89 + 8 + 3
    await shows(page, "F(11) + F(6) + F(4)");
    await tab(page, "Period");
    await says(page, /\b60\b/);
    await audit(page);
  },
);

visit("lychrel's tabs and examples", "#/lychrel", async (page) => {
  await tryTabs(page, "lychrel", [
    "trace 89",
    { "Many numbers": "count --below 1e5", "The slowest": "records --below 1e5" },
  ]);
  await tryExamples(page, "lychrel", {
    "349 is quick": "trace 349",
    "196 is open": "trace 196",
    "293 steps": "trace 1000206827388999999095750",
    "A proof in base 2": "trace 10110 --base 2",
  });
});

visit(
  "lychrel shows a path, a proof and the delays",
  "#/lychrel",
  async (page) => {
    await says(page, /8813200023188/);
    await audit(page);
    await press(page, "A proof in base 2");
    await says(page, /base 2/);
    await shows(page, "The shape that repeats", "caption");
    await go(page, "#/lychrel?ask=count&below=10000");
    await says(page, /\b249\b/);
    await tab(page, "The slowest");
    await press(page, "89");
    await says(page, /\b24\b/);
  },
  PHONE,
);

visit("pi's tabs", "#/pi", (page) =>
  tryTabs(page, "pi-darts", [
    "throw --darts 1e5 --seed 1 --list 2048",
    {
      "Compare the methods": "compare --darts 1e5 --seed 1",
      "A whole class": "throw --darts 100 --repeat 1000 --seed 1",
      "My own throws": "estimate --darts 200 --hits 152",
    },
  ]),
);

visit("pi's darts land while the estimate settles", "#/pi", async (page) => {
  await says(page, /3\.1[345]/);
  await shows(page, "The first 2,048 darts");
  await audit(page);
  await field(page, "Darts thrown").fill("40");
  await shows(page, "The first 100 darts");
  await press(page, "Play");
  await shows(page, "The first 2,048 darts");

  await go(page, "#/pi?ask=compare&darts=200");
  await shows(page, "Sobol", "figcaption");
  await settled(page);
  const boards = await page.locator(".side-by-side .chart").all();
  const drawn = await Promise.all(boards.map((one) => one.locator("circle").count()));
  // Stratified darts come in whole square patterns: 22 of 9.
  assert.deepEqual(drawn, [200, 198, 200]);

  await go(page, "#/pi?ask=estimate&thrown=200&hits=150");
  assert.equal(await figure(page, "Estimate"), "3");
});
