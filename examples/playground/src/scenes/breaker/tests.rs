//! The game's logic, with no window.

use macroquad::math::{Vec2, vec2};
use twixt::prelude::*;

use super::game::{Game, Input, Session};

fn play(session: &mut Session, count: usize, input: impl Fn(&Game) -> Input) {
    (0..count).for_each(|_| session.advance(input(&session.game), frames(1)));
}

fn idle(_: &Game) -> Input {
    Input::default()
}

/// Serves, and keeps away from the ball.
fn flee(game: &Game) -> Input {
    Input { paddle: Some(if game.ball.x < 480.0 { 960.0 } else { 0.0 }), serve: true, ..Input::default() }
}

/// Follows the ball, a little to one side or the other so that it does not settle into a rut.
fn expert(game: &Game) -> Input {
    Input { paddle: Some(game.ball.x + (game.ball.x * 7.0).sin() * 40.0), serve: true, ..Input::default() }
}

#[test]
fn bricks_drop_in_one_after_another() {
    let mut session = Session::new();
    play(&mut session, 30, idle);
    assert!(session.game.bricks[0].pos.y < 0.0 && session.game.bricks[49].pos.y > 100.0);
    play(&mut session, 60, idle);
    assert_eq!([0, 49].map(|brick| session.game.bricks[brick].pos), [vec2(183.0, 128.0), vec2(777.0, 232.0)]);
}

#[test]
fn a_level_can_be_cleared_and_effects_leave_nothing_behind() {
    let mut session = Session::new();
    play(&mut session, 90, idle);
    assert!((0..60 * 300).any(|_| (play(&mut session, 1, expert), session.game.level == 2).1));
    play(&mut session, 120, idle);
    let game = &session.game;
    assert_eq!((game.lives, game.score, game.shown_score, game.bricks.len()), (3, 5000, 5000, 50));
    assert_eq!((game.shake, game.squash), (Vec2::ZERO, Vec2::ONE));
}

#[test]
fn three_misses_end_the_game_and_a_click_starts_another() {
    let mut session = Session::new();
    assert!((0..60 * 60).any(|_| (play(&mut session, 1, flee), session.game.lives == 0).1));
    play(&mut session, 1, flee);
    assert_eq!((session.game.lives, session.game.score), (3, 0));
}

#[test]
fn the_menu_moves_while_the_game_is_frozen() {
    let (mut session, pause) = (Session::new(), |game: &Game| Input { pause: true, ..idle(game) });
    play(&mut session, 100, expert);
    let ball = session.game.ball;
    play(&mut session, 1, pause);
    play(&mut session, 60, expert);
    assert_eq!((session.game.ball, session.menu.value()), (ball, 1.0));
    play(&mut session, 5, |_| Input { rewind: true, ..Input::default() });
    let earlier = session.game.ball;
    play(&mut session, 5, expert);
    assert!(earlier != ball && session.game.ball == earlier);
    play(&mut session, 1, pause);
    play(&mut session, 30, expert);
    assert!(session.game.ball != ball && session.menu.value() == 0.0);
}

#[test]
fn rewinding_and_playing_again_gives_the_same_game() {
    let mut session = Session::new();
    play(&mut session, 200, expert);
    let earlier = session.game.clone();
    play(&mut session, 300, expert);
    let later = session.game.clone();
    play(&mut session, 300, |_| Input { rewind: true, ..Input::default() });
    assert_eq!(session.game, earlier);
    play(&mut session, 300, expert);
    assert!(later.score > earlier.score && session.game == later);
}

#[test]
fn a_rewind_after_a_long_wait_goes_back_into_play() {
    for lives in [2, 0] {
        let mut session = Session::new();
        assert!((0..60 * 60).any(|_| (play(&mut session, 1, flee), session.game.lives == lives).1));
        play(&mut session, 60 * 15, idle);
        play(&mut session, 1, |_| Input { rewind: true, ..Input::default() });
        assert!(session.game.is_in_play() && session.game.lives == lives + 1);
    }
}
