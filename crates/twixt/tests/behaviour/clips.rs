//! Clips, as people write them and get them wrong.

use serde_json::json;
use twixt::prelude::*;
use twixt::{Clip, Degrees, Registry};

use crate::support::*;

#[expect(clippy::ptr_arg, reason = "a callback is lent its data by the type that it is saved as")]
fn say(game: &mut Game, _: &mut Cx<Game>, word: &mut String) {
    game.log.push(word.clone());
}

fn registry() -> Registry<Game> {
    Registry::new()
        .prop("x", X)
        .prop("heading", prop!(Game.y as Degrees))
        .prop("pos", prop!(Game.pos))
        .prop("door", prop!(Game.row[0]))
        .stepped_prop("flag", prop!(Game.flag))
        .owner("slot", prop!(Game.row[0]))
        .callback("beep", note_ending)
        .callback_with("say", say)
}

fn mistake(text: &str) -> String {
    match serde_json::from_str::<Clip>(text) {
        Ok(clip) => registry().build(&clip).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn three_formats_and_any_spelling_give_one_animation() {
    let json = r#"{ "times": 2, "sequence": [
        { "prop": "pos", "to": {"x": 4, "y": -2.5}, "time": "0.3 s", "ease": "power2.out" },
        { "wait": "6 frames" },
        { "all": [{ "prop": "door", "from": 1, "to": 0, "time": "200ms", "delay": "50ms" }, { "call": "beep" }] }
    ] }"#;
    let ron = r#"(sequence: [
        (time: "0.3 s", prop: "pos", to: Point(y: -2.5, x: 4.0), ease: "power2.out"), // a comment
        (wait: "6 frames"),
        (all: [(prop: "door", from: 1.0, to: 0.0, time: "200ms", delay: "50ms"), (call: "beep")]),
    ], times: 2)"#;
    let toml = "times = 2.0\r\n[[sequence]]\r\nprop = 'pos'\r\nto = { x = 4, y = -2.5 }\r\ntime = '0.3 s'\r\nease = 'power2.out'\r\n\
        [[sequence]]\r\nwait = '6 frames'\r\n\
        [[sequence]]\r\nall = [{ prop = 'door', from = 1, to = 0, time = '200ms', delay = '50ms' }, { call = 'beep' }]";
    let clip: Clip = serde_json::from_str(json).unwrap();
    let again: [Clip; 5] = [
        ron::from_str(ron).unwrap(),
        toml::from_str(toml).unwrap(),
        serde_json::from_str(&serde_json::to_string(&clip).unwrap()).unwrap(),
        ron::from_str(&ron::to_string(&clip).unwrap()).unwrap(),
        toml::from_str(&toml::to_string(&clip).unwrap()).unwrap(),
    ];
    again.iter().for_each(|other| assert_eq!(other, &clip));

    let sloppy = json.to_uppercase().replace("\"POS\"", "\" Pos \"").replace("\"TIME\"", "\"Time \"");
    for clip in [clip, serde_json::from_str(&sloppy).unwrap()] {
        let (mut rig, _) = Rig::playing(registry().build_for(&clip, 2).unwrap());
        assert_eq!(
            (rig.step(500).row, rig.game.pos, rig.log()),
            ([0.0, 0.0, 0.75, 0.0], Point { x: 4.0, y: -2.5 }, "Completed@400".into())
        );
    }
}

#[test]
fn a_clip_sits_in_a_settings_struct() {
    #[derive(serde::Deserialize)]
    struct Feel {
        turn: Clip,
    }
    let feel: Feel =
        toml::from_str("[turn]\nprop = 'heading'\nspin = 720\ntime = '1s'\nowned_by = { owner = 'slot', key = 3 }")
            .unwrap();
    assert_eq!(Rig::playing(registry().build(&feel.turn).unwrap()).0.step(750).y, 540.0);
}

