use super::*;

fn value(text: &str) -> Result<f64, NoValue> {
    Formula::parse(text).unwrap().value(&mut |it| match it.path.as_str() {
        "x" => Ok(3.0),
        "Ann's ball.vel.x" => Ok(5.0),
        _ => Err(NoValue::Absent),
    })
}

#[test]
fn formulas_are_read_as_in_a_textbook() {
    let cases = [
        ("1 + 2 * 3", 7.0),
        ("1/2", 0.5),
        ("8 / 4 / 2 - 1 - 1", -1.0),
        ("-x^2", -9.0),
        ("2^3^2", 512.0),
        ("2^-1 * x", 1.5),
        ("1.5e2 + .5 + 2.", 152.5),
        ("2 × −x", -6.0),
        ("-7 % x", 2.0),
        ("cos(90) + sin(270) + cos(0)", 0.0),
        ("atan2(1, 1)", 45.0),
        ("min(4, x, 5) + clamp(9, 0, 1)", 4.0),
        ("x > 2 and not x >= 4", 1.0),
        ("x = 2 or x + 1 < 4", 0.0),
        ("if(x == 3, 1, 1 / 0)", 1.0),
        ("x < 0 and gone.mass > 1", 0.0),
        (" 'Ann''s ball'.vel.x ", 5.0),
        ("pi", std::f64::consts::PI),
    ];
    for (text, wanted) in cases {
        assert_eq!(value(text), Ok(wanted), "{text}");
    }
    assert_eq!(quoted("Ann's ball"), "'Ann''s ball'");
}

#[test]
fn a_mistake_has_a_place_and_a_cause() {
    let cases = [
        ("1 +", "at its end: a number or a name is missing"),
        ("2 x", "character 3: an operator is missing"),
        ("(1 + 2", "at its end: a closing bracket"),
        ("1 + 2)", "character 6: this bracket closes nothing"),
        ("é + 1,5", "character 6: a comma"),
        ("1 < x < 4", "character 7: two comparisons"),
        ("2 * sine(1)", "character 5: `sine` is no function"),
        ("sin(1, 2)", "`sin` takes one value"),
        ("1e999", "too large"),
        ("'x.mass", "never closed"),
        ("1 $ 2", "character 3: `$` has no meaning"),
        (" ", "is empty"),
        (&"(".repeat(40), "only 32 deep"),
        (&"-".repeat(900), "only 150 operators"),
        (&"1+".repeat(600), "longer than 1000"),
    ];
    for (text, wanted) in cases {
        let said = Formula::parse(text).unwrap_err().in_text(text);
        assert!(said.contains(wanted), "{said}");
    }
}

#[test]
fn what_is_no_number_is_no_value_even_on_the_way() {
    for (text, cause) in [("1 / (1 / (x - 3))", "zero"), ("sqrt(-x)", "root"), ("9^999", "large")] {
        assert!(value(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn the_longest_formulas_fit_on_the_stack() {
    assert_eq!(value(&("-".repeat(150) + "1")), Ok(1.0));
    assert_eq!(value(&("1^".repeat(150) + "1")), Ok(1.0));
    assert_eq!(value(&("1+".repeat(150) + "1")), Ok(151.0));
}
