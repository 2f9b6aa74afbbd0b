//! CSS easings against web-platform-tests and Chromium. The cases are not part of this project: to run them, point
//! `TWIXT_REFERENCE` at a folder that has them under `css/`, and pass `--ignored`.

mod support;

use twixt::Easing;

#[test]
#[ignore = "needs TWIXT_REFERENCE"]
fn parsing_agrees_with_the_browser() {
    #[derive(serde::Deserialize)]
    struct Row {
        input: String,
        valid: bool,
    }
    for Row { input, valid } in support::csv_rows("css/css_easing_parse.csv") {
        let parsed = input.parse::<Easing>();
        assert_eq!(parsed.is_ok(), valid, "{input:?} gave {parsed:?}");
    }
}

#[test]
#[ignore = "needs TWIXT_REFERENCE"]
fn values_agree_with_the_browser() {
    #[derive(serde::Deserialize)]
    struct Row {
        easing: String,
        t: f32,
        value: f64,
    }
    for Row { easing, t, value } in support::csv_rows("css/css_easing_reference.csv") {
        let actual = easing.parse::<Easing>().unwrap().apply(t);
        assert!((f64::from(actual) - value).abs() <= 1e-5, "{easing} at {t} is {actual}, not {value}");
    }
}