#[test]
fn a_mistake_says_where_what_and_why() {
    let wrong = |step: &str| mistake(&format!(r#"{{"sequence": [{{"label": "mid"}}, {step}]}}"#));
    for (step, expected) in [
        (
            r#"{"prop": "x", "to": 1, "tiem": "1s"}"#,
            r#"at sequence[1].tiem, "1s": unknown word `tiem`; the nearest is `time`"#,
        ),
        (
            r#"{"prop": "dor", "set": 1}"#,
            r#"at sequence[1].prop, "dor": unknown property `dor`; the nearest is `door`"#,
        ),
        (r#"{"call": "bep"}"#, "the nearest is `beep`"),
        (r#"{"prop": "x", "to": 1, "time": "1s", "ease": "OutBonce"}"#, "the nearest is `OutBounce`"),
        (
            r#"{"prop": "x", "to": [1, 2], "time": "1s"}"#,
            "at sequence[1].to, [1, 2]: invalid type: sequence, expected f32",
        ),
        (r#"{"prop": "pos", "set": {"x": 1, "y": 2, "z": 3}}"#, "at sequence[1].set.z, 3: unknown field `z`"),
        (r#"{"prop": "pos", "set": [1, 2, 3]}"#, "invalid length 3"),
        (r#"{"prop": "pos", "set": {"x": 1}}"#, "missing field `y`"),
        (r#"{"prop": "x", "set": 1e60}"#, "too large"),
        (r#"{"wait": 250}"#, "at sequence[1].wait, 250: invalid type: integer `250`, expected a time with a unit"),
        (r#"{"wait": "250"}"#, "a time needs one of these units"),
        (r#"{"wait": "-1s"}"#, "cannot be negative"),
        (r#"{"prop": "door", "set": 1}"#, "`key` is missing"),
        (r#"{"prop": "x", "key": 1, "set": 1}"#, "`key` does not go with `set`"),
        (r#"{"prop": "x", "to": 1}"#, "`time` is missing"),
        (r#"{"prop": "x"}"#, "it needs one of `to`"),
        (r#"{"prop": "x", "to": 1, "by": 1}"#, "`by` does not go with `to`"),
        (r#"{"prop": "x", "to": 1, "time": "1s", "prefill": true}"#, "`prefill` does not go"),
        (r#"{"prop": "flag", "to": true, "time": "1s"}"#, "does not blend"),
        (r#"{"prop": "pos", "spin": 1, "time": "1s"}"#, "not a rotation"),
        (r#"{"wait": "1s", "ease": "linear"}"#, "`ease` does not go with `wait`"),
        (r#"{"wait": "1s", "Wait": "2s"}"#, "`wait` is given twice"),
        (r#"{"wait": "1s", "wait": "2s"}"#, "`wait` is given twice"),
        (r#"{"wait": "1s", "at": "mdi"}"#, "the nearest is `mid`"),
        (r#"{"all": [{"wait": "1s", "at": "mid"}]}"#, "no such label"),
        (r#"{"wait": "1s", "times": 1.5}"#, "expected u32"),
        (r#"{"wait": "1s", "times": 2, "forever": true}"#, "does not go with"),
        (r#"{"call": "say"}"#, "`data` is missing"),
        (r#"{"call": "say", "data": 7}"#, "at sequence[1].data, 7: invalid type"),
        (r#"{"wait": "1s", "on_end": {"call": "beep", "data": 7}}"#, "`data` does not go with `call`"),
        (r#"{"wait": "1s", "gap": "1s"}"#, "does nothing without `times`"),
        (
            r#"{"prop": "x", "spring_to": 1, "spring": {"duration": "1s", "bounce": 20}}"#,
            "a bounce is from -1 to 1, and not 20",
        ),
        (r#"{"prop": "x", "to": 1, "duration": "1s"}"#, "the nearest is `time`"),
        ("[]", "must be a map"),
    ] {
        assert!(wrong(step).contains(expected), "{step} gave: {}", wrong(step));
    }
    let bare: Clip = ron::from_str(r#"(prop: "x", to: 1, time: "1s", ease: OutBack)"#).unwrap();
    assert!(registry().build(&bare).unwrap_err().to_string().contains("in quotes"));
    let keyed: Clip = serde_json::from_str(r#"{"prop": "door", "set": 1}"#).unwrap();
    assert!([registry().build_for(&keyed, "a"), registry().build_for(&keyed, -1)].iter().all(Result::is_err));
}

#[test]
fn a_clip_past_a_limit_is_refused() {
    let nested = |depth: usize, times: u32| {
        (0..depth).fold(json!({"wait": "1s"}), |inner, _| json!({"all": [inner], "times": times})).to_string()
    };
    assert!(registry().build(&serde_json::from_str(&nested(30, 1)).unwrap()).is_ok());
    assert!(mistake(&nested(33, 1)).contains("64 deep") && mistake(&nested(9, 2)).contains("8 deep"));
    assert!(mistake(&format!("[{}0]", "0,".repeat(1_000_000))).contains("1,000,000 values"));
    assert!(mistake(&json!({"label": "x".repeat(70_000)}).to_string()).contains("65,536 bytes"));
}
