import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import {
  agrees,
  audit,
  download,
  drop,
  field,
  figure,
  go,
  PHONE,
  press,
  question,
  says,
  settled,
  shows,
  tab,
  tourTabs,
  visit,
  warns,
} from "./visit.js";

const folder = mkdtempSync(join(tmpdir(), "heptad-"));
after(() => rmSync(folder, { recursive: true }));

const EVENING = { start: "--start 200", goal: "--goal 300", rest: "--bet 10 --within 200" };

/** Each game of the menu: its bet as flags, its edge by hand, and the player's amounts. */
const GAMES = {
  "Roulette, red or black": ["--p 18/37", "−2.703%"],
  "American roulette, red or black": ["--p 18/38", "−5.263%"],
  "Roulette, one number": ["--p 1/37 --odds 35/1", "−2.703%"],
  // −7/495
  "Craps, pass line": ["--payouts pass", "−1.414%"],
  "Craps, pass with 3-4-5 odds": ["--payouts pass-345x", "−1.414%"],
  "Baccarat, banker": ["--payouts banker", "−1.058%"],
  "Video poker, 9/6 Jacks or Better": ["--payouts jacks-9-6", "−0.4561%"],
  "Blackjack at a 0.5% house edge": ["--rate=-0.005 --sd 1.15", "−0.05"],
  "Six-deck blackjack, hand by hand": ["--payouts blackjack", "−0.2773%"],
  "Poker, winning 4 big blinds per 100": [
    "--rate 4 --sd 90 --per 100",
    "+0.04",
    { start: "--start 5000", goal: "", rest: "" },
  ],
  // 0.55 × 10/11 − 0.45
  "Sports at −110, right 55% of the time": ["--p 55% --odds=-110", "+5%"],
  "A fair coin": ["--p 1/2", "0%"],
};

/** What each tab asks about a game that was chosen on the first one. */
function questionsAbout(bet, { start, goal, rest }) {
  const limit = (bets) => (rest ? rest : `--within ${bets}`);
  return {
    "How much do I need?": `bankroll ${bet} ${rest} --risk 5% --chart`,
    "What bet can I afford?": `find bet ${bet} ${start} ${goal} ${rest.replace("--bet 10", "")} --risk 5%`,
    "What bet grows fastest?": `kelly ${bet} ${start}`,
    "How will a session end?": `session ${bet} ${start} ${goal} ${limit(100)}`,
    "Sample paths": `simulate ${bet} ${start} ${goal} ${limit(1000)} --trials 1e4 --seed 1 --chart`,
  };
}

visit("every game of the menu, on every tab and back", "#/ruin", async (page) => {
  const menu = await field(page, "Game").locator("option").allTextContents();
  assert.deepEqual(menu, [...Object.keys(GAMES), "My own results, from a file", "My own game"]);
  for (const [label, [bet, edge, amounts = EVENING]] of Object.entries(GAMES)) {
    await field(page, "Game").selectOption({ label });
    await agrees(page, `ruin odds ${bet} ${Object.values(amounts).join(" ")} --chart`);
    assert.equal(await figure(page, "Edge"), edge, label);
    const commands = questionsAbout(bet, amounts);
    await tourTabs(page, (name) => commands[name] && agrees(page, `ruin ${commands[name]}`));
  }
});

const TRADES = "240\n-120\n-80\n360\n-200\n40\n160\n-280\n120\n-40\n";

const EXAMPLES = {
  "Does a martingale help?":
    "odds --p 18/37 --start 200 --bet 10 --goal 300 --within 200 --strategy martingale --max-bet 100 --chart",
  "A poker bankroll": "bankroll --rate 4 --sd 90 --per 100 --risk 5% --chart",
  "A bet that lasts the night": "find bet --p 18/37 --start 1000 --within 300 --risk 5%",
  "An hour of craps": "session --payouts pass --bet 10 --within 30",
  "My worst losing streak":
    "bankroll --of streak --p 55% --odds=-110 --within 1000 --risk 50% --chart",
  "Am I a winning bettor?": "luck --record 119-83 --odds=-110",
  "A trader’s exported file":
    "odds --results example-trades.csv --column 'Net P&L' --start 2000 --within 100 --chart",
  "A trader’s drawdown limit":
    "odds --p 40% --odds 2/1 --start 50000 --goal 53000 --bet 250 --drawdown 2000 --chart",
  "A challenge’s daily loss limit":
    "odds --p 48% --odds 8/5 --start 1e5 --goal 110000 --floor 90000 --bet 2000 --per-day 4 --daily-loss 5000 --chart",
  "The Kelly bet": "kelly --p 55% --odds=-110 --start 1000",
  "A season at half Kelly":
    "simulate --p 55% --odds=-110 --start 1000 --within 500 --fraction kelly/2 --trials 1e4 --seed 1 --chart",
};

