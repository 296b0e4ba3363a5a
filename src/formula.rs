//! Formulas, such as `10 * cos(aim)`: arithmetic on numbers that have names.
//!
//! A formula is read once, and its names are then [bound](Formula::bind) to whatever finds their
//! values quickly. It has no loops and no effects, and gives the same bits everywhere.

mod functions;
mod syntax;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use functions::Operation;

/// A formula whose variables are `V`s.
#[derive(Clone, Debug)]
pub enum Formula<V = Mention> {
    Number(f64),
    Variable(V),
    Apply(&'static Operation, Vec<Self>),
    /// A condition, and the values for true and for false. Only one of those is worked out.
    Choice(Box<[Self; 3]>),
}

/// A variable as it is written.
#[derive(Clone, Debug)]
pub struct Mention {
    /// Without any quotes, as in `left wall.bounce`.
    pub path: String,
    /// Its bytes in the formula.
    pub span: Range<usize>,
}

/// What is wrong with the text of a formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// The byte at which it is.
    pub offset: usize,
    pub cause: String,
}

impl Mistake {
    /// In words that follow the name of the field that holds `text`.
    pub fn in_text(&self, text: &str) -> String {
        match text.get(..self.offset).filter(|_| self.offset < text.len()) {
            _ if text.trim().is_empty() => "is empty".to_owned(),
            _ if text.chars().count() > syntax::LONGEST => self.cause.clone(),
            Some(before) => {
                let place = before.chars().count() + 1;
                format!("{text:?} is wrong at character {place}: {}", self.cause)
            }
            None => format!("{text:?} is wrong at its end: {}", self.cause),
        }
    }
}

/// Why a formula has no value just now.
#[derive(Clone, Debug, PartialEq)]
pub enum NoValue {
    /// It reads something that has left the world, or that has not happened yet.
    Absent,
    /// As in "divides by zero".
    Because(Cow<'static, str>),
}

impl fmt::Display for NoValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Absent => out.write_str("reads something that is not there"),
            Self::Because(cause) => out.write_str(cause),
        }
    }
}

impl Formula {
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        syntax::parse(text)
    }
}

impl<V> Formula<V> {
    /// The same formula with other variables.
    pub fn bind<W, E>(&self, find: &mut impl FnMut(&V) -> Result<W, E>) -> Result<Formula<W>, E> {
        Ok(match self {
            Self::Number(value) => Formula::Number(*value),
            Self::Variable(variable) => Formula::Variable(find(variable)?),
            Self::Apply(operation, operands) => {
                let operands = operands.iter().map(|it| it.bind(find));
                Formula::Apply(operation, operands.collect::<Result<_, _>>()?)
            }
            Self::Choice(parts) => {
                let [condition, yes, no] = &**parts;
                Formula::Choice(Box::new([condition.bind(find)?, yes.bind(find)?, no.bind(find)?]))
            }
        })
    }

    pub fn variables(&self) -> Vec<&V> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Variable(variable) => vec![variable],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::variables).collect(),
            Self::Choice(parts) => parts.iter().flat_map(Self::variables).collect(),
        }
    }

    /// It is always finite.
    pub fn value(&self, read: &mut impl FnMut(&V) -> Result<f64, NoValue>) -> Result<f64, NoValue> {
        match self {
            Self::Number(value) => Ok(*value),
            Self::Variable(variable) => read(variable),
            Self::Apply(operation, operands) => {
                let mut values = [0.0; functions::MOST_OPERANDS];
                for (value, operand) in values.iter_mut().zip(operands) {
                    *value = operand.value(read)?;
                }
                operation.apply(values).map_err(|cause| NoValue::Because(cause.into()))
            }
            Self::Choice(parts) => {
                parts[if parts[0].value(read)? == 0.0 { 2 } else { 1 }].value(read)
            }
        }
    }
}

/// A name as a formula has to spell it.
pub fn quoted(name: &str) -> Cow<'_, str> {
    if is_plain_name(name) { name.into() } else { format!("'{}'", name.replace('\'', "''")).into() }
}

/// Whether a name needs no quotes.
pub fn is_plain_name(name: &str) -> bool {
    name.starts_with(syntax::starts_word)
        && name.chars().all(syntax::is_in_word)
        && !syntax::KEYWORDS.contains(&name)
}

#[cfg(test)]
mod tests;
