//! Curves, against recordings and by hand; and curves and times as text.

mod support;

use support::assert_near;
use twixt::{Easing, Span, StepPosition, Tween, frames, millis, secs};

#[test]
fn penner_curves_match_the_reference() {
    #[derive(serde::Deserialize)]
    struct Row {
        name: String,
        t: f32,
        value: f64,
    }
    let mut seen = Vec::new();
    for Row { name, t, value } in support::csv_rows("easing_reference.csv") {
        let easing: Easing = name.parse().unwrap();
        assert!(
            (f64::from(easing.apply(t)) - value).abs() <= 1e-5,
            "{name} at {t} is {}, not {value}",
            easing.apply(t)
        );
        seen.push(easing);
    }
    assert!(Easing::PENNER.iter().all(|easing| seen.contains(easing)));
}

#[test]
fn ends_are_exact_and_input_is_clamped() {
    for easing in Easing::PENNER {
        assert_eq!([0.0, -1.0, f32::NAN, 1.0, 2.0].map(|t| easing.apply(t)), [0.0, 0.0, 0.0, 1.0, 1.0], "{easing}");
    }
    assert_eq!([0.0, 0.5, 1.0].map(|t| Easing::ThereAndBack.apply(t)), [0.0, 1.0, 0.0]);
    assert_near(Easing::ThereAndBack.apply(0.25), 0.5);
}

#[test]
fn a_users_curve_ends_on_the_goal_and_cannot_give_nan() {
    let (tween, scale) = (Tween::new(0.0_f32, 10.0, millis(100)), 0.9);
    assert_eq!([50, 100].map(|ms| tween.ease_with(move |t| t * scale).update(millis(ms))), [4.5, 10.0]);
    assert_eq!(tween.ease(Easing::Custom(|_| f32::NAN)).update(millis(50)), 5.0);
}

#[test]
fn parameters_shape_back_and_elastic() {
    for t in (0..=20).map(|i| i as f32 / 20.0) {
        assert_near(Easing::out_back(1.70158).apply(t), Easing::OutBack.apply(t));
        assert_near(Easing::in_back(0.0).apply(t), t * t * t);
        assert_near(Easing::in_out_elastic(1.0, 0.45).apply(t), Easing::InOutElastic.apply(t));
    }
    // Penner's out-elastic: a * 2^(-10t) * sin((t - s) * 2π / p) + 1, where s = p / 2π * asin(1 / a).
    let (a, p, t) = (2.0_f32, 0.4, 0.15_f32);
    let expected = a * (-10.0 * t).exp2() * (t * std::f32::consts::TAU / p - (1.0 / a).asin()).sin() + 1.0;
    assert_near(Easing::out_elastic(a, p).apply(t), expected);
}

#[test]
fn css_curves_by_hand() {
    let at = |text: &str, t: f32| text.parse::<Easing>().unwrap().apply(t);
    // With x1 = 1/3 and x2 = 2/3 time is the Bezier's parameter, and these y values make it smoothstep.
    assert_near(at("cubic-bezier(0.333333333, 0, 0.666666667, 1)", 0.25), 0.15625);
    assert_eq!([0.0, 0.24, 0.25, 1.0].map(|t| at("steps(4)", t)), [0.0, 0.0, 0.25, 1.0]);
    assert_eq!([0.0, 0.5].map(|t| at("steps(3, jump-both)", t)), [0.25, 0.5]);
    assert_eq!([0.3, 0.4, 0.7].map(|t| at("steps(3, jump-none)", t)), [0.0, 0.5, 1.0]);
    assert_eq!([0.125, 0.5, 0.875].map(|t| at("linear(0, 0.5 25% 75%, 1)", t)), [0.25, 0.5, 0.75]);
    assert_eq!("step-start".parse(), Ok(Easing::steps(1, StepPosition::Start)));
}