visit("every example, and from it every tab and back", "#/ruin", async (page) => {
  const rows = TRADES.trim()
    .split("\n")
    .map((gain, index) => `${index},ABC,1,${gain}\n`);
  writeFileSync(
    join(folder, "example-trades.csv"),
    `Ticket,Symbol,Quantity,Net P&L\n${rows.join("")}`,
  );
  assert.deepEqual(await page.locator(".examples button").allTextContents(), Object.keys(EXAMPLES));
  for (const [name, command] of Object.entries(EXAMPLES)) {
    await press(page, name);
    await agrees(page, `ruin ${command}`, { cwd: folder });
    await tourTabs(page);
  }
});

visit(
  "the answers are those known by other means",
  "#/ruin?p=1/2&start=10&goal=40",
  async (page) => {
    // A fair game reaches 40 from 10 one time in four.
    assert.equal(await figure(page, "Ruin"), "75%");
    await says(page, /25(\.00)?%.*75(\.00)?%/);
    await shows(page, "Risk against bankroll", "figcaption");
    assert.match(await download(page, "CSV"), /3\/4/);
    assert.match(
      await download(page, "Data of Risk"),
      /^Series,Bankroll,Chance\n.*^Ruin,20,0.5$/ms,
    );
    await audit(page);
    await tab(page, "Sample paths");
    await shows(page, /Ruin.* to .*75%/, "tr");
    await audit(page);

    // (45/55)^n falls below 5% at n = 15.
    await go(page, "#/ruin?ask=bankroll&p=55%25&risk=5%25");
    assert.equal(await figure(page, "Bankroll"), "15");
    await tab(page, "What bet grows fastest?");
    assert.equal(await figure(page, "Kelly fraction"), "10%");
    await press(page, "At half Kelly");
    await agrees(
      page,
      "ruin simulate --p 55% --start 1000 --within 500 --fraction kelly/2 --trials 1e4 --seed 1 --chart",
    );

    // From 1, endless play is ruined with the chance q/p.
    await go(page, "#/ruin?ask=find&sought=edge&risk=50%25&start=1");
    assert.equal(await figure(page, "Least chance"), "66.67%");
    // Of the 1,024 ways to toss 10 coins, 56 have 8 heads or more.
    await go(page, "#/ruin?ask=luck&record=8-2");
    assert.equal(await figure(page, "By luck alone"), "5.469%");
    await audit(page);
    await go(page, "#/ruin?ask=session&p=1/2&within=2");
    assert.equal(await figure(page, "Ahead"), "25%");
    // A daily limit of 2 is passed only by losing both of the day's bets.
    await go(page, "#/ruin?p=1/2&start=100&within=4&per-day=2&daily-loss=2");
    assert.equal(await figure(page, "Ruin"), "43.75%");
    // (2/3)^(10^12)
    await go(page, "#/ruin?p=0.6&start=1e12");
    assert.equal(await figure(page, "Ruin"), "2.083e-176091259054%");

    await tab(page, "The forum’s claims");
    await agrees(page, "ruin classic");
    await shows(page, "false", ".claims li");
    await audit(page);
  },
);

visit(
  "a game sets the whole form, on any tab",
  "#/ruin?start=50&streak=3&strategy=paroli&goal=90",
  async (page) => {
    await field(page, "Game").selectOption("Blackjack at a 0.5% house edge");
    assert.match(await figure(page, "Ruin"), /^2[12]\.\d+%$/);
    await tab(page, "How much do I need?");
    await field(page, "Game").selectOption("Poker, winning 4 big blinds per 100");
    // 90² / (2 × 4) × ln 20 = 3,033.2
    assert.equal(await figure(page, "Bankroll"), "3,034");
    await tab(page, "Will I go broke?");
    await agrees(page, "ruin odds --rate 4 --sd 90 --per 100 --start 5000 --chart");
  },
);

