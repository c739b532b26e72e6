//! What Roll20, Foundry, Avrae and rpg-dice-roller write, and what that is here.
//!
//! [`pattern`](super::pattern) explains the holes. In each table the first row that fits counts.
//! Only [`NOTED`] is tried on text that can be read, so without a chat command no row changes the
//! meaning of such text.

type Patterns = &'static [&'static str];

/// What a spelling may be meant to do, with its template. If that starts with `$I`, the strict bounds
/// in the whole suggestion become inclusive, as they are in Roll20.
pub(super) type Readings = &'static [(&'static str, &'static str)];

pub(super) const RPG_DICE_ROLLER: &str = "rpg-dice-roller";

/// Spellings with one reading, which are accepted: the tool, its patterns, and ours.
#[rustfmt::skip]
pub(super) const ACCEPTED: &[(&str, Patterns, &str)] = &[
    ("Foundry", &["$Pxo$C"], "$P!o$C"),
    ("Foundry", &["$Pxo"], "$P!o"),
    ("Foundry", &["$Jeven"], "[x%2==0 for x in $J]"),
    ("Foundry", &["$Jodd"], "[x%2 for x in $J]"),
    ("Foundry", &["$Pcs$Ddf$C"], "$Pcs$Df$C"),
    ("Foundry", &["$Pcs$Cdf"], "[if x$T then 1 else -1 for x in $P]"),
    ("Foundry", &["$Jcs$Csf$D"], "[if x$V then -x else x$T for x in $J]"),
    ("Foundry", &["$Pcf$Cdf"], "(-$Pcs$C)"),
    ("Foundry", &["$Jdf$C"], "[if x$T then -1 else x for x in $J]"),
    ("Foundry", &["$Jsf$C"], "[if x$T then -x else x for x in $J]"),
    ("Foundry", &["$Pms<$N", "$Pms<=$N"], "($N-$P)"),
    ("Foundry", &["$Pms$R$N", "$Pms$N"], "($P-$N)"),
    ("Foundry", &["$Pd$E"], "$Pdl1"),
    ("Foundry", &["$Adcc$N"], "$Ad{0,1}cs$N"),
    ("Foundry", &["$Adc"], "$Ad{0,1}"),

    ("Avrae", &["//"], "/"),

    ("Roll20", &["$Psa", "$Psd", "$Ps"], "$P"),
    ("Roll20", &["$Jmt$N>$M", "$Jmt$N>=$M"], "sets([x for x in $J if x>=$M], $N)"),
    ("Roll20", &["$Jmt$N<$M", "$Jmt$N<=$M"], "sets([x for x in $J if x<=$M], $N)"),
    ("Roll20", &["$Jmt$N"], "sets($J, $N)"),
    ("Roll20", &["$Jmt"], "sets($J, 2)"),
    ("Roll20", &["$Pm$N$C", "$Pm$C", "$Pm"], "$P"),
    ("Roll20", &["$Ad[[$X]]"], "$Ad($X)"),
    ("Roll20", &["[[$X]]"], "($X)"),
    ("Roll20", &[" &{$X}"], ""),

    (RPG_DICE_ROLLER, &["$Adf.1"], "$Ad{-1,0:4,1}"),
    (RPG_DICE_ROLLER, &["$Adf.2"], "$AdF"),
    (RPG_DICE_ROLLER, &["$Kd$Nu$E"], "draw($K, deck{1..$N})"),
    (RPG_DICE_ROLLER, &["sign($X)"], "max(-1, min(1, $X))"),
];

const COUNTING: &str = "to count dice";
const COUNTING_IN_ROLL20: &str = "to count dice as Roll20 does";
const MARKING: &str = "to roll without the marks";
const CRITICALS: &str = "cs and cf count dice in Foundry, and only mark criticals in Roll20";
const LONE_ENTRY: &str = "one entry in braces could mean its dice or its total";

