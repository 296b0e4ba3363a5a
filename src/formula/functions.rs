//! The operators and functions of formulas. Angles are degrees, and true is 1.

use crate::math::direction_in_degrees;

pub const MOST_OPERANDS: usize = 3;

#[derive(Debug)]
pub struct Operation {
    pub name: &'static str,
    pub operands: usize,
    compute: fn([f64; MOST_OPERANDS]) -> f64,
}

impl Operation {
    /// Fails with what it does wrong, if the result is no finite number.
    pub fn apply(&self, operands: [f64; MOST_OPERANDS]) -> Result<f64, &'static str> {
        let result = (self.compute)(operands);
        if result.is_finite() {
            return Ok(result);
        }
        Err(match (self.name, operands) {
            ("/" | "%" | "mod", [_, 0.0, _]) | ("^" | "pow", [0.0, ..]) => "divides by zero",
            ("sqrt" | "^" | "pow", _) if result.is_nan() => "takes a root of a negative number",
            ("ln" | "log10" | "log2", _) => "takes the logarithm of 0 or less",
            ("asin" | "acos", _) => "asks for the angle of a sine or a cosine beyond 1",
            ("tan", _) => "takes the tangent of a right angle",
            _ => "gives a number that is too large",
        })
    }
}

macro_rules! operations {
    ($($name:literal($($operand:ident),*) => $result:expr,)*) => {
        &[$(Operation {
            name: $name,
            operands: [$(stringify!($operand)),*].len(),
            compute: |[$($operand,)* ..]| $result,
        },)*]
    };
}

const OPERATORS: &[Operation] = operations! {
    "+"(a, b) => a + b,
    "-"(a, b) => a - b,
    "*"(a, b) => a * b,
    "/"(a, b) => a / b,
    "%"(a, b) => a.rem_euclid(b),
    "^"(a, b) => libm::pow(a, b),
    "<"(a, b) => f64::from(a < b),
    "<="(a, b) => f64::from(a <= b),
    ">"(a, b) => f64::from(a > b),
    ">="(a, b) => f64::from(a >= b),
    "=="(a, b) => f64::from(a == b),
    "!="(a, b) => f64::from(a != b),
};

pub const FUNCTIONS: &[Operation] = operations! {
    "sin"(a) => direction_in_degrees(a).y + 0.0,
    "cos"(a) => direction_in_degrees(a).x + 0.0,
    "tan"(a) => direction_in_degrees(a).y / direction_in_degrees(a).x,
    "asin"(a) => libm::asin(a).to_degrees(),
    "acos"(a) => libm::acos(a).to_degrees(),
    "atan"(a) => libm::atan(a).to_degrees(),
    "atan2"(y, x) => libm::atan2(y, x).to_degrees(),
    "sinh"(a) => libm::sinh(a),
    "cosh"(a) => libm::cosh(a),
    "tanh"(a) => libm::tanh(a),
    "sqrt"(a) => a.sqrt(),
    "cbrt"(a) => libm::cbrt(a),
    "pow"(a, b) => libm::pow(a, b),
    "hypot"(a, b) => libm::hypot(a, b),
    "exp"(a) => libm::exp(a),
    "ln"(a) => libm::log(a),
    "log10"(a) => libm::log10(a),
    "log2"(a) => libm::log2(a),
    "abs"(a) => a.abs(),
    "sign"(a) => f64::from(a > 0.0) - f64::from(a < 0.0),
    "floor"(a) => a.floor(),
    "ceil"(a) => a.ceil(),
    "round"(a) => a.round(),
    "mod"(a, b) => a.rem_euclid(b),
    // The standard library's may give either zero of two.
    "min"(a, b) => if b < a { b } else { a },
    "max"(a, b) => if b > a { b } else { a },
    "clamp"(a, least, most) => if a < least { least } else if a > most { most } else { a },
};

pub fn operator(sign: &str) -> &'static Operation {
    OPERATORS.iter().find(|it| it.name == sign).expect("the grammar has only these signs")
}