#[test]
fn names_parse_as_people_write_them() {
    for text in [
        "easeInOutQuad",
        "in_out_quad",
        "InOutQuad",
        "quad-in-out",
        "QUAD.inOut",
        " Ease In Out Quad\r\n",
        "\u{feff}quadEaseInOut",
    ] {
        assert_eq!(text.parse(), Ok(Easing::InOutQuad), "{text:?}");
    }
    assert_eq!(" Cubic-Bezier( .25,.1 , 0.25, 1e0 )\n".parse::<Easing>(), "EASE".parse());
    let unknown = "wobbly".parse::<Easing>().unwrap_err().to_string();
    assert!(["easeOutBack", "cubic-bezier", "bounce"].iter().all(|word| unknown.contains(word)), "{unknown}");
}

#[test]
fn easings_print_text_that_parses_back() {
    let shaped = [
        "ease-in",
        "cubic-bezier(0.1, -2, 0.9, 3)",
        "steps(5, jump-both)",
        "linear(0 0%, 0.3 10%, 1 100%)",
        "easeOutBack(3)",
    ];
    for text in shaped.into_iter().chain(["easeInElastic(1.5, 0.2)", "thereAndBack", "linear", "easeInOutBounce"]) {
        assert_eq!(text.parse::<Easing>().unwrap().to_string(), text);
    }
    assert!(Easing::PENNER.iter().all(|easing| easing.to_string().parse() == Ok(*easing)));
}

#[test]
fn text_past_the_limits_is_refused() {
    let stops = |count: usize| {
        format!("linear({})", vec!["0.5"; count].join(",")).parse::<Easing>().map_err(|error| error.to_string())
    };
    assert!(stops(256).is_ok() && stops(257).unwrap_err().contains("256"));
    assert!(stops(1_000_000).unwrap_err().contains("32 KiB"));
    assert!("cubic-bezier(0, 1e9, 1, 1)".parse::<Easing>().unwrap_err().to_string().contains("1,000,000"));
}

#[test]
fn spans_snap_and_saturate() {
    assert_eq!(
        (secs(0.1_f32), secs(1.0_f64 / 144.0) * 144, Span::frames_at(25, 50)),
        (millis(100), secs(1.0), millis(500))
    );
    assert_eq!(Span::from(std::time::Duration::from_nanos(16_666_667)), frames(1));
    assert_eq!(secs(0.016_3_f64).as_flicks(), 11_501_280);
    assert_eq!(
        [secs(f32::INFINITY), Span::MAX + millis(1), millis(i64::MAX), std::time::Duration::MAX.into()],
        [Span::MAX; 4]
    );
    assert_eq!([secs(f32::NAN), Span::frames_at(1, 0)], [Span::ZERO; 2]);
}

#[test]
fn a_span_prints_for_people_and_is_saved_exactly() {
    let spans = [
        secs(0.56) / 3,
        -secs(4.0) / 11,
        secs(100.0) / 11,
        secs(3600.0) / 11,
        Span::from_flicks(705_599_999),
        frames(7),
        millis(1500),
        Span::from_flicks(1000),
    ];
    let texts = ["186.7ms", "-363.6ms", "9.091s", "327.3s", "1000.0ms", "7 frames", "1500ms", "0.001417ms"];
    assert_eq!(spans.map(|span| span.to_string()), texts);
    for span in spans.into_iter().chain([Span::MAX, Span::from_flicks(i64::MIN), Span::from_flicks(1)]) {
        assert_eq!(serde_json::from_str::<Span>(&serde_json::to_string(&span).unwrap()).unwrap(), span, "{span}");
    }
}

