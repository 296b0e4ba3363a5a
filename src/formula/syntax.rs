//! The grammar of formulas.
//!
//! It is that of a textbook, in which `-x^2` is negative and `2^3^2` is 512. The crates that come
//! with a grammar of their own read those otherwise, and cannot say where a mistake is.

use winnow::ascii::{digit1, multispace0};
use winnow::combinator::{Infix, Prefix, alt, delimited, expression, opt, peek, preceded, repeat};
use winnow::error::ParserError;
use winnow::stream::{LocatingSlice, Location};
use winnow::token::{none_of, one_of, take_while};
use winnow::{Parser, Result};

use super::functions::{FUNCTIONS, operator};
use super::{Formula, Mention, Mistake};

/// In characters. This and the next two bound the work and the depth of every later step.
pub const LONGEST: usize = 1000;
const MOST_NESTED: usize = 32;
const MOST_OPERATORS: usize = 150;
const SIGNS: &str = "+-−*×·/÷%^<>=≤≥≠";

pub const KEYWORDS: [&str; 5] = ["and", "or", "not", "pi", "π"];

// How tightly each operator binds.
const OR: i64 = 10;
const AND: i64 = 20;
const NOT: i64 = 30;
const COMPARISON: i64 = 40;
const SUM: i64 = 50;
const PRODUCT: i64 = 60;
const SIGN: i64 = 70;
const POWER: i64 = 80;

type Input<'a> = LocatingSlice<&'a str>;

/// Why a parser has stopped.
#[derive(Debug)]
enum Stop {
    /// What it looks for is not there, so another may try.
    NotThis,
    Wrong(Mistake),
}

impl ParserError<Input<'_>> for Stop {
    type Inner = Self;

    fn from_input(_: &Input) -> Self {
        Self::NotThis
    }

    fn is_backtrack(&self) -> bool {
        matches!(self, Self::NotThis)
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

fn wrong<T>(offset: usize, cause: impl Into<String>) -> Result<T, Stop> {
    Err(Stop::Wrong(Mistake { offset, cause: cause.into() }))
}

pub fn parse(text: &str) -> Result<Formula, Mistake> {
    let read = |input: &mut Input| {
        check_size(text)?;
        let whole = formula(input)?;
        if input.is_empty() { Ok(whole) } else { unexpected(input) }
    };
    read(&mut Input::new(text)).map_err(|stop| match stop {
        Stop::Wrong(mistake) => mistake,
        Stop::NotThis => Mistake { offset: 0, cause: "this is no formula".to_owned() },
    })
}

fn check_size(text: &str) -> Result<(), Stop> {
    if text.chars().count() > LONGEST {
        return wrong(0, format!("is longer than {LONGEST} characters"));
    }
    let signs = text.match_indices(|letter| letter == '!' || SIGNS.contains(letter));
    if let Some((offset, _)) = signs.chain(text.match_indices("not")).nth(MOST_OPERATORS) {
        return wrong(offset, format!("a formula may have only {MOST_OPERATORS} operators"));
    }
    let mut depth = 0usize;
    for (offset, letter) in text.char_indices() {
        depth = (depth + usize::from(letter == '(')).saturating_sub((letter == ')').into());
        if depth > MOST_NESTED {
            return wrong(offset, format!("brackets may be only {MOST_NESTED} deep"));
        }
    }
    Ok(())
}

/// Explains what has come after a whole formula.
fn unexpected<T>(input: &Input) -> Result<T, Stop> {
    let cause = match input.chars().next() {
        None => "a closing bracket is missing".to_owned(),
        Some(')') => "this bracket closes nothing".to_owned(),
        Some(',') => "a comma does not belong here; decimals take a point, as in 1.5".to_owned(),
        Some('<' | '>' | '=') => "two comparisons need an `and` between them".to_owned(),
        Some(next) if is_in_word(next) || matches!(next, '(' | '\'') => {
            "an operator is missing before this; a product is written with *".to_owned()
        }
        Some(next) => format!("`{next}` has no meaning here"),
    };
    wrong(input.current_token_start(), cause)
}

fn formula(input: &mut Input) -> Result<Formula, Stop> {
    let whole = expression(spaced(operand)).prefix(spaced(prefix)).infix(spaced(infix));
    spaced(whole).parse_next(input)
}

fn spaced<'a, T>(parser: impl Parser<Input<'a>, T, Stop>) -> impl Parser<Input<'a>, T, Stop> {
    delimited(multispace0, parser, multispace0)
}

fn apply(sign: &str, a: Formula, b: Formula) -> Formula {
    Formula::Apply(operator(sign), vec![a, b])
}

fn choice(condition: Formula, yes: Formula, no: Formula) -> Formula {
    Formula::Choice(Box::new([condition, yes, no]))
}

fn truth(value: Formula) -> Formula {
    apply("!=", value, Formula::Number(0.0))
}

fn prefix<'a>(input: &mut Input<'a>) -> Result<Prefix<Input<'a>, Formula, Stop>, Stop> {
    let offset = input.current_token_start();
    Ok(match opt(alt(("-", "−", "+", "!", keyword("not")))).parse_next(input)? {
        Some("+") => Prefix(SIGN, |_, a| Ok(a)),
        Some("!" | "not") => Prefix(NOT, |_, a| Ok(apply("==", a, Formula::Number(0.0)))),
        Some(_) => Prefix(SIGN, |_, a| Ok(apply("-", Formula::Number(0.0), a))),
        None => return wrong(offset, "a number or a name is missing"),
    })
}

