//! The payout tables of well-known games.

/// Each name with its table, for one unit bet.
pub(super) const TABLES: [(&str, &str); 6] = [
    ("pass", "1:244,-1:251"),
    // Of 1,980 decisions, 440 are won and 220 lost on the first roll. A point of 4 or 10 is then
    // made 110 times in 330, 5 or 9 176 times in 440, and 6 or 8 250 times in 550. The odds behind
    // the line pay 2 to 1, 3 to 2 and 6 to 5.
    ("pass-2x", "1:440,-1:220,5:110,4:176,3.4:250,-3:784"),
    ("pass-345x", "1:440,-1:220,7:536,-4:220,-5:264,-6:300"),
    // Counts in 10⁸ rounds of basic strategy, from the simulation in Michael Shackleford's "Variance
    // in Blackjack" (wizardofodds.com/games/blackjack/appendix/4).
    // Six decks; the dealer stands on soft 17; double on any two cards and
    // after a split; split to four hands, aces too; late surrender; a natural pays 3 to 2.
    (
        "blackjack",
        "-8:19,-7:235,-6:1785,-5:8947,-4:48248,-3:207909,-2:4180923,-1:40171191,-0.5:4470705,\
         0:8483290,1:31697909,1.5:4529632,2:5844299,3:259645,4:76323,5:14491,6:3774,7:609,8:66",
    ),
    (
        "banker",
        "0.95:2292252566437888,-1:2230518282592256,0:475627426473216",
    ),
    (
        "jacks-9-6",
        "799:493512264,49:2178883296,24:47093167764,8:229475482596,5:219554786160,\
         3:223837565784,2:1484003070324,1:2576946164148,0:4277372890968,-1:10872274993896",
    ),
];
