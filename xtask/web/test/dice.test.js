import assert from "node:assert/strict";
import { quote } from "shlex";
import {
  agrees,
  audit,
  choose,
  download,
  drop,
  field,
  figure,
  go,
  PHONE,
  press,
  says,
  settled,
  shows,
  tourTabs,
  visit,
  warns,
} from "./visit.js";

const link = (program, more = {}) => `#/dice?${new URLSearchParams({ program, ...more })}`;
const editor = (page) => field(page, "Your roll");

visit("dice answers as one types, with running chances and downloads", "#/dice", async (page) => {
  await shows(page, "12.24");
  await audit(page);
  await editor(page).fill("2d6");
  await says(page, "averages 7.");
  await shows(page, /7\s*16.67%\s*58.33%\s*58.33%\s*6\/36/, "tr");
  await choose(page, "At least");
  await shows(page, "at least each result", "figcaption");
  await shows(page, "dice dist 2d6", ".command");
  assert.match(await download(page, "CSV"), /^2d6,7,6,/m);
  const svg = await download(page, /^SVG/);
  assert.match(svg, /^<svg xmlns=.*at least each result/);
  assert.doesNotMatch(svg, /var\(--/);
});

visit(
  "an error is marked in place, and its hint applies on a click",
  link("2 × 4d6r1"),
  async (page) => {
    await warns(page, "rerolls once in Foundry");
    assert.equal(await page.locator(".editor mark").textContent(), "r");
    await audit(page);
    await press(page, /reroll forever/);
    await says(page, "averages 32.");

    await editor(page).fill('# Ones\nshow "plain": d6;\nshow "kind": d6r1');
    await press(page, /reroll forever/);
    await shows(page, /kind\s*4/, "tr");
    assert.equal(await editor(page).inputValue(), '# Ones\nshow "plain": d6;\nshow "kind": d6rr1');
  },
  PHONE,
);

visit("rolls on lines of their own are compared", link("3d6\n2d8"), async (page) => {
  await shows(page, /3d6\s*10.5/, "tr");
  await shows(page, /2d8\s*9/, "tr");
  await go(page, link('show "a": d2; show "a": d4'));
  await shows(page, /a\s*1.5/, "tr");
  await shows(page, /a \(2\)\s*2.5/, "tr");
  await go(page, link('for n in 1..2; show "a": n * d2; show "a": n * d4'));
  assert.match(await download(page, "This table"), /^a,2,3\n(.*\n)*a \(2\),2,5$/m);
});

visit("charts and tables are true between their points", link("10*d2\nd4"), async (page) => {
  const points = async () => (await download(page, /^Data/)).split("\n");
  await choose(page, "At least");
  // 10*d2 is never 3, and always at least 3.
  await shows(page, /^3\s*100%\s*50.00%/, "tr");
  await shows(page, /^20\s*50.00%\s*0%/, "tr");
  assert.ok((await points()).includes("10*d2,3,1"));
  await go(page, link("50*d2\nd100"));
  await settled(page);
  assert.ok((await points()).includes("50*d2,51,0"));
  await choose(page, "Simulate");
  await choose(page, "At least");
  await shows(page, /^1\s*100%\s*100%/, "tr");
});

visit("an AnyDice program is pasted or opened, and coloured", "#/dice", async (page) => {
  await editor(page).fill("output [highest 1 of (2d20)] \\ advantage \\");
  await says(page, "averages 13.825");
  assert.equal(await page.locator(".editor .keyword").textContent(), "output");
  assert.equal(await page.locator(".editor .comment").textContent(), "\\ advantage \\");
  await audit(page);
  await drop(page, ["saved.txt", "\ufeffX: d6\r\noutput X + X\r\n"]);
  await says(page, "averages 7");
  assert.equal(await editor(page).inputValue(), "X: d6\noutput X + X\n");
  await editor(page).fill("output d{}");
  await says(page, "no outcomes");
});

const EXAMPLES = {
  "Ability scores": /best 3 of 4\s*12.245/,
  "Advantage against each DC": /15\s*30.00%\s*51.00%/,
  // A 4 beats the 3.5 of a new die.
  "Best play: reroll or keep?": /roll 4 to 6\s*roll/,
  "Best play: push your luck": /skulls 2\s*gems/,
  // (261 × 4.5 + 39 × 9) / 400
  "An AnyDice program": /advantage\s*3.813[78]/,
};

visit("every example is answered as the program answers it", "#/dice", async (page) => {
  const chips = await page.locator(".examples .chip").allTextContents();
  assert.deepEqual(chips, Object.keys(EXAMPLES));
  for (const [name, row] of Object.entries(EXAMPLES)) {
    await press(page, name);
    await shows(page, row, "tr");
    await agrees(page, `dice dist ${quote(await editor(page).inputValue())}`);
    await tourTabs(page);
  }
});

visit(
  "best play over two values is a map",
  "#/dice",
  async (page) => {
    await press(page, "Best play: push your luck");
    await shows(page, "What to take at", "figcaption");
    await shows(page, "throw(gems, skulls)", ".legend");
    await audit(page);
    assert.match(await download(page, "Every decision"), /throw\(gems, skulls\)/);
  },
  PHONE,
);

visit("notes follow a roll to every tab", link("d10!>=2", { "explode-depth": 3 }), async (page) => {
  await agrees(page, "dice dist 'd10!>=2' --explode-depth 3");
  await choose(page, "Versus");
  const contest = await agrees(page, "dice versus 'd10!>=2' 6d6 --explode-depth 3");
  assert.ok(contest.notes.length > 0);
  await shows(page, "Read as", ".readings");
  await go(page, link("d10!>=2", { "explode-depth": 3, ask: "simulate", seed: 5 }));
  const run = await agrees(page, "dice simulate 'd10!>=2' --explode-depth 3 --seed 5");
  assert.ok(run.notes.length > 0);
});

visit(
  "a roll too large for fractions is a click from floats",
  link("300000d6cs>5"),
  async (page) => {
    await press(page, /in floats/);
    await says(page, "averages 50,000");
    await agrees(page, "dice dist '300000d6cs>5' --approximate");
    await go(page, link("300000d6cs>5"));
    await press(page, /To estimate/);
    // Three billion dice would take long, so only the question is checked.
    await page.locator(".command", { hasText: /dice simulate .*--trials 10000/ }).waitFor();
  },
);

visit("one roll is set against another", "#/dice", async (page) => {
  await editor(page).fill("9d4");
  await choose(page, "Versus");
  assert.equal(await figure(page, "Win"), "57.31%");
  await field(page, "One side").fill("d4");
  await field(page, "The other side").fill("d4r1");
  await press(page, /reroll forever/);
  // Of the 12 pairs, the first is higher in 3.
  assert.equal(await figure(page, "Win"), "25%");
  await audit(page);
});

visit(
  "a sweep is a chart and a grid",
  link('for dc in 10,15; show "plain": d20 >= dc; show "advantage": 2d20kh1 >= dc'),
  async (page) => {
    await shows(page, /15\s*30.00%\s*51.00%/, "tr");
    await shows(page, "Chance against dc", "figcaption");
    await audit(page);
  },
  PHONE,
);

visit("symbols, and results without end", link('2d{"hit":2, "hit"+"surge", 0:3}'), async (page) => {
  await shows(page, /Mean surge\s*0.33333\s*1\/3/);
  await agrees(page, `dice dist '2d{"hit":2, "hit"+"surge", 0:3}'`);
  await go(page, link('2d{"constructor", 0}'));
  await shows(page, /^0\s*25.00%/, "tr");
  await go(page, link("def tries() = if d4 == 4 then 1 else 1 + tries(); tries()"));
  await says(page, "averages 4.");
  await shows(page, "1 and up");
});

visit("a roll is repeated by its link", link("20d100kh3"), async (page) => {
  const faces = async () => {
    await shows(page, /\d/, ".faces");
    return page.locator(".faces").innerText();
  };
  await choose(page, "Roll");
  const first = await faces();
  assert.equal(await page.locator(".faces .dropped").count(), 17);
  await audit(page);
  await page.reload();
  assert.equal(await faces(), first);
  await press(page, "Roll again");
  assert.notEqual(await faces(), first);
  await choose(page, "Simulate");
  await says(page, "100,000");
});

visit("every recipe of the cookbook is answered", "#/dice", async (page) => {
  await shows(page, "12.24");
  const recipes = await page.locator(".reference button").all();
  assert.ok(recipes.length >= 5);
  for (const recipe of recipes) {
    await recipe.dispatchEvent("click");
    await settled(page);
    assert.deepEqual(await page.getByRole("alert").allInnerTexts(), [], await recipe.textContent());
  }
  await choose(page, "Notation");
  await shows(page, "4dF", ".reference dt");
});

visit(
  "text from a link stays text",
  link('show "<img src=x>": d4; show "</svg>&": d6'),
  async (page) => {
    await shows(page, "<img src=x>", ".legend");
    assert.equal(await page.locator("main img").count(), 0);
    assert.match(await download(page, /^SVG/), /&lt;\/svg&gt;&amp;/);
    await go(page, link("--help"));
    await warns(page, "help");
  },
);