fn infix<'a>(input: &mut Input<'a>) -> Result<Infix<Input<'a>, Formula, Stop>, Stop> {
    macro_rules! plain {
        ($side:ident, $power:expr, $sign:literal) => {
            Infix::$side($power, |_, a, b| Ok(apply($sign, a, b)))
        };
    }
    let long = alt(("<=", ">=", "==", "!=", "&&", "||", "**", keyword("and"), keyword("or")));
    let short = one_of(|sign| SIGNS.contains(sign)).take();
    Ok(match alt((long, short)).parse_next(input)? {
        "or" | "||" => Infix::Left(OR, |_, a, b| Ok(choice(a, Formula::Number(1.0), truth(b)))),
        "and" | "&&" => Infix::Left(AND, |_, a, b| Ok(choice(a, truth(b), Formula::Number(0.0)))),
        "<" => plain!(Neither, COMPARISON, "<"),
        ">" => plain!(Neither, COMPARISON, ">"),
        "<=" | "≤" => plain!(Neither, COMPARISON, "<="),
        ">=" | "≥" => plain!(Neither, COMPARISON, ">="),
        "==" | "=" => plain!(Neither, COMPARISON, "=="),
        "!=" | "≠" => plain!(Neither, COMPARISON, "!="),
        "+" => plain!(Left, SUM, "+"),
        "-" | "−" => plain!(Left, SUM, "-"),
        "*" | "×" | "·" => plain!(Left, PRODUCT, "*"),
        "/" | "÷" => plain!(Left, PRODUCT, "/"),
        "%" => plain!(Left, PRODUCT, "%"),
        _ => plain!(Right, POWER, "^"),
    })
}

fn operand(input: &mut Input) -> Result<Formula, Stop> {
    let pi = alt((keyword("pi"), keyword("π"))).value(Formula::Number(std::f64::consts::PI));
    alt((number, pi, bracketed, call, mention)).parse_next(input)
}

fn number(input: &mut Input) -> Result<Formula, Stop> {
    let digits = alt(((digit1, opt(('.', opt(digit1)))).void(), ('.', digit1).void()));
    let exponent = opt((one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1));
    let (text, span) = (digits, exponent).take().with_span().parse_next(input)?;
    match text.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(Formula::Number(value)),
        _ => wrong(span.start, "this number is too large"),
    }
}

fn bracketed(input: &mut Input) -> Result<Formula, Stop> {
    delimited('(', formula, closing).parse_next(input)
}

fn closing(input: &mut Input) -> Result<(), Stop> {
    opt(')'.void()).parse_next(input)?.map_or_else(|| unexpected(input), Ok)
}

fn call(input: &mut Input) -> Result<Formula, Stop> {
    let offset = input.current_token_start();
    let (name, _) = (plain_word, (multispace0, '(')).parse_next(input)?;
    let mut operands = vec![formula(input)?];
    while opt(',').parse_next(input)?.is_some() {
        operands.push(formula(input)?);
    }
    closing(input)?;
    let takes = |count| wrong(offset, format!("`{name}` takes {count} in its brackets"));
    match (name, FUNCTIONS.iter().find(|it| it.name == name)) {
        ("if", _) => match <[_; 3]>::try_from(operands) {
            Ok([condition, yes, no]) => Ok(choice(condition, yes, no)),
            Err(_) => takes("a condition and two values"),
        },
        ("min" | "max", Some(pick)) => {
            let both = |a, b| Formula::Apply(pick, vec![a, b]);
            operands.into_iter().reduce(both).ok_or(Stop::NotThis)
        }
        (_, Some(it)) if it.operands == operands.len() => Ok(Formula::Apply(it, operands)),
        (_, Some(it)) => takes(["one value", "two values", "three values"][it.operands - 1]),
        ("log", _) => {
            wrong(offset, "`log` could mean either of `ln` and `log10`; write one of those")
        }
        _ => {
            let known: Vec<_> = FUNCTIONS.iter().map(|it| it.name).collect();
            wrong(offset, format!("`{name}` is no function; they are {}, if", known.join(", ")))
        }
    }
}

fn mention(input: &mut Input) -> Result<Formula, Stop> {
    let owner = alt((plain_word.map(str::to_owned), quotation));
    let fields = repeat::<_, _, (), _, _>(.., preceded('.', word)).take();
    let ((owner, fields), span) = (owner, fields).with_span().parse_next(input)?;
    Ok(Formula::Variable(Mention { path: owner + fields, span }))
}

/// A name in single quotes, within which a quote is written twice.
fn quotation(input: &mut Input) -> Result<String, Stop> {
    let offset = peek('\'').parse_next(input).map(|_| input.current_token_start())?;
    let letters = repeat(.., alt(("''".value('\''), none_of('\''))));
    opt(delimited('\'', letters, '\''))
        .parse_next(input)?
        .map_or_else(|| wrong(offset, "this quote is never closed"), Ok)
}

pub fn starts_word(letter: char) -> bool {
    letter.is_alphabetic() || letter == '_'
}

pub fn is_in_word(letter: char) -> bool {
    starts_word(letter) || letter.is_ascii_digit()
}

fn word<'a>(input: &mut Input<'a>) -> Result<&'a str, Stop> {
    (one_of(starts_word), take_while(.., is_in_word)).take().parse_next(input)
}

fn plain_word<'a>(input: &mut Input<'a>) -> Result<&'a str, Stop> {
    word.verify(|it: &str| !KEYWORDS.contains(&it)).parse_next(input)
}

fn keyword<'a>(wanted: &'static str) -> impl Parser<Input<'a>, &'a str, Stop> {
    word.verify(move |it: &str| it == wanted)
}
