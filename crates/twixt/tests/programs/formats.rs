//! What particular file formats need.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use twixt::prelude::*;
use twixt::{Group, LoadError, Registry, Timer};

use crate::program::{World, registry};

fn through_binary<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    let mut cbor = Vec::new();
    ciborium::into_writer(value, &mut cbor).unwrap();
    [
        ciborium::from_reader(&cbor[..]).unwrap(),
        rmp_serde::from_slice(&rmp_serde::to_vec_named(value).unwrap()).unwrap(),
    ]
}

fn playing() -> (World, Animator<World>, AnimId) {
    let mut anim = Animator::new();
    let id = anim.play(wait(secs(1.0)).label("go").at("go", prop!(World.count).to(8, secs(1.0))).group("level"));
    (World::new(0, false), anim, id)
}

#[test]
fn a_spring_is_read_from_its_physical_constants() {
    let read = |value: Value| serde_json::from_value::<Spring>(value).map_err(|error| error.to_string());
    assert_eq!(read(json!({"stiffness": 170, "damping": 26})), Ok(Spring::physical(170.0, 26.0, 1.0)));
    assert_eq!(ron::from_str("(mass: 2, stiffness: 170, damping: 0)"), Ok(Spring::physical(170.0, 0.0, 2.0)));
    assert!(read(json!({"stiffness": 170, "damping": 26, "mass": -1})).unwrap_err().contains("mass -1"));
    for unclear in [json!({"stiffness": 170}), json!({"duration": "1s", "damping": 2}), json!({"bounce": 0.5})] {
        assert!(read(unclear).unwrap_err().contains("either `duration`"));
    }
}

#[test]
fn groups_and_labels_survive_javascript() {
    fn round_numbers(value: &mut Value) {
        match value {
            Value::Number(number) if number.is_u64() => *value = json!(number.as_f64().unwrap() as u64),
            Value::Array(items) => items.iter_mut().for_each(round_numbers),
            Value::Object(fields) => fields.values_mut().for_each(round_numbers),
            _ => {}
        }
    }
    let (mut world, anim, id) = playing();
    let mut file = json!([registry().save(&anim).unwrap(), Group::from("level")]);
    round_numbers(&mut file);
    let mut anim = registry().load(&file[0]).unwrap();
    assert!(anim.seek(id, "go"));
    anim.update(&mut world, millis(500));
    assert_eq!((world.count, anim.stop_group(Group::deserialize(&file[1]).unwrap())), (4, 1));
}

#[test]
fn a_span_under_a_tag_is_read_from_binary_formats_in_the_documented_ways() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Inside {
        Wait {
            #[serde(with = "twixt::as_flicks")]
            time: Span,
        },
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind", content = "with")]
    enum Beside {
        Wait(Span, Timer),
    }
    let both = (Inside::Wait { time: frames(7) }, Beside::Wait(frames(7), Timer::every(millis(5))));
    assert_eq!(through_binary(&both), [both.clone(), both]);
    assert!(
        serde_json::from_str::<Beside>(r#"{"with": [250], "kind": "Wait"}"#)
            .unwrap_err()
            .to_string()
            .contains("with a unit")
    );
}

#[test]
fn a_long_easing_is_read_from_binary_formats() {
    let stops: Vec<String> = (0..200).map(|stop| format!("{}", (stop as f32).sin())).collect();
    let easing: Easing = format!("linear({})", stops.join(", ")).parse().unwrap();
    assert!(easing.to_string().len() > 4096);
    assert_eq!(through_binary(&easing), [easing; 2]);
}

#[test]
fn a_later_version_is_named_though_it_comes_last() {
    let save = serde_json::to_value(registry().save(&playing().1).unwrap()).unwrap();
    for place in ["", "/playing", "/playing/animations/0", "/playing/animations/0/nodes/0", "/tracks/0/1"] {
        let mut save = save.clone();
        save.pointer_mut(place).unwrap()["novelty"] = json!(1);
        assert!(registry().load(&save).unwrap_err().to_string().contains("novelty"), "{place}");
        save["version"] = json!(99);
        assert_eq!(registry().load(&save).unwrap_err(), LoadError::Version(99), "{place}");
        assert_eq!(Registry::<World>::new().load(save).unwrap_err(), LoadError::Version(99), "{place}");
    }
}
