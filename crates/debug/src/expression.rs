//! Integer expressions over named numbers, for machines that have no expression language.

use chumsky::pratt::{infix, left, prefix};
use chumsky::prelude::*;
use corelab_base::wording::quoted;

use crate::EvaluationError::{self, Failed, Invalid};

/// Short enough that no nesting can overflow the stack.
const MAX_LENGTH: usize = 256;

type Evaluated = Result<i64, EvaluationError>;

pub fn evaluate(text: &str, names: &[(&'static str, i64)]) -> Evaluated {
    if text.len() > MAX_LENGTH {
        return Err(Invalid(format!("an expression can have at most {MAX_LENGTH} characters")));
    }
    parser(names).parse(text).into_result().unwrap_or_else(|errors| {
        let (before, rest) = text.split_at(errors[0].span().start);
        Err(Invalid(match rest.trim() {
            "" => "the expression ends too soon".to_owned(),
            _ if before.ends_with('=') && !before.ends_with("==") => "write `==` to compare".to_owned(),
            rest => format!("cannot read the expression from {}", quoted(rest)),
        }))
    })
}

fn parser<'a>(names: &'a [(&'static str, i64)]) -> impl Parser<'a, &'a str, Evaluated, extra::Err<Cheap>> {
    recursive(|expression| {
        let number = text::digits(10).to_slice();
        let number = number.map(|digits: &str| digits.parse().map_err(|_| Invalid(format!("{digits} is too large"))));
        let name = text::ascii::ident().map(|name| look_up(name, names));
        let atom = choice((number, name, expression.delimited_by(just('('), just(')')))).padded();
        let operators = |symbols: &'static [&'static str]| {
            choice(symbols.iter().map(|symbol| just(*symbol)).collect::<Vec<_>>()).padded()
        };
        let binary = |level, symbols| infix(left(level), operators(symbols), |a, symbol, b, _| apply(a, symbol, b));
        atom.pratt((
            prefix(7, operators(&["-", "+"]), |symbol, value, _| apply(Ok(0), symbol, value)),
            prefix(7, operators(&["!"]), |_, value, _| apply(Ok(0), "==", value)),
            binary(6, &["*", "/", "%"]),
            binary(5, &["+", "-"]),
            binary(4, &["<=", ">=", "<", ">"]),
            binary(3, &["==", "!="]),
            binary(2, &["&&"]),
            binary(1, &["||"]),
        ))
    })
}

fn look_up(name: &str, names: &[(&'static str, i64)]) -> Evaluated {
    let found = names.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|(_, value)| *value).ok_or_else(|| {
        let known: Vec<_> = names.iter().map(|(known, _)| *known).collect();
        Invalid(format!("{} is not known here; use one of {}", quoted(name), known.join(", ")))
    })
}

fn apply(a: Evaluated, symbol: &str, b: Evaluated) -> Evaluated {
    let (a, b) = match (a, symbol, b) {
        (Err(error @ Invalid(_)), _, _) | (_, _, Err(error @ Invalid(_))) => return Err(error),
        (Ok(0), "&&", _) => return Ok(0),
        (Ok(a), "||", _) if a != 0 => return Ok(1),
        (a, _, b) => (a?, b?),
    };
    let result = match symbol {
        "/" | "%" if b == 0 => return Err(Failed("division by zero".to_owned())),
        "*" => a.checked_mul(b),
        "/" => a.checked_div(b),
        "%" => a.checked_rem(b),
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "<=" => Some((a <= b).into()),
        ">=" => Some((a >= b).into()),
        "<" => Some((a < b).into()),
        ">" => Some((a > b).into()),
        "==" => Some((a == b).into()),
        "!=" => Some((a != b).into()),
        _ => Some((b != 0).into()),
    };
    result.ok_or_else(|| Failed("the result is too large".to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Evaluated {
        evaluate(text, &[("D0", 3), ("G1", 0)])
    }

    #[test]
    fn operators_bind_as_in_c() {
        assert_eq!(value(" 1 + d0 * -(02 - 4) "), Ok(7));
        assert_eq!(value("D0 >= 3 && !G1 == 1 || 0"), Ok(1));
        assert_eq!(value("G1 && 1 / G1"), Ok(0));
    }

    #[test]
    fn mistakes_are_told_from_failures() {
        assert_eq!(value("1 / G1"), Err(Failed("division by zero".into())));
        assert_eq!(value("1 / G1 + X"), Err(Invalid("`X` is not known here; use one of D0, G1".into())));
        assert_eq!(value("D0 = 3"), Err(Invalid("write `==` to compare".into())));
        assert_eq!(value("(D0"), Err(Invalid("the expression ends too soon".into())));
        assert!(matches!(value(&"(".repeat(256)), Err(Invalid(_))));
        assert!(matches!(value(&"-".repeat(100_000)), Err(Invalid(_))));
    }
}