/// Spellings that are refused: the patterns, what to say, and each reading. With nothing to say,
/// the parser's message stands, and so do its own suggestions.
#[rustfmt::skip]
pub(super) const REFUSED: &[(Patterns, &str, Readings)] = &[
    (&["$P r$C", "$P r"], "r rerolls once in Foundry and forever in Roll20", &[
        ("to reroll once", "$Pro$C"),
        ("to reroll forever", "$Prr$C"),
        ("to reroll forever as Roll20 does", "$I$Prr$C"),
    ]),
    (&["$Kd$Nro$C$G"], "", &[("on each of those faces", "[if [x]cs$C$G then d$N else x for x in $Kd$N]")]),
    (&["$Kd$Nrr$C$G"], "", &[("on each of those faces", "$K#(draw(1, [x for x in 1..$N if not [x]cs$C$G]))")]),
    (&["$Pcs$Ccf$D", "$Pcf$Dcs$C"], CRITICALS, &[
        (MARKING, "$P"),
        ("to take the failures from the successes", "$Pcs$Cf$D"),
        ("to count the failures", "$Pcs$D"),
    ]),
    (&["$Pcf$C"], CRITICALS, &[("to count the failures", "$Pcs$C"), (MARKING, "$P")]),
    (&["$Pcf"], CRITICALS, &[("to count the failures", "$Pcs1"), (MARKING, "$P")]),
    (&["$Ad$Ncs$E"], "cs needs the faces to count", &[("to count the highest face", "$Ad$Ncs$N")]),
    (&["$Px$N$C"], "x multiplies in rule books; in Foundry it explodes, with a cap on the pool", &[
        ("to multiply", "$P*$N$T"),
        ("to explode without the cap", "$P!$C"),
    ]),
    (&["$P!!p"], "dice here compound or penetrate, not both", &[("for the same total", "$P!p")]),
    (&["$Ad66%$E"], "this could be two dice for tens and units, or one of 66 sides", &[
        ("for tens and units", "(10*d6 + d6)"),
        ("for 66 sides", "$Ad66"),
    ]),
    (&["$P e"],  "Avrae's e needs the faces that explode", &[("to explode on the highest", "$P!")]),

    (&["{$P}$R$N"], LONE_ENTRY, &[
        (COUNTING, "$Pcs$R$N"),
        (COUNTING_IN_ROLL20, "$I$Pcs$R$N"),
        ("to compare the total", "($P)$R$N"),
    ]),
    (&["{$P + $M}$R$N"], LONE_ENTRY, &[
        ("to add to each die and count as Roll20 does", "$I[x+$M for x in $P]cs$R$N"),
        ("to compare the total", "($P+$M)$R$N"),
    ]),
    (&["{$P - $M}$R$N"], LONE_ENTRY, &[
        ("to take from each die and count as Roll20 does", "$I[x-$M for x in $P]cs$R$N"),
        ("to compare the total", "($P-$M)$R$N"),
    ]),
    (&["{$L}$R$N"], LONE_ENTRY, &[(COUNTING_IN_ROLL20, "$I[$L]cs$R$N")]),
    (&["{$L}"], "", &[("for its dice", "[$L]")]),
    (&["$Q<>$N"], "", &[(COUNTING, "$Qcs<$Ncs>$N"), ("for unequal", "$Q != $N")]),
    (&["$P$R$N$O", "$P $R $N $O"], "this compares the total, which takes no modifiers; cs counts dice", &[
        (COUNTING, "$Pcs$R$N"),
        (COUNTING_IN_ROLL20, "$I$Pcs$R$N"),
    ]),
    (&["$Q!!$R$N"], "", &[(COUNTING, "$Q!!cs$R$N"), (COUNTING_IN_ROLL20, "$I$Q!!cs$R$N")]),
    (&["$Q!$R$N"], "", &[(COUNTING, "$Q!cs$R$N"), (COUNTING_IN_ROLL20, "$I$Q!cs$R$N")]),

    (&["( $X , )"], "round brackets make a list only in Avrae", &[("for a pool of its total", "[$X+0]")]),
    (&["( $X , $Y )"], "round brackets make a list only in Avrae", &[("for a pool of totals", "{$X, $Y}")]),
    (&["$Ad20 adv", "$Ad20$X adv", "$Ad20 advantage", "$Ad20$X advantage"], "", &[("for advantage", "2d20kh1$X")]),
    (&["$Ad20 dis", "$Ad20$X dis", "$Ad20 disadvantage", "$Ad20$X disadvantage"], "", &[
        ("for disadvantage", "2d20kl1$X"),
    ]),
    (&["$Pl$N"], "", &[("to keep the lowest", "$Pkl$N"), ("to drop the lowest", "$Pdl$N")]),
    (&["$Ph$N"], "", &[("to keep the highest", "$Pkh$N"), ("to drop the highest", "$Pdh$N")]),
    (&["$P drop lowest $A"], "", &[("to drop the lowest", "$Pdl$A")]),
    (&["$P drop highest $A"], "", &[("to drop the highest", "$Pdh$A")]),
    (&["$P keep lowest $A"], "", &[("to keep the lowest", "$Pkl$A")]),
    (&["$P keep highest $A"], "", &[("to keep the highest", "$Pkh$A")]),

    (&["^$W: $X$E"], "a label stands in quotes, after show", &[("to label it", "show \"$W\": $X;")]),
    (&[" && ", " & "], "", &[("in words", " and ")]),
    (&[" || ", " | "], "", &[("in words", " or ")]),
    (&["^! "], "", &[("in words", "not ")]),
    (&["<>"], "", &[("for unequal", " != ")]),
    (&["=>"], "", &[("for at least", ">=")]),
    (&["=<"], "", &[("for at most", "<=")]),
    (&["* 0.5", "* .5"], "numbers must be whole", &[("to halve and round down", "/2")]),
    (&["* $N%"], "% takes a remainder, and makes no percentage", &[("for a percentage", "*$N/100")]),
    (&["* 1.5"], "numbers must be whole", &[("to add half and round down", "*3/2")]),
    (&["# $H", " $H"], "", &[("without the comment", "")]),
];

