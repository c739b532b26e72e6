/** One of each kind of question. The cookbook has many more. */
export const EXAMPLES = {
  "Ability scores": { program: 'show "3d6": 3d6;\nshow "best 3 of 4": 4d6kh3' },
  "Advantage against each DC": {
    program: 'for dc in 5..20;\nshow "plain": d20 >= dc;\nshow "advantage": 2d20kh1 >= dc',
  },
  "Best play: reroll or keep?": { program: "let roll = d6;\nbest(roll, d6)" },
  "Best play: push your luck": {
    program: [
      "# A gem for each 4 to 6; three skulls lose all.",
      "def throw(gems, skulls) = let p = 3d6;",
      "  decide(gems + [p]cs>=4, skulls + [p]cs1);",
      "def decide(gems, skulls) =",
      "  if skulls >= 3 then 0",
      "  else if gems >= 40 then gems",
      "  else best(gems, throw(gems, skulls));",
      "throw(0, 0)",
    ].join("\n"),
  },
  "An AnyDice program": {
    program: [
      "\\ Damage doubles on a natural 20. \\",
      "function: attack ROLL:n {",
      "  if ROLL = 20 { result: 2d8 }",
      "  result: (ROLL >= 11) * d8",
      "}",
      'output [attack d20] named "plain"',
      'output [attack 1@2d20] named "advantage"',
    ].join("\n"),
  },
};
