//! A game under `ggrs`, which rolls back eight frames on every frame and compares checksums.

use std::hash::{DefaultHasher, Hash, Hasher};

use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use twixt::prelude::*;

#[derive(Clone, Debug, Default)]
struct Game {
    ships: [[f32; 2]; 2],
    camera: [f32; 2],
    sparks: [f32; 8],
    score: u32,
    combo: AnimId,
    events: u64,
}

#[derive(Clone)]
struct State {
    frame: i32,
    game: Game,
    anim: Animator<Game>,
}

#[derive(Debug)]
struct Match;

impl Config for Match {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = State;
    type Address = ();
}

fn count_event(game: &mut Game, cx: &mut Cx<Game>) {
    game.events = game.events.wrapping_mul(31).wrapping_add(cx.now().as_flicks() as u64 + cx.count());
}

async fn dash(s: Script<Game>, player: usize) {
    let start = s.call(move |game, _| game.ships[player]).await;
    let there =
        async { s.play(prop!(Game.ships[player][0]).to(start[0] + 9.0, millis(170))).await == Status::Completed };
    if futures_lite::future::or(there, async { (s.until(|game| game.events % 7 == 0).await, false).1 }).await {
        s.wait(millis(30)).await;
        s.call(count_event).await;
    }
}

impl State {
    fn advance(&mut self, inputs: [u8; 2]) {
        let Self { game, anim, .. } = self;
        for (player, input) in inputs.into_iter().enumerate() {
            let (ship, goal) = (prop!(Game.ships[player]), [f32::from(input), f32::from(input % 7)]);
            match input % 16 {
                0 => _ = anim.play(ship.to(goal, millis(400)).ease(Easing::OutElastic).on_end(count_event)),
                1 => _ = anim.play(ship.spring_to(goal, Spring::new(millis(300), 0.4))),
                2 => _ = anim.play(prop!(Game.camera).shake([4.0, 4.0], millis(300)).seed(input.into())),
                3 => {
                    let sparks = (0..8).map(|i| prop!(Game.sparks[i]).by(1.0, millis(90)).on_complete(count_event));
                    game.combo = anim
                        .play(stagger(millis(20), sparks).then(prop!(Game.score).by(10, millis(200))).yoyo().times(3));
                }
                6 => _ = anim.script().times(3).on_end(count_event).start(move |s| dash(s, player)),
                4 => _ = anim.reverse(game.combo),
                5 => {
                    anim.set_speed(Clock::MAIN, 0.3);
                    anim.timer(millis(70))
                        .times(1)
                        .clock(Clock::ROOT)
                        .start(|_, cx| _ = cx.set_speed(Clock::MAIN, 1.0));
                }
                _ => _ = anim.play(prop!(Game.camera).spring_to(game.ships[player], Spring::default())),
            }
        }
        assert!(anim.update(game, frames(1)).is_clean());
        self.frame += 1;
    }

    fn checksum(&self) -> u128 {
        let mut hasher = DefaultHasher::new();
        format!("{:?} {:?}", self.game, self.anim).hash(&mut hasher);
        hasher.finish().into()
    }
}

/// Plays 1,000 frames, and returns the last state and how many frames were simulated.
fn play(restore: fn(&mut State, &State)) -> Result<(State, u32), GgrsError> {
    let mut session =
        SessionBuilder::<Match>::new().with_max_prediction_window(9).with_check_distance(8).start_synctest_session()?;
    let mut state = State { frame: 0, game: Game::default(), anim: Animator::new() };
    state.anim.every(millis(37), count_event);
    let (mut random, mut simulated) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..1000 {
        (0..2).try_for_each(|player| session.add_local_input(player, random.u8(..)))?;
        for request in session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(state.clone()), Some(state.checksum()))
                }
                GgrsRequest::LoadGameState { cell, .. } => restore(&mut state, &cell.data().unwrap()),
                GgrsRequest::AdvanceFrame { inputs } => {
                    state.advance([inputs[0].0, inputs[1].0]);
                    simulated += 1;
                }
            }
        }
    }
    Ok((state, simulated))
}

#[test]
fn rolling_back_every_frame_changes_nothing() {
    let restore = |state: &mut State, saved: &State| {
        (state.frame, state.game) = (saved.frame, saved.game.clone());
        state.anim.clone_from(&saved.anim);
    };
    let (state, simulated) = play(restore).unwrap();
    assert!(state.frame == 1000 && simulated > 8900 && state.game.score > 0, "{simulated} {:?}", state.game);
}

#[test]
fn the_session_notices_an_animator_that_is_not_rolled_back() {
    let forgetful = |state: &mut State, saved: &State| (state.frame, state.game) = (saved.frame, saved.game.clone());
    assert!(matches!(play(forgetful), Err(GgrsError::MismatchedChecksum { .. })));
}