const NAMED: &str = "let bonus = 3; d20 + bonus";

/// What has no counterpart: the patterns, what to say, and the nearest thing that there is.
#[rustfmt::skip]
pub(super) const MISSING: &[(Patterns, &str, &str)] = &[
    (&["**", " ^", "pow("], "there are no powers", "let r = d6; r*r"),
    (&["sqrt(", "exp(", "log(", "sin(", "cos(", "tan("],
        "there are no roots, logarithms or trigonometry, since numbers are whole", "round(3d6/2)"),
    (&["$Puo", "$Pu"], "there is no rerolling of duplicates, but a draw has none", "draw(4, deck{1..6})"),
    (&["$Pr!=", "$Pro!=", "$Pr<>", "$Pro<>", "$P!<>", "$P!!<>"],
        "a die's condition cannot be 'unequal'", "[if x != 3 then d6 else x for x in 2d6]"),
    (&["@{$X}", "@$W"], "there is no character sheet to read attributes from", NAMED),
    (&["?{$X}"], "there are no roll queries, but a sweep gives each answer", "for bonus in 0..3; d20 + bonus"),
    (&["$At[$X]"], "there are no rollable tables, but a die can have their entries", r#"d{"gold":3, "gem"}"#),
];

/// Spellings that are read, though another tool reads them differently: as in [`REFUSED`]. After
/// one of Roll20's chat commands, a reading that starts with `$I` is taken.
#[rustfmt::skip]
pub(super) const NOTED: &[(Patterns, &str, Readings)] = &[
    (&["[[$X]]d$N"], "after a pool, 'd$N' drops $N dice", &[("for that many dice", "($X)d$N")]),
    (&["$Pk$R$N"], "this keeps the highest die, and compares it", &[
        ("to keep each die that passes, as Avrae does", "[x for x in $P if x$R$N]"),
    ]),
    (&["$Q$R$F", "^$Q $R $F$E"], "this compares the total of '$Q'", &[
        (COUNTING, "$Qcs$R$F"),
        (COUNTING_IN_ROLL20, "$I$Qcs$R$F"),
    ]),
    (&["{$X}$R$N"], "this compares the total of all the entries", &[
        ("to count entries", "{$X}cs$R$N"),
        ("to count entries as Roll20 does", "$I{$X}cs$R$N"),
    ]),
    (&["$P $U$S$N"], "'$U$S$N' leaves out $N itself", &[("to include it as Roll20 does", "$I$P$U$S$N")]),
    (&["1d$Ncs$Ccs$D", "1d$Ncs$C"], "cs counts the die, though in Roll20 it only marks a critical", &[
        (MARKING, "1d$N"),
    ]),
    (&["^1d$M$S$N$E", "^1d$M$X$S$N$E"], "'$S$N' leaves out $N itself", &[
        ("to include it as Roll20 does", "1d$M$X$S=$N"),
    ]),
];