visit(
  "what the page fills in ends with its cause, also after a reload",
  "#/ruin?start=9&goal=20",
  async (page) => {
    const before = await question(page);
    await tab(page, "How will a session end?");
    assert.equal(await field(page, "Bets to play").inputValue(), "100");
    await field(page, "Bets to play").fill("7");
    await page.reload();
    await agrees(page, "ruin session --start 9 --goal 20 --within 7");
    await tab(page, "Will I go broke?");
    assert.deepEqual(await question(page), before);

    // A field that is hidden is in neither the question nor the link.
    await tab(page, "What bet grows fastest?");
    assert.equal(new URL(page.url()).hash, "#/ruin?ask=kelly&start=9");
  },
);

visit(
  "a saved link keeps its meaning",
  "#/ruin?kind=rate&rate=-0.005&sd=1.15&start=200&bet=10&within=200&p=1/9",
  async (page) => {
    await agrees(
      page,
      "ruin odds --rate=-0.005 --sd 1.15 --start 200 --bet 10 --within 200 --chart",
    );
    await go(page, "#/ruin?ask=bankroll&of=streak&p=40%25&risk=50%25&within=500&streak=2");
    await agrees(page, "ruin bankroll --of streak --p 40% --risk 50% --within 500 --chart");
  },
);

visit("an export is played as it is, by the column that one picks", "#/ruin", async (page) => {
  const text = "Lots;Result\n5;1\n5;1\n7;1\n5;-1\n";
  writeFileSync(join(folder, "my nights.csv"), text);
  await drop(page, ["my nights.csv", text]);
  await warns(page, "Result");
  await audit(page);
  await page.locator(".hint", { hasText: "Column: Result" }).click();
  const file = "--results 'my nights.csv' --column Result";
  // The roulette player's bet of 10 is not among the flags.
  await agrees(page, `ruin odds ${file} --start 200 --goal 300 --within 200 --chart`, {
    cwd: folder,
  });
  assert.equal(await figure(page, "Edge"), "+0.5");
  await tab(page, "What bet grows fastest?");
  await says(page, "100 times");
  await tab(page, "Skill or luck?");
  await agrees(page, `ruin luck ${file}`, { cwd: folder });
  assert.doesNotMatch(
    await page.evaluate(() => location + JSON.stringify(history.state)),
    /nights|Result/,
  );

  await page.goBack();
  await says(page, "100 times");
  await page.reload();
  await says(page, "Choose a file");
  await page.goBack();
  await says(page, "Choose a file");
});

visit(
  "an error names the field, and its hint can be followed and undone",
  "#/ruin?p=1/2&start=lots&goal=40",
  async (page) => {
    await warns(page, "“Bankroll”");
    await audit(page);
    await field(page, "Bankroll").fill("100");
    await settled(page);
    await page.locator(".hint", { hasText: "Quit on reaching: 140" }).click();
    assert.equal(await figure(page, "Reaching the goal"), "71.43%");
    await page.keyboard.press("Control+z");
    assert.equal(await field(page, "Quit on reaching").inputValue(), "40");
  },
  PHONE,
);

visit(
  "a tapped example brings its answer into sight",
  "#/ruin",
  async (page) => {
    await settled(page);
    await page.getByRole("button", { name: "An hour of craps" }).tap();
    await says(page, "30 bets");
    await page.waitForFunction(() => {
      const { top, bottom } = document.querySelector(".verdict").getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight;
    });
  },
  PHONE,
);

visit(
  "a session's losses take their share of the chart",
  "#/ruin?ask=session&kind=odds&p=55%25&odds=-110&start=1000&within=500&strategy=fraction&fraction=kelly",
  async (page) => {
    await shows(page, "How the session ends", "figcaption");
    const bars = await page.locator(".chart rect").evaluateAll((bars) =>
      bars.map((bar) => {
        const { width, height } = bar.getBBox();
        return {
          area: width * height,
          isBehind: bar.closest("[fill]").getAttribute("fill").includes("series"),
        };
      }),
    );
    const area = (bars) => bars.reduce((sum, { area }) => sum + area, 0);
    // It takes 269 wins of 500 to be ahead, and the binomial law leaves 27.9% below that.
    const behind = area(bars.filter(({ isBehind }) => isBehind)) / area(bars);
    assert.ok(Math.abs(behind - 0.279) < 0.01, `${behind} of the ink`);
  },
);