#[test]
fn stepped_holds_until_its_end() {
    let stepped: Easing = "stepped".parse().unwrap();
    assert_eq!([0.0, 0.01, 0.99, 1.0].map(|t| stepped.apply(t)), [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn spans_parse_as_designers_write_them() {
    for text in ["1500ms", "1.5 s", " 1.5S\r\n", "90 Frames", "0.025 min", "+1.5 seconds"] {
        assert_eq!(text.parse(), Ok(millis(1500)), "{text:?}");
    }
    for (text, cause) in [("1,5 s", "comma"), ("250", "units"), ("2 m", "units"), ("fast", "number"), ("1e30 s", "414")]
    {
        assert!(text.parse::<Span>().unwrap_err().to_string().contains(cause), "{text}");
    }
    assert!(
        [millis(-250), frames(7), Span::from_flicks(1), Span::MAX]
            .iter()
            .all(|span| format!("{span:?}").parse() == Ok(*span))
    );
}

#[test]
fn easings_and_spans_line_up_in_columns() {
    assert_eq!(
        format!("{:<12}|{:>6}|{:.^9}", Easing::InQuad, millis(20), Easing::Linear),
        "easeInQuad  |  20ms|.linear.."
    );
}

#[test]
fn other_libraries_names_are_read() {
    let css = |text: &str| text.parse::<Easing>().unwrap();
    let cases = [
        (Easing::OutCubic, "power2.out power2 Power2.easeOut Cubic.Out Cubic CubicOut EaseFunction::CubicOut"),
        (Easing::InQuad, "power1.in Quad.easeIn TWEEN.Easing.Quadratic.In QuadraticIn Phaser.Math.Easing.Quadratic.In"),
        (Easing::InOutQuart, "power3.inOut Quartic.InOut"),
        (Easing::OutQuint, "power4 strong.out Quintic.Out"),
        (Easing::InOutSine, "Sinusoidal.InOut"),
        (Easing::InExpo, "Exponential.In"),
        (Easing::InCirc, "Circular.In circIn"),
        (Easing::Linear, "none power0 power0.out Linear.None Linear.easeNone Easing.Linear.InOut"),
        (css("ease-out"), "easeOut ease_out"),
        (css("ease-in-out"), "easeInOut"),
        (css("step-end"), "Stepped"),
        (css("steps(4, jump-both)"), "Steps(4,JumpAt::Both)"),
        (css("steps(5)"), "SteppedEase.config(5)"),
        (Easing::out_back(2.0), "back(2) back.out(2) Back.easeOut.config(2)"),
        (Easing::out_elastic(1.0, 0.5), "elastic(1,0.5)"),
        (css("ease"), "cubicBezier(.25,.1,.25,1)"),
    ];
    for (easing, names) in cases {
        names.split(' ').for_each(|name| assert_eq!(name.parse(), Ok(easing), "{name}"));
    }
    assert!((css("SmoothStep").apply(0.25) - 0.156_25).abs() < 1e-6);
    assert!("Elastic(20.0)".parse::<Easing>().unwrap_err().to_string().contains("Bevy"));
    assert!(["power5", "anticipate", "in", "easing"].iter().all(|name| name.parse::<Easing>().is_err()));
}

#[test]
fn css_comments_count_as_spaces() {
    for (commented, clean) in [
        ("/* (a, b) */ ease-in /* é */", "ease-in"),
        ("cubic-bezier(/**/0.4, /* x, y) */ 0 /**/, 0.2, 1) /* open", "cubic-bezier(0.4, 0, 0.2, 1)"),
        ("steps(4/*,*/, /**/ start)", "steps(4, start)"),
        ("linear(0, 0.5/**/25%/* , */50%, 1)", "linear(0, 0.5 25% 50%, 1)"),
    ] {
        assert_eq!(commented.parse(), Ok(clean.parse::<Easing>().unwrap()), "{commented}");
    }
    assert!(["steps(1/**/0)", "steps/**/(2)", "/* ease */"].iter().all(|text| text.parse::<Easing>().is_err()));
}

#[test]
fn a_time_that_could_be_misread_is_refused() {
    let read = |text: &str| text.parse::<Span>().map_err(|error| error.to_string());
    assert_eq!(["30f", "2hrs", "1.5 frames"].map(read), [Ok(frames(30)), Ok(secs(7200.0)), Ok(millis(25))]);
    assert!(["0.3f", "1.0 F", "1e-1f"].iter().all(|text| read(text).unwrap_err().contains("ambiguous")));
    assert!(["NaN s", "nans", "-NaN ms", "NaN"].iter().all(|text| read(text).unwrap_err().contains("not a number")));
}
